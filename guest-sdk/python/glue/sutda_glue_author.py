"""Loads the author's code, calls it, and reports its faults.

componentize-py runs this module when the bot is built and keeps a snapshot. The author's own top
level is held back until `start`, so that it runs in each game, on fuel and with that game's chance.
"""

import ast
import contextlib
import gc
import importlib
import linecache
import random
import reprlib
import sys
import tokenize
import traceback
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from wit_world.imports.services import FaultKind, fail  # type: ignore[import-not-found]

MOST_FRAMES = 6
DEEPEST_CALLS = 5100


class Author:
    def __init__(self, hooks: list[str], move_hooks: list[str]) -> None:
        # `sutda-host build` puts the main file alone in this folder.
        (path,) = (Path(__file__).parent / "main").iterdir()
        with tokenize.open(path) as file:
            source = file.read()
        self.file = path.name
        self.hook_names, self.move_hook = hooks, move_hooks[0]
        self.hooks: dict[str, Callable[..., Any]] = {}
        linecache.cache[self.file] = (len(source), None, source.splitlines(True), self.file)
        try:
            tree = ast.parse(source, self.file)
            self.code = compile(tree, self.file, "exec")
        except SyntaxError as error:
            sys.exit("".join(traceback.format_exception_only(error)))
        for hook in set(move_hooks) - set(_defined_names(tree)):
            sys.exit(f"{self.file} has no function or method {hook}, which this game needs")
        # A game has no files to import from. A missing module fails when the author's line runs.
        for module in _imported_modules(tree):
            with contextlib.suppress(ImportError):
                importlib.import_module(module)
        # Otherwise the first collection in each game would walk all of the standard library.
        gc.freeze()

    def start(self) -> None:
        random.seed()
        sys.setrecursionlimit(DEEPEST_CALLS)
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        self.hooks["start-up"] = self._load
        self.call("start-up")

    def _load(self) -> None:
        module = sys.modules["bot"] = types.ModuleType("bot")
        exec(self.code, vars(module))
        classes = [
            value
            for value in vars(module).values()
            if isinstance(value, type) and hasattr(value, self.move_hook)
        ]
        bot = module if hasattr(module, self.move_hook) or not classes else classes[-1]()
        self.hooks = {name: getattr(bot, name) for name in self.hook_names if hasattr(bot, name)}

    def call(self, hook: str, *arguments: object) -> Any:
        try:
            result = self.hooks[hook](*arguments) if hook in self.hooks else None
            sys.stdout.flush()
        except BaseException as error:
            self._crash(error)
            raise
        return result

    def _crash(self, error: BaseException) -> None:
        kinds: dict[type, Any] = {RecursionError: FaultKind.STACK, MemoryError: FaultKind.MEMORY}
        places = [
            (frame.f_code.co_filename, line, frame.f_code.co_name)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename != __file__
        ]
        own_lines = [line for file, line, _ in places if file == self.file]
        message = f"{type(error).__name__}: {error}\nTraceback (most recent call last):"
        for file, line, function in list(dict.fromkeys(places))[-MOST_FRAMES:]:
            message += f'\n  File "{Path(file).name}", line {line}, in {function}'
            if file == self.file:
                message += f"\n    {linecache.getline(file, line).strip()}"
        line_number = own_lines[-1] if own_lines else None
        fail(kinds.get(type(error), FaultKind.CRASH), as_utf8(message), line_number)


def as_utf8(text: str) -> str:
    return text.encode(errors="replace").decode()


def refuse(value: object, rule: str) -> None:
    """Forfeits. The hook must still return something of the right type."""
    fail(FaultKind.ILLEGAL_MOVE, as_utf8(f"returned {reprlib.repr(value)}, but {rule}"), None)


def _defined_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name


def _imported_modules(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
