"""What a program that holds many edits calls. See Meter in model/protocol.ts."""

from __future__ import annotations

from . import TYPE_CHECKING, case

if TYPE_CHECKING:
    from .protocol import Json

variant = 0
_sites: set[int] = set()
_max_passes = _passes = _most_passes = 0
_counted: case.Case | None = None


def begin(meter: Json | None) -> None:
    global variant, _max_passes, _most_passes
    variant, _max_passes = (meter["variant"], meter["maxPasses"]) if meter else (0, 0)
    _most_passes = 0
    _sites.clear()


def pass_site(site: int) -> None:
    global _counted, _passes, _most_passes
    now = case.now()
    _passes = _passes + 1 if now is _counted else 1
    _counted = now
    _sites.add(site)
    if _passes > _most_passes:
        _most_passes = _passes
        if _passes > _max_passes:
            raise now.stop("time")


def reading() -> Json:
    return {"sites": sorted(_sites), "passes": _most_passes}
