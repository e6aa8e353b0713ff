"""
Starts a program as `python file.py` would, behind the guard. Its streams, files, arguments and exit are real. See
../plain.ts, which starts this, and model/plain.ts.
"""

from __future__ import annotations

import _thread
import builtins
import io
import json
import os
import site
import sys
import time
from types import ModuleType

from . import TYPE_CHECKING, folder, guard, memory
from .case import MAX_FRAMES
from .thrown import describe_error, places_of

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .protocol import Json, Start

READ_SIGN = b"\x05read\x05"
DRAW_SIGN = b"\x05draw\x05"
# What follows this on standard error is for the grader.
REPORT_SIGN = "\x05report\x05"

_screen = os.dup(1)
_open = open


def main() -> None:
    start: Start = json.loads(sys.argv[2])
    memory.limit(start["memoryBytes"], start["setting"])
    guard.lock_down(start["setting"])
    _announce_reads()
    _announce_first_draw(start["steerSeeded"])
    _skip_pauses(start["pauseMs"] / 1000)
    site.setquit()
    site.sethelper()
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    sys.argv = [start["script"], *sys.argv[3:]]
    sys.path.insert(0, folder.PATH)
    try:
        _run(os.path.join(folder.PATH, start["script"]), start["isInPackage"])
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            raise
        _report({"exitText": str(request.code)})
    except BaseException as error:
        within = folder.PATH + os.sep
        places = [(file[len(within) :], line) for file, line in places_of(error) if file.startswith(within)]
        is_own = getattr(sys.modules.get(type(error).__module__), "__file__", "").startswith(within)
        _report({"problem": describe_error(error, is_own, places[:MAX_FRAMES])})


def _run(path: str, is_in_package: bool) -> None:
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__file__=path, __builtins__=builtins)
    if is_in_package:
        # Its relative imports show that at home it is started by `python -m`.
        module.__package__ = "__program__"
        package = sys.modules[module.__package__] = ModuleType(module.__package__)
        package.__path__ = [folder.PATH]
    with _open(path, encoding="utf-8") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    exec(code, vars(module))


def _report(ending: Json) -> None:
    os.write(2, f"{REPORT_SIGN}{json.dumps(ending)}\n".encode())
    sys.exit(1)


def _announce(sign: bytes) -> None:
    if sys.stdout and not getattr(sys.stdout, "closed", False) and hasattr(sys.stdout, "flush"):
        sys.stdout.flush()
    os.write(_screen, sign)


class _Keyboard(io.FileIO):
    """The real standard input. It says when it is about to wait, which only Linux would show by itself."""

    _has_ended = False

    def readinto(self, buffer: Any) -> int:
        if not self._has_ended:
            _announce(READ_SIGN)
        count = super().readinto(buffer)
        self._has_ended = not count
        return count

    def readall(self) -> bytes:
        return io.RawIOBase.readall(self)

    def read(self, size: int | None = -1) -> bytes:
        return io.RawIOBase.read(self, -1 if size is None else size) or b""


def _announce_reads() -> None:
    def open_keyboard(mode: str) -> Any:
        binary = io.BufferedReader(_Keyboard(0, closefd=False))
        return binary if "b" in mode else io.TextIOWrapper(binary, "utf-8", "replace")

    def open_file(file: Any, mode: str = "r", *args: Any, **named: Any) -> Any:
        number = folder.STREAMS.get(file) if isinstance(file, (int, str)) else None
        return open_keyboard(mode) if number == 0 else _open(os.dup(number) if number else file, mode, *args, **named)

    def read(descriptor: int, size: int) -> bytes:
        # A program asks for no bytes where it has taken the size of its input from a file that is here a pipe.
        return _Keyboard(0, closefd=False).read(size or 1 << 24) if descriptor == 0 else true_read(descriptor, size)

    true_read = os.read
    vars(os).update(read=read)
    vars(sys).update(dict.fromkeys(["stdin", "__stdin__"], open_keyboard("r")))
    vars(builtins).update(open=open_file)
    vars(io).update(open=open_file)


def _announce_first_draw(counts_seeded: bool) -> None:
    """A generator with a seed gives the same numbers in every run, so its draws count only where they are steered."""
    import random

    has_drawn = False
    true_seed, true_setstate = random.Random.seed, random.Random.setstate

    def announcing(draw: Callable[..., Any]) -> Callable[..., Any]:
        def announced(*args: Any) -> Any:
            nonlocal has_drawn
            if not has_drawn and (counts_seeded or not (args and getattr(args[0], "is_seeded", False))):
                has_drawn = True
                _announce(DRAW_SIGN)
            return draw(*args)

        return announced

    def seed(generator: Any, a: Any = None, version: int = 2) -> None:
        generator.is_seeded = a is not None
        true_seed(generator, a, version)

    def setstate(generator: Any, state: Any) -> None:
        generator.is_seeded = True
        true_setstate(generator, state)

    methods = {name: announcing(getattr(random.Random, name)) for name in ("random", "getrandbits")}
    for name, method in {**methods, "seed": seed, "setstate": setstate}.items():
        shared = getattr(random, name).__self__
        setattr(random.Random, name, method)
        setattr(random, name, getattr(shared, name))
    vars(os).update(urandom=announcing(os.urandom))
    vars(random).update(_urandom=os.urandom)


def _skip_pauses(limit_seconds: float) -> None:
    """A pause for effect only moves the clock on. One that outlasts the limit, or waits for a thread, is real."""
    skipped, true_sleep = 0.0, time.sleep

    def sleep(seconds: float) -> None:
        nonlocal skipped
        if 0 <= seconds < limit_seconds and not _thread._count():
            skipped += seconds
        else:
            true_sleep(seconds)

    def moved_on(clock: Callable[[], float]) -> Callable[[], float]:
        return lambda: clock() + skipped

    clocks = {name: moved_on(getattr(time, name)) for name in ("time", "monotonic", "perf_counter")}
    vars(time).update(clocks, sleep=sleep)
