"""The line to the harness. It is moved off the standard streams, so that nothing a student prints can get into it."""

from __future__ import annotations

import _json
import _thread
import os
from types import SimpleNamespace

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, NoReturn

    from .protocol import Json


CHUNK_LINES = 256

# Held while anything is sent, since the watchdog sends too.
lock = _thread.allocate_lock()
# The runner is waiting for the harness, and must keep quiet.
is_waiting = True

# These are what the json module is built on, with the settings that it would give them.
_encode: Any = _json.make_encoder(None, repr, _json.encode_basestring, None, ":", ",", False, False, True)
_settings: Any = SimpleNamespace(
    strict=True, object_hook=None, object_pairs_hook=None, parse_float=float, parse_int=int, parse_constant=float
)
_decode = _json.make_scanner(_settings)
_exit = os._exit
_reader = open(os.dup(0), "rb")  # noqa: SIM115 - It is open for the life of the process.
_writer = open(os.dup(1), "wb")  # noqa: SIM115
_unsent: list[str] = []
for _stream in (0, 1):
    os.dup2(os.open(os.devnull, os.O_RDWR), _stream)


def spell(message: object) -> str:
    return "".join(_encode(message, 0))


def receive() -> Json:
    global is_waiting
    line = _reader.readline()
    if not line:
        end_process()
    message: Json = _decode(line.decode(), 0)[0]
    is_waiting = False
    return message


def send(line: str, at_once: bool = True) -> None:
    """The caller holds the lock."""
    _unsent.append(line)
    if at_once or len(_unsent) >= CHUNK_LINES:
        _unsent.append("")
        # Half of a surrogate pair comes out as its JSON escape.
        _writer.write("\n".join(_unsent).encode("utf-8", "backslashreplace"))
        _writer.flush()
        _unsent.clear()


def send_and_receive(line: str) -> Json:
    global is_waiting
    with lock:
        is_waiting = True
        send(line)
    return receive()


def ask(question: Json) -> Json:
    return send_and_receive("?" + spell(question))


def end_process(complaint: str = "") -> NoReturn:
    if complaint:
        os.write(2, complaint.encode("utf-8", "replace"))
    _exit(1 if complaint else 0)
