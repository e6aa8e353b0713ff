"""
Runs the part of a module's top level that sets up its definitions. A statement that fails there costs only the cases
that need a name which it would have set. compiler/top_level.py chooses the statements.
"""

from __future__ import annotations

import marshal
from time import process_time
from types import ModuleType

from . import TYPE_CHECKING, watchdog
from .case import NeedsProgram, Stop, now
from .thrown import lacking_name

if TYPE_CHECKING:
    from typing import Any

    from .protocol import Statement

ALWAYS, IN_PROGRAM, IN_DEFINITIONS = range(3)
# The result of a statement that takes longer than this is stored, so that later cases need not work it out again.
SLOW_SECONDS = 0.01

SKIPPED = (
    "{name} is set only by top-level code that reads input or runs the program, "
    "and the grader skips that code when it calls one function."
)
TOO_SLOW = f"The top-level statement that sets {{name}} was stopped after {watchdog.CHORE_MS // 1000} s."


class TopLevel:
    def __init__(self) -> None:
        # By each name that was not set, the exception that prevented it, or else why the grader did not set it.
        self.unset: dict[str, BaseException | str] = {}
        self._stored: dict[str, bytes] = {}
        # An edit or a stand-in may change what a statement gives, so nothing is stored for a batch that has one.
        self.may_store = True

    def run(self, path: str, statements: list[Statement], skipped: list[str], namespace: dict[str, Any]) -> None:
        self.unset.update(dict.fromkeys(skipped, SKIPPED))
        case = now()
        was_loading, case.is_loading = case.is_loading, True
        try:
            for at, statement in enumerate(statements):
                if statement[1] != IN_PROGRAM:
                    self._try(f"{path}:{at}", statement, namespace)
        finally:
            case.is_loading = was_loading

    def cause_of(self, error: BaseException) -> tuple[BaseException, str | None]:
        """The exception that lies behind one about a missing name, and why the grader may be to blame for it."""
        name = lacking_name(error)
        cause = self.unset.get(name) or self.unset.get("*") if name else None
        if isinstance(cause, str):
            return error, cause.format(name=name)
        return cause or error, None

    def _try(self, place: str, statement: Statement, namespace: dict[str, Any]) -> None:
        code, _, changes, touches = statement
        cause: BaseException | str
        if watchdog.has_overrun(place):
            cause = TOO_SLOW
        elif self.may_store and place in self._stored:
            namespace.update(marshal.loads(self._stored[place]))
            return
        else:
            case, start = now(), process_time()
            drawn = case.draws.total if case.draws else 0
            try:
                with watchdog.Chore(place):
                    exec(code, namespace)
            except (Stop, MemoryError):
                raise
            except BaseException as error:
                # A function is called without the command line that the program would have.
                needs_program = isinstance(error, (NeedsProgram, SystemExit)) or "argv" in code.co_names
                original, reason = self.cause_of(error)
                cause = SKIPPED if needs_program else reason or original
            else:
                is_slow = process_time() - start > SLOW_SECONDS
                if is_slow and self.may_store and drawn == (case.draws.total if case.draws else 0):
                    self._store(place, {*changes, *touches}, set(changes), namespace)
                return
        for name in changes:
            # A table that was left half filled would give wrong answers, and hide the crash that is their cause.
            if cause is not SKIPPED and not isinstance(namespace.get(name), ModuleType):
                namespace.pop(name, None)
            self.unset[name] = cause

    def _store(self, place: str, names: set[str], changes: set[str], namespace: dict[str, Any]) -> None:
        """Only plain data can be stored. Any other result is worked out each time."""
        values = {
            name: namespace[name]
            for name in names & set(namespace)
            if name in changes or not (isinstance(namespace[name], ModuleType) or callable(namespace[name]))
        }
        try:
            if values and "*" not in changes:
                self._stored[place] = marshal.dumps(values)
        except ValueError:
            return
