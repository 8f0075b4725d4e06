"""What a module's syntax tree says of its imports, paths and annotations."""

import ast
import builtins
import sys
from collections.abc import Iterator
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef
CATCHERS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


class Placed(NamedTuple):
    statement: ast.stmt
    function: Function | None
    is_optional: bool
    """Whether it lies behind a switch, or its ImportError would be caught."""


def statements(
    body: list[ast.stmt], function: Function | None = None, is_optional: bool = False
) -> Iterator[Placed]:
    """At any depth, without those that never run in a game."""
    for statement in body:
        yield Placed(statement, function, is_optional)
        inner = statement if isinstance(statement, Function) else function
        if not _is_for_home(statement):
            guarded = is_optional or _guards(statement)
            yield from statements(getattr(statement, "body", []), inner, guarded)
        is_switched = is_optional or isinstance(statement, ast.If) and _guards(statement)
        for part in ("orelse", "finalbody"):
            yield from statements(getattr(statement, part, []), inner, is_switched)
        for branch in [*getattr(statement, "handlers", []), *getattr(statement, "cases", [])]:
            yield from statements(branch.body, inner, is_optional)


def names_in(node: ast.AST) -> set[str]:
    found = (getattr(it, "id", None) or getattr(it, "attr", None) for it in ast.walk(node))
    return {name for name in found if name}


def _is_for_home(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return True
        case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
            return True
    return False


def _guards(statement: ast.stmt) -> bool:
    match statement:
        case ast.Try(handlers=handlers):
            return any(not it.type or names_in(it.type) & CATCHERS for it in handlers)
        case ast.With(items):
            return any("suppress" in names_in(item) for item in items)
        case ast.If(ast.Name() | ast.Attribute() | ast.Constant()):
            return True
        case ast.If(test):
            return bool(names_in(test) & {"sys", "os", "platform"})
    return False


def called_functions(placed: list[Placed], hooks: list[str]) -> set[Function | None]:
    """The top level, and each function whose name is used by it, by a hook, or by one of those."""
    used: dict[Function | None, set[str]] = {None: set(hooks)}
    by_name: dict[str, list[Function]] = {}
    for statement, function, _ in placed:
        names = used.setdefault(function, set())
        for child in ast.iter_child_nodes(statement):
            if not isinstance(child, ast.stmt | ast.excepthandler | ast.match_case):
                names |= names_in(child)
        if isinstance(statement, Function):
            by_name.setdefault(statement.name, []).append(statement)
            if statement.name.startswith("__"):
                names.add(statement.name)
    called: list[Function | None] = [None]
    for caller in called:
        for name in used.get(caller, ()):
            called += by_name.pop(name, [])
    return set(called)


def relative_paths(tree: ast.Module) -> set[str]:
    """The strings that could name a file from the working folder: not those joined to a path."""
    joined: set[ast.AST] = set()
    paths = set()
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(right=right):
                joined.add(right)
            case ast.Call(ast.Attribute(attr="joinpath" | "with_name"), arguments):
                joined.update(arguments)
            case ast.Call(args=arguments):
                joined.update(arguments[1:])
            case ast.Constant(str(text)) if node not in joined and text.strip("./\\"):
                paths.add(text.replace("\\", "/"))
    return paths


def annotates_ahead(tree: ast.Module, placed: list[Placed]) -> bool:
    """Whether an annotation names what is not yet defined, which Python allows from 3.14 on."""
    defined_after: dict[str, tuple[int, int]] = {}
    for statement, _, _ in placed:
        for name in _bound_names(statement):
            end = (statement.end_lineno or 0, statement.end_col_offset or 0)
            defined_after.setdefault(name, end)
    for block in filter(_is_for_home, tree.body):
        for statement, _, _ in statements(getattr(block, "body", [])):
            for name in _bound_names(statement) if _is_import(statement) else []:
                defined_after.setdefault(name, (sys.maxsize, 0))
    used = [
        node
        for statement, _, _ in placed
        for annotation in _annotations(statement)
        for node in ast.walk(annotation)
        if isinstance(node, ast.Name)
    ]
    if any(defined_after.get(it.id, (0, 0)) > (it.lineno, it.col_offset) for it in used):
        return True
    unknown = {it.id for it in used} - defined_after.keys() - vars(builtins).keys()
    return bool(unknown and "*" not in defined_after and unknown - _bound_anywhere(tree))


def _bound_anywhere(tree: ast.Module) -> set[object]:
    nodes = [it for it in ast.walk(tree) if not isinstance(getattr(it, "ctx", None), ast.Load)]
    return {getattr(node, field, None) for node in nodes for field in ("id", "name", "arg")}


def _is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _bound_names(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.ClassDef(name) | ast.Assign([ast.Name(name)]) | ast.TypeAlias(ast.Name(name)):
            return [name]
        case ast.Import(names) | ast.ImportFrom(names=names):
            return [alias.asname or alias.name.partition(".")[0] for alias in names]
    return []


def _annotations(statement: ast.stmt) -> list[ast.expr]:
    if isinstance(statement, Function):
        parameters = [it for it in ast.iter_child_nodes(statement.args) if isinstance(it, ast.arg)]
        return [it for it in [statement.returns, *(it.annotation for it in parameters)] if it]
    return [statement.annotation] if isinstance(statement, ast.AnnAssign) else []
