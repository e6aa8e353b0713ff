"""Gives a case the draws that the harness chose for it, and its clock."""

from __future__ import annotations

from . import TYPE_CHECKING
from .case import Case, now

if TYPE_CHECKING:
    from .protocol import Value

LEVELS = 10**9
QUICK_LOOKS = 40
# Any less would be lost in the float that time.time() returns.
LEAST_STEP_MS = 0.001
_BITS = 0xFFFFFFFF


class Draws:
    total = 0
    last_level = 0
    site: list[Value] | None = None
    # Set while a method runs whose dice a stand-in will replace.
    aside = False
    _list: list[int] | None = None
    _taken = 0
    _others = 0
    _looks = 0
    _elapsed_ms = 0.0

    def __init__(self, case: Case) -> None:
        self._case = case
        # Draws by the number of lines read.
        self.counts = [0] * (len(case.setup.get("input", ())) + 1)
        self._by_seed: dict[tuple[int, str], list[int]] = {}

    def level(self) -> int:
        if self.aside:
            return self._other()
        setup, line = self._case.setup, self._lines_read()
        if self.total == 0 and setup.get("findSite"):
            self.site = self._case.frames_here()
        if self.total == setup.get("maxDraws"):
            raise self._case.stop("draws")
        lists = setup.get("levels")
        levels = lists[min(line, len(lists) - 1)] if lists else None
        if levels is not self._list:
            self._list, self._taken = levels, 0
        if levels and ("rounds" not in setup or self._taken < len(levels) * setup["rounds"]):
            self.last_level = levels[self._taken % len(levels)]
            self._taken += 1
        else:
            self.last_level = seeded_level(setup.get("seed", 0), self.total)
        self.counts[min(line, len(self.counts) - 1)] += 1
        self.total += 1
        return self.last_level

    def levels_of_seed(self, seed: object) -> list[int]:
        """What generators with this seed have drawn since the last line was read."""
        return self._by_seed.setdefault((self._lines_read(), repr(seed)), [])

    def clock_ms(self, skipped_ms: float = 0) -> float:
        """Moves by an irregular step at each look, the same in every run; slowly at first, as in life."""
        if self._looks == 0:
            self._elapsed_ms = self._other()
        self._looks += 1
        self._elapsed_ms += (
            skipped_ms + LEAST_STEP_MS + self._other() / LEVELS * (20 if self._looks > QUICK_LOOKS else 0.02)
        )
        return self._elapsed_ms

    def _lines_read(self) -> int:
        return self._case.terminal.lines_read if self._case.terminal else 0

    def _other(self) -> int:
        self._others -= 1
        return seeded_level(self._case.setup.get("seed", 0), self._others)


def draws() -> Draws:
    case = now()
    if case.draws is None:
        case.draws = Draws(case)
    return case.draws


def seeded_level(seed: int, index: int) -> int:
    """The same as seededLevel in model/levels.ts."""
    state = (seed * 0x10001 + index + 1) * 0x9E3779B9 & _BITS
    bits = (state ^ state >> 16) * 0x85EBCA6B & _BITS
    bits = (bits ^ bits >> 13) * 0xC2B2AE35 & _BITS
    return int((bits ^ bits >> 16) / 2**32 * LEVELS)
