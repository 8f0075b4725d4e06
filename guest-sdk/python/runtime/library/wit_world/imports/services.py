"""`services` of wit/host.wit."""

from enum import Enum

import _sutda_host
from _sutda_host import fuel_left, log

__all__ = ["FaultKind", "fail", "fuel_left", "log"]


class FaultKind(Enum):
    CRASH = 0
    ILLEGAL_MOVE = 1
    MEMORY = 2
    STACK = 3


def fail(kind: FaultKind, message: str, line: int | None) -> None:
    _sutda_host.fail(kind.value, message.encode(errors="replace").decode(), line or 0)
