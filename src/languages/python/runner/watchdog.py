"""Ends the process when a case overruns. It counts processor time, so that a busy machine costs nothing."""

from __future__ import annotations

import _thread
from time import process_time, sleep

from . import TYPE_CHECKING, harness
from . import case as cases

if TYPE_CHECKING:
    from typing import Callable

    from .protocol import Json

TICK_SECONDS = 0.02
TICKS_PER_HEARTBEAT = 25
# A case that has been stopped gets this long to unwind.
UNWINDING_MS = 100
# Three seconds in which the program is not even trying to run: it waits for a lock or a queue that nothing will fill.
BLOCKED_TICKS = 150
IDLE_MS = 1
STACK_BYTES = 1 << 20
CHORE_MS = 10_000


class Watch:
    """The limits of one batch. `end` reports the batch, with the case that overran or with the name of the chore."""

    def __init__(self, request: Json, end: Callable[[cases.Case | str], None]) -> None:
        self.case_ms: float = request["caseMs"]
        # The chores that earlier runners of this program were ended in.
        self.overrun_chores: list[str] = request.get("remembered") or []
        self.chore: Chore | None = None
        # The runner adds to this for each case that is done.
        self.batch_ms: float = request["batchMs"]
        self.end = end
        self._start_ms = self._case_start_ms = self._last_ms = process_time() * 1000
        self._seen: cases.Case | None = None
        self._ticks = self._idle_ticks = 0

    def look(self, is_out_of_memory: bool) -> None:
        case, used_ms = cases.latest, process_time() * 1000
        if case is not self._seen:
            self._seen, self._case_start_ms, self._idle_ticks = case, used_ms, 0
        self._idle_ticks = self._idle_ticks + 1 if used_ms - self._last_ms < IDLE_MS else 0
        self._last_ms = used_ms
        self._ticks += 1
        if self._ticks % TICKS_PER_HEARTBEAT == 0:
            harness.send("")
        if case is None or case.is_reported:
            return
        if chore := self.chore:
            if used_ms - chore.start_ms >= chore.limit_ms or self._idle_ticks >= BLOCKED_TICKS:
                self.end(chore.name)
                harness.end_process()
            return
        case_ms = used_ms - self._case_start_ms
        if is_out_of_memory:
            self.overrun(case, "memory")
        elif case_ms >= (UNWINDING_MS if case.stopped else self.case_ms) or self._idle_ticks >= BLOCKED_TICKS:
            self.overrun(case, "time")
        elif used_ms - self._start_ms >= self.batch_ms:
            self.overrun(case, "slow")

    def leave_out(self, ms: float) -> None:
        """The caller holds the harness's lock."""
        self.batch_ms += ms
        if cases.latest is not self._seen:
            self._seen, self._case_start_ms = cases.latest, process_time() * 1000
        else:
            self._case_start_ms += ms

    def overrun(self, case: cases.Case, kind: str) -> None:
        """The caller holds the harness's lock."""
        if not case.stopped:
            case.note(kind)
        case.stopped = True
        self.end(case)
        harness.end_process()


current: Watch | None = None


class Chore:
    """
    Work that a case needs but is not timed for, such as importing a package. It has a limit of its own. If it passes
    that, the process is ended, and `has_overrun` tells the runners that follow.
    """

    def __init__(self, name: str, limit_ms: float = CHORE_MS) -> None:
        self.name = name
        self.limit_ms = limit_ms
        self.start_ms = 0.0
        self._outer: Chore | None = None

    def __enter__(self) -> None:
        if current:
            self.start_ms = process_time() * 1000
            self._outer, current.chore = current.chore, self

    def __exit__(self, *_: object) -> None:
        if current:
            with harness.lock:
                taken_ms = process_time() * 1000 - self.start_ms
                current.chore = self._outer
                if self._outer:
                    self._outer.start_ms += taken_ms
                current.leave_out(taken_ms)


def has_overrun(chore: str) -> bool:
    return current is not None and chore in current.overrun_chores


def start(is_out_of_memory: Callable[[], bool]) -> None:
    _thread.stack_size(STACK_BYTES)
    _thread.start_new_thread(_keep_watch, (is_out_of_memory,))


def _keep_watch(is_out_of_memory: Callable[[], bool]) -> None:
    while True:
        try:
            sleep(TICK_SECONDS)
            with harness.lock:
                if current and not harness.is_waiting:
                    current.look(is_out_of_memory())
        except MemoryError:
            # The student's code meets it too, and that is where it is reported.
            continue
