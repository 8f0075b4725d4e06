"""Numfield. Define these as functions, or as methods of one class.

    priv_init(setup: Setup)  (optional)
    initial_turn() -> int
    turn(last_turns: list[int], scores: list[int], carry_over: int, turn_no: int) -> int
    destroy()  (optional)

In both lists index 0 is you, and the first `turn_no` is 1.
"""

from typing import NamedTuple


class Setup(NamedTuple):
    max_steps: int
    max_playable_number: int
    step_bonus: int
    opponents: int
    """The number of players, you included."""
