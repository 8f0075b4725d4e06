"""Makes plain moves of all that a hook may return, such as dicts, objects and enums."""

import reprlib
import sys
from collections.abc import Mapping, Sequence
from enum import Enum
from types import CoroutineType

from wit_world.imports.services import FaultKind, fail

ACTIONS = ("raise", "call", "die")


def as_turn(result: object) -> tuple[str, int]:
    action: object = None
    money: object = None
    move = _value(result)
    if isinstance(move, Mapping):
        action, money = move.get("action"), move.get("money")
    elif isinstance(move, Sequence) and len(move) == 2:
        action, money = move
    else:
        action, money = getattr(move, "action", None), getattr(move, "money", None)
    name, coins = _action(action), _whole_number(money)
    if name and coins is not None and 0 <= coins < 2**32:
        return name, coins
    refuse(result, 'a move is Turn("raise", "call" or "die", a whole number of coins)')
    return "die", 1


def as_bet(result: object) -> int:
    bet = _whole_number(result)
    if bet is not None and -(2**31) <= bet < 2**31:
        return bet
    refuse(result, "a bet must be an int from 0 to the highest legal bet")
    return 0


def as_word(result: object) -> bytes:
    word = _value(result)
    if isinstance(word, str) and "\0" not in word:
        return word.encode("ascii", errors="replace")
    refuse(result, "a word is a str of 9 letters from a to z")
    return b""


def _value(value: object) -> object:
    return value.value if isinstance(value, Enum) else value


def _action(action: object) -> str | None:
    """An enum's member stands for its value or, as with `auto()`, for its name."""
    names = [_value(action), action.name.lower() if isinstance(action, Enum) else None]
    # games.c compares by identity.
    return next((sys.intern(known) for name in names for known in ACTIONS if known == name), None)


def _whole_number(value: object) -> int | None:
    number = _value(value)
    return int(number) if isinstance(number, int) and not isinstance(number, bool) else None


def refuse(value: object, rule: str) -> None:
    """Forfeits. The hook must still return something of the right type."""
    message = f"returned {reprlib.repr(value)}, but {rule}"
    if isinstance(value, CoroutineType):
        value.close()
        message = "returned a coroutine, but this hook must not be async"
    fail(FaultKind.ILLEGAL_MOVE, message, None)
