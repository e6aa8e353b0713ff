"""A person at a keyboard, who types one line when the program reads and sees it echoed."""

from __future__ import annotations

import io
import sys

from . import TYPE_CHECKING
from . import case as cases
from .case import Case, NeedsProgram, now

if TYPE_CHECKING:
    from typing import Any

TYPED_START = "\x02"
TYPED_END = "\x03"
MAX_ERROR_CHARS = 1000

_print = print
_stdout = sys.stdout


class Terminal:
    screen = ""
    errors = ""
    lines_read = 0
    saw_end = False
    # How long the program has slept since it last printed or read.
    paused_ms = 0.0
    _line = b""
    _printed_since_reading = False

    def __init__(self, case: Case) -> None:
        self._case = case

    def print(self, text: str) -> None:
        room = self._case.load["outputBytes"] - len(self.screen)
        self.screen += text[: max(0, room)].replace(TYPED_START, "?").replace(TYPED_END, "?")
        self._printed_since_reading |= self.lines_read > 0 and text != ""
        self.paused_ms = 0
        if len(text) > room:
            raise self._case.stop("output")

    def print_error(self, text: str) -> None:
        self.errors += text[: MAX_ERROR_CHARS - len(self.errors)]

    def replay(self, text: str, lines_read: int) -> None:
        """Shows what a stand-in printed and typed."""
        self.screen += text
        self.lines_read = lines_read
        self._printed_since_reading = lines_read > 0

    def read(self, length: int) -> bytes:
        """At most so many bytes of the current line; none at the end of the input."""
        if self._case.is_loading:
            raise NeedsProgram
        if not self._line:
            self._line = self._type_line()
        taken, self._line = self._line[:length], self._line[length:]
        return taken

    def _type_line(self) -> bytes:
        lines: list[str] = self._case.setup.get("input", [])
        if self.lines_read < len(lines):
            line = lines[self.lines_read]
            self.lines_read += 1
            self.screen += f"{TYPED_START}{line}{TYPED_END}\n"
            self.paused_ms = 0
            return f"{line}\n".encode("utf-8", "replace")
        if not (self.saw_end or self._case.setup.get("thenEnd", not self._printed_since_reading)):
            raise self._case.stop("starved")
        self.saw_end = True
        return b""


def terminal() -> Terminal:
    case = now()
    if case.terminal is None:
        case.terminal = Terminal(case)
    return case.terminal


class Keyboard(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        taken = terminal().read(len(buffer))
        buffer[: len(taken)] = taken
        return len(taken)


class Screen(io.RawIOBase):
    def __init__(self, shows_errors: bool) -> None:
        self._show = Terminal.print_error if shows_errors else Terminal.print
        self._case = cases.latest

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        # A buffer that an earlier program put round its stream may be emptied at any later time.
        if self._case is cases.latest or not self._case or not self._case.in_program:
            self._show(terminal(), str(data, "utf-8", "replace"))
        return len(data)


def open_stream(number: int) -> io.TextIOWrapper:
    """One of the three standard streams. They are real text files, so that every way of using one works."""
    raw: Any = io.BufferedReader(Keyboard()) if number == 0 else Screen(shows_errors=number == 2)
    return io.TextIOWrapper(raw, "utf-8", "replace", newline="\n", write_through=True)


def connect_streams() -> None:
    """Gives the program new streams, since it may have closed or replaced the last ones, or left half a line unread."""
    global _stdout
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = open_stream(number)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    _stdout = sys.stdout


def quick_print(*values: object, sep: Any = " ", end: Any = "\n", file: Any = None, flush: Any = False) -> None:
    """Takes the place of print, which would write each piece apart. That was a quarter of the time of a dialogue."""
    if file is None and sys.stdout is _stdout and type(sep) is str and type(end) is str:
        text = sep.join(map(str, values)) + end
        terminal().print(text)
    else:
        _print(*values, sep=sep, end=end, file=file, flush=flush)
