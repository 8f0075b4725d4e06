"""What the host offers in every game. `print` reaches the log too.

Outside a game, as in a unit test, `sutda_host.testing` stands in for the host.
"""

import math
import os
from typing import TypeVar

try:
    from wit_world.imports import services  # type: ignore[import-not-found, unused-ignore]
except ModuleNotFoundError:
    from . import testing as services  # type: ignore[no-redef, unused-ignore]

_Value = TypeVar("_Value", bool, int, float, str)
_IN_NUMBERS = frozenset("0123456789.eE+-")
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


def log(text: str) -> None:
    """Adds one entry to the bot's log. It costs less fuel than `print`."""
    services.log(text)


def fuel_left() -> int:
    """The fuel that the running hook may still spend. One unit is one nanosecond on the clock."""
    return int(services.fuel_left())


def param(name: str, default: _Value) -> _Value:
    """The value that `BOT@NAME=VALUE` or `tune` gave this parameter, or else `default`.

    The default's type says how to read it, so write 1.0 for a number that need not be whole.
    """
    text = os.environ.get(name)
    if text is None:
        return default
    if isinstance(default, bool):
        if text.lower() not in _TRUTHS:
            raise ValueError(f'the parameter {name} is "{text}", which is not true or false')
        return _TRUTHS[text.lower()]
    if isinstance(default, int):
        return int(text) if text.isascii() and text.isdecimal() else _rounded(_number(name, text))
    if isinstance(default, float):
        return _number(name, text)
    return text


def _number(name: str, text: str) -> float:
    try:
        number = float(text) if _IN_NUMBERS.issuperset(text) else math.nan
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f'the parameter {name} is "{text}", which is not a number')
    return number


def _rounded(number: float) -> int:
    """A half goes away from zero, as in the other languages."""
    return int(number + math.copysign(0.5, number))
