"""Puts the case's draws behind `random`, `secrets` and `os.urandom`, and its clock behind `time`."""

from __future__ import annotations

import os
import random
import time

from . import TYPE_CHECKING
from .case import now
from .draws import LEVELS, draws
from .terminal import terminal

if TYPE_CHECKING:
    from typing import Any

MAX_REMEMBERED = 100
EPOCH_SECONDS = 1_700_000_000

# A generator that is seeded while a module is imported is seeded once, however many cases share it.
is_importing = False


class SteeredRandom(random.Random):
    """All else that Random offers is built on these three methods. Each makes one draw, and never draws again."""

    is_seeded = False
    _same_seed: list[int] | None = None
    _drawn = 0

    def __init__(self, x: Any = None) -> None:
        if x is not None:
            self.seed(x)
        self.gauss_next = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(0 if a is None else a, version)
        self.is_seeded = a is not None
        self._same_seed = draws().levels_of_seed(a) if self.is_seeded and not is_importing else None
        self._drawn = 0

    def setstate(self, state: Any) -> None:
        """A copy of a generator, or one that is wound back, must repeat its numbers as a seeded one does."""
        super().setstate(state)
        self.is_seeded = True

    def random(self) -> float:
        return super().random() if self._keeps_sequence() else (self._level() + 0.5) / LEVELS

    def getrandbits(self, k: int) -> int:
        return super().getrandbits(k) if self._keeps_sequence() else self._randbelow(1 << k)

    def _randbelow(self, n: int) -> int:
        if self._keeps_sequence():
            below: int = self._randbelow_with_getrandbits(n)  # type: ignore[attr-defined]
            return below
        level = self._level()
        if n <= LEVELS:
            return (2 * level + 1) * n // (2 * LEVELS)
        # A level has too few digits for so wide a range. It picks the part of the range, and seeds the rest.
        return (level * n + _TrueRandom(level).randrange(n)) // LEVELS

    def _keeps_sequence(self) -> bool:
        return self.is_seeded and not now().load["steerSeeded"]

    def _level(self) -> int:
        """Seeding with one number before each die gives five of a kind, here as in life."""
        if self._same_seed is None or self._drawn > MAX_REMEMBERED:
            return draws().level()
        if self._drawn == len(self._same_seed):
            self._same_seed.append(draws().level())
        self._drawn += 1
        return self._same_seed[self._drawn - 1]


class SteeredSystemRandom(SteeredRandom):
    def seed(self, a: Any = None, version: int = 2) -> None:
        """It has no seed."""


_TrueRandom = random.Random
_shared = SteeredRandom()


def steer() -> None:
    for name in random.__all__:
        if hasattr(_shared, name):
            setattr(random, name, getattr(_shared, name))
    vars(random).update(Random=SteeredRandom, SystemRandom=SteeredSystemRandom)
    vars(os).update(urandom=lambda size: bytes(_shared.randrange(256) for _ in range(size)))
    vars(time).update(sleep=_sleep)
    for name in ("time", "monotonic", "perf_counter"):
        vars(time).update({name: _seconds, f"{name}_ns": lambda: int(_seconds() * 1e9)})


def forget_seed() -> None:
    if _shared.is_seeded:
        _shared.seed()
    _shared.gauss_next = None


def _seconds() -> float:
    return EPOCH_SECONDS + draws().clock_ms() / 1000


def _sleep(seconds: float) -> None:
    """A pause for effect takes no time here, but one that outlasts the limit ends the case."""
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    terminal().paused_ms += max(1, seconds * 1000)
    if terminal().paused_ms >= now().load["pauseMs"]:
        raise now().stop("pause")
    draws().clock_ms(seconds * 1000)
