"""Writes the standard library and our own modules as an archive: see guest-sdk/script/archive.h.

Usage: pack_library.py OUTPUT FOLDER...   A FOLDER that is a package keeps its name.
"""

import importlib.util
import marshal
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

# Tests, installers, and what needs a screen or a C library that the runtime lacks.
LEFT_OUT = """
    __phello__ antigravity ctypes curses dbm ensurepip idlelib pydoc_data site-packages
    sqlite3 ssl test tkinter turtle turtledemo venv
"""
# `sysconfig` reads this module, which would otherwise describe the machine that built the runtime.
BUILD_SETTINGS = (
    "_sysconfigdata__wasi_wasm32-wasi.py",
    b"build_time_vars = {'WITH_DOC_STRINGS': 1}",
)


def sources(folders: list[Path]) -> Iterator[tuple[str, bytes]]:
    yield BUILD_SETTINGS
    for folder in folders:
        root = folder.parent if (folder / "__init__.py").exists() else folder
        for file in folder.rglob("*.py"):
            name = file.relative_to(root)
            if name.parts[0].removesuffix(".py") not in LEFT_OUT.split():
                yield name.as_posix(), file.read_bytes()


def packed(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True)
    compiled = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    return struct.pack("<I", len(compiled)) + zlib.compress(compiled, 9)


def archive(files: list[tuple[bytes, bytes]]) -> bytes:
    name_at = 8 + 16 * len(files)
    data_at = name_at + sum(len(name) for name, _ in files)
    parts = [struct.pack("<2I", len(files), data_at)]
    for name, data in files:
        parts.append(struct.pack("<4I", name_at, len(name), data_at, len(data)))
        name_at += len(name)
        data_at += len(data)
    return b"".join([*parts, *(name for name, _ in files), *(data for _, data in files)])


if __name__ == "__main__":
    output, *folders = map(Path, sys.argv[1:])
    files = (
        (f"lib/{name}c".encode(), packed(name, text)) for name, text in sorted(sources(folders))
    )
    output.write_bytes(archive(sorted(files)))
