"""Stands in for the host outside a game, so that a bot can be imported and tested.

Only calls to the host use up fuel here. Combo's words are scored by the `classic` table.
"""

MOVE_FUEL = 100_000_000
_READING_FUEL = 1_000
_SCORE_FUEL = 100_000

_fuel = MOVE_FUEL


def refuel(fuel: int = MOVE_FUEL) -> None:
    """Sets what `fuel_left` counts down from, as the host does before each hook."""
    global _fuel
    _fuel = fuel


def _spend(fuel: int) -> int:
    refuel(max(_fuel - fuel, 0))
    return _fuel


def fuel_left() -> int:
    return _spend(_READING_FUEL)


def log(text: str) -> None:
    print(text)


def score(word: str) -> int:
    _spend(_SCORE_FUEL)
    if len(word) != 9 or not all("a" <= letter <= "z" for letter in word):
        return 0

    def occurrences(*parts: str) -> int:
        return sum(word.startswith(parts, at) for at in range(len(word)))

    points = sum(1 + (letter > "c") + (letter > "o") for letter in word)
    points += 6 * (word[0] in "aeiou") + 3 * (word[-1] in "pqrwz")
    factor: int = 2 ** occurrences("ma", "or", "ed") * 3 ** occurrences("nom", "omg", "lol", "afk")
    return points * factor + 500 * (word == "codingame")
