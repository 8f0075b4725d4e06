"""Combo. Define this as a function, or as a method of one class.

find_word(data: TurnStart) -> str
"""

from typing import NamedTuple

try:
    from wit_world.imports import scoring  # type: ignore[import-not-found, unused-ignore]
except ModuleNotFoundError:
    from . import testing as scoring  # type: ignore[no-redef, unused-ignore]


class TurnStart(NamedTuple):
    turn: int
    time_ms: int
    """The turn's fuel, as whole milliseconds on the bot's clock."""
    hidden: bool
    """Whether the table is drawn anew each turn, so that only `score` can tell a word's worth."""


def score(word: str) -> int:
    """What the word scores on this turn's table, at a price of 100,000 fuel."""
    points: int = scoring.score(word)
    return points
