"""The JSON of plug-in games."""

import dataclasses
import json
from enum import Enum

from .moves import refuse


def _plain(value: object) -> object:
    if isinstance(value, Enum):
        return value.value
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    raise TypeError(f"it has a {type(value).__name__}")


from_json = json.JSONDecoder().decode
_to_json = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain
).encode


def move_as_json(move: object) -> bytes:
    return _as_json(move, "a move is a number, str, bool, list or dict")


def step_as_json(step: object) -> bytes:
    return _as_json(step, 'a step is a dict with "ask" or "scores"')


def _as_json(value: object, rule: str) -> bytes:
    try:
        if value is not None:
            return _to_json(value).encode()
    except (TypeError, ValueError) as error:
        rule = f"JSON cannot hold that: {error}"
    refuse(value, rule)
    return b""
