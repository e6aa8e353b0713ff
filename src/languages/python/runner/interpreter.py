"""Makes this process look, to each new program, as a Python that has just been started."""

from __future__ import annotations

import builtins
import os
import sys

from . import TYPE_CHECKING, steered, terminal
from .case import now

if TYPE_CHECKING:
    from typing import Any

USUAL_DEPTH = 1000
# Python 3.9 and 3.10 use the machine's stack for each call, and crash when it is full.
MAX_FRAMES = 20_000
RUNNER_FRAMES = 50

_set_frame_limit = sys.setrecursionlimit


def set_up() -> None:
    # The site module would add these, but it is not run.
    vars(builtins).update(exit=_quit, quit=_quit)
    vars(builtins).update(print=terminal.quick_print)
    vars(os).update(_exit=sys.exit)
    vars(sys).update(setrecursionlimit=_set_depth)
    if hasattr(sys, "set_int_max_str_digits"):
        # Older versions have no such limit, and a mark must not depend on the version.
        sys.set_int_max_str_digits(0)


def reset() -> None:
    """Undoes what programs commonly leave in the library's modules, which are too slow to import again."""
    terminal.connect_streams()
    steered.forget_seed()
    _set_depth(USUAL_DEPTH)
    sys.argv = ["program.py"]
    logging: Any = sys.modules.get("logging")
    if hasattr(logging, "root"):
        logging.root.handlers.clear()
        logging.root.setLevel(logging.WARNING)
        logging.root.manager.loggerDict.clear()
    if atexit := sys.modules.get("atexit"):
        atexit._clear()
    seed_numpy()
    decimal: Any = sys.modules.get("decimal")
    if hasattr(decimal, "DefaultContext"):
        decimal.setcontext(decimal.DefaultContext)


def seed_numpy() -> None:
    """The generator that numpy shares is not steered, but it gives a case the same numbers in every run."""
    if hasattr(module := sys.modules.get("numpy.random"), "seed"):
        module.seed(now().setup.get("seed", 0) % 2**32)  # type: ignore[union-attr]


def finish() -> None:
    """Does what Python does when a program ends."""
    if atexit := sys.modules.get("atexit"):
        atexit._run_exitfuncs()
    if hasattr(sys.stdout, "flush") and not getattr(sys.stdout, "closed", False):
        sys.stdout.flush()


def _set_depth(depth: int) -> None:
    """Each call of one of the spec's methods takes two frames, since a wrapper stands in front of it."""
    _set_frame_limit(min(2 * depth + RUNNER_FRAMES, MAX_FRAMES))


def _quit(code: Any = None) -> None:
    raise SystemExit(code)
