"""What admission works out once, so that no game pays for it."""

from types import CodeType
from typing import NamedTuple

PROJECT = "/project"
"""Where a bot's own files are."""


class Plan(NamedTuple):
    name: str
    """The main module's. It is never `__main__`, so a block for running it at home is skipped."""
    code: CodeType
    search_path: list[str]
    working_folder: str
    shadowed: list[str]
    """The standard modules whose names the author has taken."""
    hooks: list[str]
    move_hook: str
