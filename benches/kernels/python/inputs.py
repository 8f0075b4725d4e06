"""What every kernel is given. ../javascript says what each one computes."""

from typing import NamedTuple


class Input(NamedTuple):
    numbers: list[int]
    text: str


def make_input() -> Input:
    state, numbers = 1, []
    for _ in range(10_000):
        state = state * 48271 % 2147483647
        numbers.append(state % 1000)
    return Input(numbers, "".join("aeomnrdl "[number % 9] for number in numbers))
