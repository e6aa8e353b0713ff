"""Runs the submission's modules, and leads their imports to one another. They are never on disk."""

from __future__ import annotations

import binascii
import builtins
import marshal
import os
import sys
from types import ModuleType

from . import TYPE_CHECKING, case, folder, interpreter, meter, steered, watchdog
from .top_level import IN_DEFINITIONS, TopLevel

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from .protocol import ModuleCode, Statement
    from .submission import Submission


# The global by which compiled code reaches its Host. compiler/instrument.py has the other end.
HOST = "__rollgrade__"
GIVEN = "/given/"

_import = builtins.__import__


class Host:
    """What the instrumented code of one module calls."""

    def __init__(self, modules: Modules, path: str) -> None:
        self.modules = modules
        self.path = path
        self._keys = modules.submission.keys_in(path + "#")
        self.meter = meter

    def define(self, name: str, function: Any) -> Any:
        if name in self._keys and callable(function):
            return self.modules.submission.stand_ins.wrap(self._keys[name], function)
        return function

    def adopt(self, declared: Any) -> None:
        self.modules.submission.adopt(self.path, declared)

    def raise_if_stopped(self) -> None:
        """Comes first in a handler that catches everything, so that it cannot keep a stopped case going."""
        case.now()


class Modules:
    def __init__(self, submission: Submission, code: dict[str, ModuleCode]) -> None:
        self.submission = submission
        self._code = code
        self._compiled: dict[str, tuple[list[Statement], list[str]]] = {}
        self.top_level = TopLevel()
        # By path. One that ends in a slash is a folder without an __init__.py.
        self.loaded: dict[str, ModuleType] = {}
        self._registered: list[str] = []
        # The file that has been run as a program, if one has.
        self.program: str | None = None

    def forget(self) -> None:
        for name in self._registered:
            sys.modules.pop(name, None)
        self._registered.clear()
        self.loaded.clear()
        self.top_level.unset.clear()
        self.program = None

    def run_program(self, path: str) -> None:
        self.program = path
        try:
            self._run(path, "__main__")
        finally:
            if case.latest and not case.latest.stopped:
                interpreter.finish()

    def has(self, path: str) -> bool:
        return path in self._code

    def load(self, path: str) -> ModuleType:
        if path in self.loaded:
            return self.loaded[path]
        if not self.has(path):
            return self.loaded.setdefault(path, ModuleType(path))
        was_importing, steered.is_importing = steered.is_importing, True
        try:
            return self._run(path, self._code[path]["name"])
        except BaseException:
            del self.loaded[path]
            raise
        finally:
            steered.is_importing = was_importing

    def resolve(self, importer: str, name: str, members: Sequence[str], level: int) -> ModuleType | None:
        """What an import statement gives, if it names one of the submission's files."""
        targets, dots = self._code[importer]["imports"], "." * level
        if dots + name not in targets:
            return None
        parts = name.split(".")
        chain = [self.load(targets[dots + ".".join(parts[: at + 1])]) for at in range(len(parts))]
        for parent, part, child in zip(chain, parts[1:], chain[1:]):
            setattr(parent, part, child)
        for member in members:
            inner = targets.get(f"{dots}{name}.{member}" if name else dots + member)
            if inner and not hasattr(chain[-1], member):
                setattr(chain[-1], member, self.load(inner))
        return chain[-1] if members else chain[0]

    def execute(self, path: str, namespace: dict[str, Any], whole: bool) -> None:
        """Runs a file's top level: all of it, or only what its definitions need."""
        if path not in self._compiled:
            self._compiled[path] = marshal.loads(binascii.a2b_base64(self._code[path]["marshalled"]))
        statements, skipped = self._compiled[path]
        namespace[HOST] = Host(self, path)
        namespace["__file__"] = folder.PATH + os.sep + path.rpartition("/")[2]
        if not whole:
            self.top_level.run(path, statements, skipped, namespace)
            return
        for code, when, _, _ in statements:
            if when != IN_DEFINITIONS:
                exec(code, namespace)

    def _run(self, path: str, name: str) -> ModuleType:
        module = self.loaded[path] = ModuleType(name)
        # Dataclasses, pickle and doctest look a module up by its name.
        if name == "__main__" or name not in sys.modules:
            sys.modules[name] = module
            self._registered.append(name)
        # A given tester is not to show what the student's leftover test calls print.
        whole = self.program is not None and (path == self.program or not self.program.startswith(GIVEN))
        self.execute(path, vars(module), whole)
        return module


def redirect_imports() -> None:
    vars(builtins).update(__import__=_import_for_student)


def _import_for_student(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    host: Host | None = globals.get(HOST) if globals else None
    own = host.modules.resolve(host.path, name, fromlist or (), level) if host else None
    if own or not host or name in sys.modules:
        return own or _import(name, globals, locals, fromlist or (), level)
    return import_library(name, fromlist or (), globals, level)


def import_library(name: str, members: Sequence[str] = (), importer: Any = None, level: int = 0) -> ModuleType:
    """A library is imported once in a runner's life. The case that happens to be first pays no time or draws for it."""
    if watchdog.has_overrun(name):
        raise case.now().stop("time")
    now = case.now()
    kept, now.draws = now.draws, None
    try:
        with watchdog.Chore(name):
            module = _import(name, importer, None, members, level)
            if name.partition(".")[0] == "numpy":
                # numpy would import this on first use, and seed it from the system.
                _import("numpy.random")
                interpreter.seed_numpy()
        return module
    finally:
        now.draws = kept
