"""Puts an exception into the form of model/values.ts."""

from __future__ import annotations

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from .protocol import Value


MAX_MESSAGE_CHARS = 300

# The standard exceptions of a spec that each of Python's stands for.
ALIKE: dict[type, str] = {
    ValueError: "IllegalArgumentException NumberFormatException IllegalStateException InputMismatchException",
    IndexError: "IndexOutOfBoundsException ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException "
    "NoSuchElementException EmptyStackException",
    KeyError: "NoSuchElementException",
    StopIteration: "NoSuchElementException",
    ArithmeticError: "ArithmeticException",
    RuntimeError: "IllegalStateException RuntimeException",
    NotImplementedError: "UnsupportedOperationException",
    FileNotFoundError: "FileNotFoundException NoSuchFileException",
    OSError: "IOException",
}


def thrown_value(error: BaseException, is_own: bool) -> Value:
    family = type(error).__mro__[:-1]
    try:
        message = str(error)[:MAX_MESSAGE_CHARS]
    except Exception:
        message = ""
    alike = [name for kind in family for name in ALIKE.get(kind, "").split()]
    return {"thrown": [kind.__name__ for kind in family], "message": message, "own": is_own, "alike": alike}
