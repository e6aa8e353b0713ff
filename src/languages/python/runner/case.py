"""One run of a batch's steps, and all that is observed of it."""

from __future__ import annotations

import sys
from types import FrameType

from . import TYPE_CHECKING
from .thrown import places_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from .draws import Draws
    from .protocol import Json, Load, Value
    from .terminal import Terminal


MAX_FRAMES = 20
# After one of these the rest of a batch is not run.
LIMITS = ("recursion", "output", "pause", "time", "slow", "memory")


class Stop(BaseException):
    """Unwinds the student's code. The reason is recorded first, so catching it changes nothing."""


class NeedsProgram(BaseException):
    """A statement that was to set up a module's definitions has tried to read input."""


class Missing(Exception):
    """A step needs a method or a field that the program does not have."""


class Case:
    """A batch has thousands of cases, and most are one plain call. Whatever those do not need is made on demand."""

    terminal: Terminal | None = None
    draws: Draws | None = None
    after: list[Value] | None = None
    # The arguments of the last call, and what they held before it.
    watched: tuple[list[object], list[Value]] | None = None
    step = 0
    exit_code = 0
    in_program = False
    # A module's definitions are being set up.
    is_loading = False
    exit_text: str | None = None
    stopped = False
    ends_batch = False
    is_reported = False
    # The lists of an Observation that few cases have, by their keys.
    lists: dict[str, list[Value]] | None = None

    def __init__(self, setup: Json, load: Load, inputs: Sequence[Value]) -> None:
        global latest
        self.setup = setup
        self.load = load
        self.inputs = inputs
        self.values: list[Value] = []
        self.variables: dict[str, object] = {}
        # By the id of each object that the steps made: the object, and how it was made and used.
        self.origins: dict[int, tuple[object, Value]] = {}
        latest = self

    def add(self, key: str, entry: Value) -> None:
        self.lists = self.lists or {}
        entries = self.lists.setdefault(key, [])
        if not isinstance(entry, str) or entry not in entries:
            entries.append(entry)

    def note(self, kind: str, **more: object) -> None:
        self.add("problems", {"step": self.step, "kind": kind, **more})
        self.ends_batch = self.ends_batch or kind in LIMITS

    def stop(self, kind: str) -> Stop:
        if not self.stopped:
            self.note(kind, frames=self.frames_here())
        self.stopped = True
        return Stop()

    def frames_here(self) -> list[Value]:
        places = []
        frame: FrameType | None = sys._getframe()
        while frame:
            places.append((frame.f_code.co_filename, frame.f_lineno))
            frame = frame.f_back
        return self._in_submission(places)

    def frames_of(self, error: BaseException) -> list[Value]:
        return self._in_submission(places_of(error))

    def _in_submission(self, places: list[tuple[str, int]]) -> list[Value]:
        return [place for place in places if place[0] in self.load["code"]["modules"]][:MAX_FRAMES]


latest: Case | None = None


def now() -> Case:
    """The running case. Once it has been stopped, whatever asks for it is stopped too."""
    if latest is None or latest.stopped:
        raise Stop
    return latest
