"""Runs the submission's modules, and leads their imports to one another. They are never on disk."""

from __future__ import annotations

import binascii
import builtins
import marshal
import os
import sys
from types import CodeType, ModuleType

from . import TYPE_CHECKING, case, folder, meter, steered

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from .protocol import ModuleCode
    from .submission import Submission


# The global by which compiled code reaches its Host. compiler/instrument.py has the other end.
HOST = "__rollgrade__"
GIVEN = "/given/"

_import = builtins.__import__


class Host:
    """What the instrumented code of one module calls."""

    def __init__(self, modules: Modules, path: str, whole: bool) -> None:
        self.modules = modules
        self.path = path
        # Whether the statements that make up its program are to run, and not only its definitions.
        self.whole = whole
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
        self._compiled: dict[str, CodeType] = {}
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
        self.program = None

    def run_program(self, path: str) -> None:
        self.program = path
        self._run(path, "__main__")

    def load(self, path: str) -> ModuleType:
        if path in self.loaded:
            return self.loaded[path]
        if path not in self._code:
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

    def _run(self, path: str, name: str) -> ModuleType:
        if path not in self._compiled:
            self._compiled[path] = marshal.loads(binascii.a2b_base64(self._code[path]["marshalled"]))
        module = self.loaded[path] = ModuleType(name)
        # A given tester is not to show what the student's leftover test calls print.
        whole = self.program is not None and (path == self.program or not self.program.startswith(GIVEN))
        namespace = vars(module)
        namespace[HOST] = Host(self, path, whole)
        namespace["__file__"] = folder.PATH + os.sep + path.rpartition("/")[2]
        # Dataclasses, pickle and doctest look a module up by its name.
        if name == "__main__" or name not in sys.modules:
            sys.modules[name] = module
            self._registered.append(name)
        exec(self._compiled[path], namespace)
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
    return own or _import(name, globals, locals, fromlist or (), level)
