"""Compiles a bot's modules once, and looks for imports that would fail in the middle of a game.

None of the author's code runs here. The request is JSON with `main`, `files`, `hooks` and
`move_hook`. The answer is a line of JSON and then bytes: first the plan, then each of `files`.
"""

import __future__

import ast
import importlib
import importlib.util
import json
import marshal
import posixpath
import sys
from types import CodeType
from typing import NamedTuple

from .plan import PROJECT, Plan
from .statements import (
    Function,
    Placed,
    annotates_ahead,
    called_functions,
    relative_paths,
    statements,
)

# A .pyc with this header is used without a look at its source.
UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# At home these are loaded before any script, so an author's file never takes their place.
ALWAYS_STANDARD = {"abc", "builtins", "codecs", "encodings", "importlib", "io", "os", "sys", "time"}


class Remark(NamedTuple):
    """For the host to word. A kind is `syntax`, `nesting`, `import`, or a note's:
    `unused-import` or `shadow`."""

    kind: str
    message: str
    file: str
    line: int | None


class Refused(Exception):
    pass


class Bot:
    def __init__(self, files: list[str]) -> None:
        self.files = set(files)
        self.code: dict[str, CodeType] = {}
        self.placed: dict[str, list[Placed]] = {}
        self.relative_paths: set[str] = set()
        self.has_folders = any("/" in file for file in files)
        # By dotted name from any folder, since a script may add any of its own to `sys.path`.
        self.modules: dict[str, list[str]] = {}
        for file in filter(lambda file: file.endswith(".py"), files):
            parts = file.removesuffix(".py").removesuffix("/__init__").split("/")
            for first in range(len(parts)):
                self.modules.setdefault(".".join(parts[first:]), []).append(file)
        self.packages = {part for file in files for part in file.split("/")[:-1]}

    def compile_from(self, main: str) -> None:
        """A file that nothing imports is left alone: it may be scratch work."""
        files = [main]
        for file in files:
            if file in self.code:
                continue
            self._compile(file)
            for statement, _, _ in self.placed[file]:
                for name in _imported_names(statement):
                    files += self._files_of(name, file)

    def _files_of(self, name: str, importer: str) -> list[str]:
        files = self.modules.get(name, [])
        folder = posixpath.dirname(importer)
        near = [it for it in files if it.startswith(posixpath.join(folder, name.partition(".")[0]))]
        return near or ([] if name.partition(".")[0] in sys.stdlib_module_names else files[:1])

    def _compile(self, file: str) -> None:
        path = f"{PROJECT}/{file}"
        with open(path, "rb") as source:
            text = source.read()
        try:
            tree = ast.parse(text, path)
            self.placed[file] = list(statements(tree.body))
            if self.has_folders:
                self.relative_paths |= relative_paths(tree)
            is_ahead = annotates_ahead(tree, self.placed[file])
            flags = __future__.annotations.compiler_flag if is_ahead else 0
            self.code[file] = compile(text, path, "exec", flags, dont_inherit=True)
        except SyntaxError as error:
            message = f"{type(error).__name__}: {error.msg}"
            raise Refused(Remark("syntax", message, file, error.lineno or None)) from None
        except (RecursionError, MemoryError):
            raise Refused(Remark("nesting", "it nests too deeply", file, None)) from None

    def check_late_imports(self, hooks: list[str]) -> list[Remark]:
        """Those at the top level are tried when it is run."""
        failures: list[tuple[Remark, Function, bool]] = []
        for file, placed in self.placed.items():
            for statement, function, is_optional in placed:
                if function and (message := self._import_failure(statement)):
                    remark = Remark("import", message, file, statement.lineno)
                    failures.append((remark, function, is_optional))
        if failures:
            called = called_functions([it for all in self.placed.values() for it in all], hooks)
            for remark, function, is_optional in failures:
                if function in called and not is_optional:
                    raise Refused(remark)
        return [remark._replace(kind="unused-import") for remark, _, _ in failures]

    def _import_failure(self, statement: ast.stmt) -> str | None:
        match statement:
            case ast.Import(aliases):
                wanted: list[tuple[str, list[str]]] = [(alias.name, []) for alias in aliases]
            case ast.ImportFrom(module, aliases, level):
                wanted = [(module, [it.name for it in aliases])] if module else []
                if level and module:
                    return None if self._has(module) else f"No module named '.{module}'"
            case _:
                return None
        for name, members in wanted:
            if self._has(name):
                continue
            try:
                found = __import__(name, fromlist=members)
            except ImportError as error:
                return str(error)
            for member in filter(lambda member: not hasattr(found, member), members):
                return f"cannot import name {member!r} from {name!r}"
        return None

    def _has(self, name: str) -> bool:
        return name in self.modules or self.packages.issuperset(name.split("."))

    def plan(self, main: str, hooks: list[str], move_hook: str) -> Plan:
        *parts, stem = main.rpartition(".")[0].split("/")
        folders = ["/".join([PROJECT, *parts[:depth]]) for depth in range(len(parts), -1, -1)]
        levels = [getattr(statement, "level", 0) for statement, _, _ in self.placed[main]]
        depth = min(max(levels, default=0), len(folders))
        while depth < len(parts) and self._exists(folders[depth], "__init__.py"):
            depth += 1
        packages = [posixpath.basename(folder) for folder in reversed(folders[:depth])]
        names = [*packages, stem]
        is_reserved = not packages and stem in {"__main__", *ALWAYS_STANDARD}
        can_be_imported = main.endswith(".py") and "." not in "".join(names) and not is_reserved
        return Plan(
            name=".".join(names) if can_be_imported else "__bot__",
            code=self.code[main],
            search_path=self._search_path(folders, depth),
            working_folder=max(folders, key=self._files_named_from),
            shadowed=[
                name
                for name in sorted(self.modules.keys() & sys.stdlib_module_names - ALWAYS_STANDARD)
                if any(self._exists(it, f"{name}.py", f"{name}/__init__.py") for it in folders)
            ],
            hooks=hooks,
            move_hook=move_hook,
        )

    def _search_path(self, folders: list[str], package_depth: int) -> list[str]:
        """The folder that holds the main file's package comes first."""
        first = folders[package_depth] if package_depth < len(folders) else "/"
        return list(dict.fromkeys([first, *folders]))

    def _exists(self, folder: str, *names: str) -> bool:
        paths = (posixpath.normpath(posixpath.join(folder, name)) for name in names)
        return any(path.removeprefix(f"{PROJECT}/") in self.files for path in paths)

    def _files_named_from(self, folder: str) -> int:
        """A script in src/ may have been run from there, or from the folder above."""
        return sum(self._exists(folder, path) for path in self.relative_paths)


def compile_bot(packed_request: bytes) -> bytes:
    request = json.loads(packed_request)
    bot = Bot(request["files"])
    try:
        bot.compile_from(request["main"])
        remarks = bot.check_late_imports(request["hooks"])
    except Refused as refusal:
        return _answer([refusal.args[0]], b"", {})
    plan = bot.plan(request["main"], request["hooks"], request["move_hook"])
    remarks += [Remark("shadow", name, request["main"], None) for name in plan.shadowed]
    compiled = {
        importlib.util.cache_from_source(code.co_filename): UNCHECKED + marshal.dumps(code)
        for code in bot.code.values()
        if code is not plan.code or "." in plan.name
    }
    return _answer(remarks, marshal.dumps(tuple(plan)), compiled)


def _answer(remarks: list[Remark], plan: bytes, files: dict[str, bytes]) -> bytes:
    header = {
        "remarks": [remark._asdict() for remark in remarks],
        "plan": len(plan),
        "files": [[path.lstrip("/"), len(data)] for path, data in files.items()],
    }
    line = json.dumps(header, ensure_ascii=False).encode(errors="replace")
    return b"".join([line, b"\n", plan, *files.values()])


def _imported_names(statement: ast.stmt) -> list[str]:
    """Each module that it may load, the packages on the way included."""
    match statement:
        case ast.Import(aliases):
            names = [alias.name.split(".") for alias in aliases]
        case ast.ImportFrom(module, aliases):
            names = [[*(module.split(".") if module else []), alias.name] for alias in aliases]
        case _:
            return []
    return [".".join(parts[: end + 1]) for parts in names for end in range(len(parts))]
