"""Refuses what no assignment needs. An audit hook stops mistakes, and not someone who sets out to get round it."""

from __future__ import annotations

import _thread
import os
import sys
from types import ModuleType

from . import TYPE_CHECKING, folder, packages, screen_commands
from .thrown import Refusal, RefusedImport

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from .protocol import Setting


# By an audit event's name, or by the part of it before the dot.
REFUSED = {
    **dict.fromkeys(["socket", "urllib", "webbrowser", "syslog"], "the network"),
    **dict.fromkeys(
        ["subprocess", "os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.startfile"],
        "another program",
    ),
    **dict.fromkeys(["os.kill", "os.killpg", "signal", "_winapi", "pty"], "another program"),
}
# An installed package may do these, since the guard judges the student's calls and not a library's insides.
ONLY_FOR_PACKAGES = {
    **dict.fromkeys(
        ["ctypes", "mmap", "winreg", "fcntl", "resource", "sqlite3.load_extension"], "the operating system"
    ),
    **dict.fromkeys(["os.link", "os.symlink", "os.chmod", "os.chown", "os.chflags"], "links or permissions of files"),
    **dict.fromkeys(["gc", "sys._current_frames", "builtins.breakpoint"], "the interpreter's insides"),
}
# These reach the operating system without an audit event.
REFUSED_MODULES = {"_ctypes", "_dbm", "_gdbm", "_multiprocessing", "_tkinter"}
READLINE_FUNCTIONS = (
    "add_history clear_history get_completer parse_and_bind read_history_file set_auto_history set_completer "
    "set_completer_delims set_history_length set_startup_hook write_history_file"
)
# asyncio makes a pair of sockets of this family, which lead only to each other. Binding or connecting one is refused.
AF_UNIX = 1
# The number of paths that each event begins with.
PATH_EVENTS = {
    **dict.fromkeys(["open", "os.listdir", "os.scandir", "os.chdir", "os.mkdir", "os.rmdir", "os.remove"], 1),
    **dict.fromkeys(["os.truncate", "os.utime", "os.setxattr", "os.removexattr"], 1),
    "sqlite3.connect": 1,
    "os.rename": 2,
}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

# The runner imports some of its own modules only when it needs them.
_readable = [*packages.STANDARD_LIBRARY, os.path.dirname(os.path.dirname(__file__))]
_is_locked = False


def lock_down(setting: Setting) -> None:
    """A runner calls this again for each program that it loads."""
    global _is_locked
    if not _is_locked:
        # Much of the library imports this, and only a call of it does harm.
        starter = sys.modules["_posixsubprocess"] = ModuleType("_posixsubprocess")
        vars(starter).update(fork_exec=_refusing(REFUSED["subprocess"]))
        # Programs import this to get a history of typed lines, which matters only at a real terminal.
        editor = sys.modules["readline"] = ModuleType("readline", "")
        vars(editor).update(dict.fromkeys(READLINE_FUNCTIONS.split(), lambda *_: None), backend="readline")
        os.environ.update(dict.fromkeys(["TMPDIR", "MPLCONFIGDIR"], folder.PATH))
        _readable.extend(setting["readable"])
        screen_commands.ignore_in_os()
        sys.addaudithook(_audit)
        _is_locked = True
    packages.allow(setting["packages"])
    # It is slow to import, so it is changed only for a program that imports it.
    if "subprocess" in setting["imported"]:
        screen_commands.ignore_in_subprocess()


def refuse_threads() -> None:
    """A thread would run on into the next case. Before Python 3.12 a new one has no audit event."""
    vars(_thread).update({name: _refusing("a thread") for name in vars(_thread) if name.startswith("start_")})


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event in PATH_EVENTS:
        only_reads = event in ("os.listdir", "os.scandir") or (event == "open" and not args[2] & WRITING)
        for path in args[: PATH_EVENTS[event]]:
            _check_path("." if path is None else path, only_reads)
    elif event == "import":
        if args[0] in REFUSED_MODULES and (args[0] != "_ctypes" or not packages.is_called_by_package()):
            raise RefusedImport(f"the module {args[0].lstrip('_')}")
    elif event != "socket.gethostname" and not (event == "socket.__new__" and args[1] == AF_UNIX):
        family = event.partition(".")[0]
        if what := REFUSED.get(event) or REFUSED.get(family):
            raise Refusal(what)
        what = ONLY_FOR_PACKAGES.get(event) or ONLY_FOR_PACKAGES.get(family)
        if what and not packages.is_called_by_package():
            raise Refusal(what)


def _check_path(path: Any, only_reads: bool) -> None:
    # A descriptor is that of a file which was checked when it was opened.
    if isinstance(path, int) or path == os.devnull or path in folder.STREAMS:
        return
    whole = os.path.abspath(os.fsdecode(path))
    if _is_within(whole, folder.PATH):
        folder.was_used = folder.was_used or not only_reads
    elif not (only_reads and (packages.is_readable(whole) or any(_is_within(whole, root) for root in _readable))):
        raise Refusal("a file outside its own folder")


def _is_within(path: str, root: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(root + os.sep))


def _refusing(what: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise Refusal(what)

    return refuse
