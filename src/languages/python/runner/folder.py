"""The folder that each case begins in, and the `open` that leads to it."""

from __future__ import annotations

import binascii
import builtins
import io
import os
import weakref

from . import TYPE_CHECKING
from .terminal import open_stream

if TYPE_CHECKING:
    from typing import IO, Any

PATH = os.getcwd()
STREAMS = {0: 0, 1: 1, 2: 2, "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}

# Few programs use files, so the folder is emptied only once one has. The guard sets this.
was_used = False
_open = open
_opened: weakref.WeakSet[IO[Any]] = weakref.WeakSet()


def redirect_open() -> None:
    vars(builtins).update(open=_open_for_student)
    vars(io).update(open=_open_for_student)


def prepare(given: dict[str, str], in_base64: dict[str, str] | None = None) -> None:
    global was_used
    _close_all()
    os.chdir(PATH)
    for parent, folders, files in os.walk(PATH, topdown=False):
        for name in files:
            os.remove(os.path.join(parent, name))
        for name in folders:
            path = os.path.join(parent, name)
            (os.remove if os.path.islink(path) else os.rmdir)(path)
    contents = {name: binascii.a2b_base64(text) for name, text in (in_base64 or {}).items()}
    for name, content in {
        **contents,
        **{name: text.encode("utf-8", "replace") for name, text in given.items()},
    }.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with _open(name, "wb") as file:
            file.write(content)
    was_used = bool(given)


def read_written(names: list[str], most: int) -> dict[str, str | None]:
    _close_all()
    written: dict[str, str | None] = dict.fromkeys(names)
    for name in names:
        if os.path.isfile(path := os.path.join(PATH, name)):
            with _open(path, encoding="utf-8", errors="replace") as file:
                written[name] = file.read(most + 1)
    return written


def _open_for_student(file: Any, mode: str = "r", *args: Any, **named: Any) -> Any:
    if isinstance(file, (int, str)) and file in STREAMS:
        stream = open_stream(STREAMS[file])
        return stream.detach() if "b" in mode else stream
    opened = _open(file, mode, *args, **named)
    _opened.add(opened)
    return opened


def _close_all() -> None:
    """As Python does when a program ends, so that a file which was never closed still gets its text."""
    for file in list(_opened):
        try:
            file.close()
        except (OSError, ValueError):
            continue
