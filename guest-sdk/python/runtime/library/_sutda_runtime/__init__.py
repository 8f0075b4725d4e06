"""The functions that interpreter.c calls."""

from .admission import compile_bot
from .faults import crash
from .loading import choice, defines, start
from .snapshot import prepare_snapshot

__all__ = ["choice", "compile_bot", "crash", "defines", "prepare_snapshot", "start"]
