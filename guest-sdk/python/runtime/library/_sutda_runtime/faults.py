"""Tells the host of an uncaught exception, in the author's terms."""

import errno
import traceback

import _sutda_host
from wit_world.imports.services import FaultKind, fail

from .plan import PROJECT

MOST_FRAMES = 6
LONGEST_TEXT = 1000
# Files whose frames would tell the author nothing.
PLUMBING = ("_sutda_runtime/", "<frozen importlib", "importlib/")


def crash(error: BaseException) -> None:
    frames = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith(PLUMBING)
    ]
    own = [(file, line) for file, line, _ in frames if file.startswith(PROJECT)]
    message = f"{type(error).__name__}: {_text(error)}".removesuffix(": ")
    if own:
        message += f" ({_shown(own[-1][0])}:{own[-1][1]})"
    message += _hint(error)
    if frames:
        message += "\nTraceback (most recent call last):"
    for file, line, function in list(dict.fromkeys(frames))[-MOST_FRAMES:]:
        message += f'\n  File "{_shown(file)}", line {line}, in {function}'
        if file.startswith(PROJECT):
            message += f"\n    {_source_line(file, line)}"
    kinds: dict[type, FaultKind] = {RecursionError: FaultKind.STACK, MemoryError: FaultKind.MEMORY}
    fail(kinds.get(type(error), FaultKind.CRASH), message, own[-1][1] if own else None)


def _text(error: BaseException) -> str:
    try:
        return str(error)[:LONGEST_TEXT]
    except Exception:
        return "(its text cannot be shown)"


def _hint(error: BaseException) -> str:
    match error:
        case FileNotFoundError():
            return (
                "\nA bot sees only its own files, and no hidden ones. Names are case-sensitive. "
                "A bot that is given as one file gets only the files that it names."
            )
        case OSError(errno=errno.EROFS):
            return "\nA bot can read its own files, but never write any. `print` reaches its log."
        case UnicodeDecodeError(encoding="utf-8"):
            return '\nSave the file as UTF-8, or name its encoding: open(name, encoding="cp949").'
        case TypeError(args=("tuple indices must be integers or slices, not str",)):
            return '\nA hook\'s data has attributes: write data.pot, not data["pot"].'
    return ""


def _shown(file: str) -> str:
    """A bot of one file runs under a fixed name, and only the host knows the real one."""
    if not file.startswith(PROJECT):
        return file
    return _sutda_host.file_name() or file.removeprefix(f"{PROJECT}/")


def _source_line(file: str, line: int) -> str:
    """Not through `linecache`, which imports modules whose names the author may have taken."""
    try:
        with open(file, "rb") as source:
            text = source.read().splitlines()[line - 1]
    except (OSError, IndexError, TypeError):
        return ""
    return text[:LONGEST_TEXT].decode(errors="replace").strip()
