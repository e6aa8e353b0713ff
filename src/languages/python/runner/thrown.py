"""Puts an exception into the form of model/values.ts, or of a Problem."""

from __future__ import annotations

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from .protocol import Json, Value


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


class Refusal(PermissionError):
    """Its message names what the guard refused."""


class RefusedImport(ImportError):
    """Programs and libraries that can do without a module expect its import to fail in this way."""


def describe_error(error: BaseException, is_own: bool, frames: list[Value]) -> Json:
    """A Problem without its step."""
    if isinstance(error, (RecursionError, MemoryError)):
        return {"kind": "recursion" if isinstance(error, RecursionError) else "memory"}
    if isinstance(error, (Refusal, RefusedImport)):
        return {"kind": "refused", "frames": frames, "detail": str(error)}
    crash = {"kind": "crash", "frames": frames, "thrown": thrown_value(error, is_own)}
    if isinstance(error, ModuleNotFoundError) and error.name:
        crash["waits"] = (
            f"The program imports {error.name}, which is neither among the files that were handed in "
            "nor a package that the assignment lists."
        )
    return crash


def places_of(error: BaseException) -> list[tuple[str, int]]:
    """The file and line of each call that it passed through, the innermost first."""
    places = []
    trace = error.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    return places[::-1]


def lacking_name(error: BaseException) -> str | None:
    """The name that a module was asked for and does not have. Python 3.9 gives it only in the message."""
    kind = type(error)
    if kind not in (NameError, ImportError, AttributeError):
        return None
    parts = str(error).split("'")
    if kind is AttributeError:
        return parts[3] if parts[0] == "module " and len(parts) > 3 else None
    return parts[1] if len(parts) > 1 else None


def thrown_value(error: BaseException, is_own: bool) -> Value:
    family = type(error).__mro__[:-1]
    try:
        message = str(error)[:MAX_MESSAGE_CHARS]
    except Exception:
        message = ""
    alike = [name for kind in family for name in ALIKE.get(kind, "").split()]
    return {"thrown": [kind.__name__ for kind in family], "message": message, "own": is_own, "alike": alike}
