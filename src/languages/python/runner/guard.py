"""Refuses what no assignment needs. An audit hook stops mistakes, and not someone who sets out to get round it."""

from __future__ import annotations

import _thread
import os
import sys
from types import ModuleType

from . import TYPE_CHECKING, folder

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn


class Refusal(PermissionError):
    """Its message names what was refused."""


# By an audit event's name, or by the part of it before the dot.
REFUSED = {
    **dict.fromkeys(["socket", "urllib", "webbrowser", "syslog"], "the network"),
    **dict.fromkeys(
        ["subprocess", "os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.startfile"],
        "another program",
    ),
    **dict.fromkeys(["os.kill", "os.killpg", "signal", "_winapi", "pty"], "another program"),
    **dict.fromkeys(["ctypes", "mmap", "winreg", "fcntl", "resource", "sqlite3"], "the operating system"),
    **dict.fromkeys(["os.link", "os.symlink", "os.chmod", "os.chown", "os.chflags"], "links or permissions of files"),
    **dict.fromkeys(["gc", "sys._current_frames", "builtins.breakpoint", "pdb"], "the interpreter's insides"),
}
# These reach the operating system without an audit event.
REFUSED_MODULES = {"_ctypes", "_dbm", "_gdbm", "_multiprocessing", "_posixsubprocess", "_tkinter", "readline"}
# The number of paths that each event begins with.
PATH_EVENTS = {
    **dict.fromkeys(["open", "os.listdir", "os.scandir", "os.chdir", "os.mkdir", "os.rmdir", "os.remove"], 1),
    **dict.fromkeys(["os.truncate", "os.utime", "os.setxattr", "os.removexattr"], 1),
    "os.rename": 2,
}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# Beginners clear the screen and wait for a key in this way.
HARMLESS_COMMANDS = ("cls", "clear", "pause", "")

_library = [os.path.abspath(path) for path in sys.path]
_system = os.system


def lock_down() -> None:
    # Much of the library imports this, and only a call of it does harm.
    starter = sys.modules["_posixsubprocess"] = ModuleType("_posixsubprocess")
    vars(starter).update(fork_exec=_refusing(REFUSED["subprocess"]))
    # Before Python 3.12 a new thread has no audit event.
    vars(_thread).update({name: _refusing("a thread") for name in vars(_thread) if name.startswith("start_")})
    vars(os).update(system=_run_command, _exit=sys.exit)
    sys.addaudithook(_audit)


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event in PATH_EVENTS:
        only_reads = event in ("os.listdir", "os.scandir") or (event == "open" and not args[2] & WRITING)
        for path in args[: PATH_EVENTS[event]]:
            _check_path("." if path is None else path, only_reads)
    elif event == "import" and args[0] in REFUSED_MODULES:
        raise Refusal(f"the module {args[0].lstrip('_')}")
    elif what := REFUSED.get(event) or REFUSED.get(event.partition(".")[0]):
        raise Refusal(what)


def _check_path(path: Any, only_reads: bool) -> None:
    if isinstance(path, int):
        raise Refusal("a file descriptor")
    whole = os.path.abspath(os.fsdecode(path))
    if _is_within(whole, folder.PATH):
        folder.was_used = True
    elif path != os.devnull and not (only_reads and any(_is_within(whole, root) for root in _library)):
        raise Refusal("a file outside its own folder")


def _is_within(path: str, root: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(root + os.sep))


def _run_command(command: str) -> int:
    return 0 if command.strip().lower() in HARMLESS_COMMANDS else _system(command)


def _refusing(what: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise Refusal(what)

    return refuse
