"""Lets a test import the student's modules in any of Python's ways, and get their instrumented code."""

from __future__ import annotations

import builtins
import sys
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, NoReturn

from .modules import HOST, Modules
from .protocol import Tests


class LackingName(BaseException):
    """A test has used a name that the student's module lacks. `assertRaises(Exception)` must not catch this."""


class Lacking:
    """Stands for such a name in a test file's import, so that the tests which do not use it can still run."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _fail(self, *_: object, **__: object) -> NoReturn:
        raise LackingName(self._name)

    __call__ = __eq__ = __ne__ = __bool__ = __iter__ = __len__ = __getitem__ = __mro_entries__ = _fail

    def __hash__(self) -> int:
        return 0

    def __getattr__(self, member: str) -> NoReturn:
        # A framework looks for its own marks on everything in a test file.
        if member.startswith(("_", "pytest")):
            raise AttributeError(member)
        self._fail()


class TestedModules:
    """
    A finder and a loader for `sys.meta_path`. An import at the top of a test file gets a module's definitions, as a
    call of one function does. An import or a reload inside a test runs the whole file, since that is how a script is
    tested.
    """

    def __init__(self, modules: Modules, tests: Tests) -> None:
        self._modules = modules
        self._paths = tests["modules"]
        self._sources = tests["sources"]
        self._served: set[str] = set()
        self._ready: ModuleType | None = None
        self._import = builtins.__import__
        self.is_collecting = True
        # The names that stand for what the student's modules lack.
        self.lacking: set[str] = set()
        sys.meta_path.insert(0, self)
        vars(builtins).update(__import__=self._import_for_test)

    def remove(self) -> None:
        sys.meta_path.remove(self)
        vars(builtins).update(__import__=self._import)
        for name in self._served:
            sys.modules.pop(name, None)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._paths:
            return None
        is_package = any(other.startswith(name + ".") for other in self._paths)
        return ModuleSpec(name, self, origin=self._paths[name], is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        path = self._paths[spec.name]
        is_new = spec.name not in self._served
        self._served.add(spec.name)
        if not self._modules.has(path) or (is_new and (self.is_collecting or path in self._modules.loaded)):
            self._ready = self._modules.load(path)
            return self._ready
        return None

    def exec_module(self, module: Any) -> None:
        if module is self._ready:
            self._ready = None
            return
        path = self._paths[module.__spec__.name]
        self._modules.loaded[path] = module
        self._modules.execute(path, vars(module), whole=True)

    def get_source(self, name: str) -> str:
        return self._sources.get(name.replace(".", "/") + ".py", "")

    def get_code(self, name: str) -> CodeType:
        """For `runpy.run_module`."""
        return compile(self.get_source(name), self._paths[name], "exec", dont_inherit=True)

    def _import_for_test(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if not fromlist or level or name not in self._paths or HOST in (globals or ()):
            return self._import(name, globals, locals, fromlist, level)
        # A test that takes names from a module is after its definitions, wherever the import stands.
        was_collecting, self.is_collecting = self.is_collecting, True
        try:
            module = self._import(name, globals, locals, fromlist, level)
        finally:
            self.is_collecting = was_collecting
        absent = [member for member in fromlist if member != "*" and not hasattr(module, member)]
        if absent and not was_collecting:
            raise LackingName(absent[0])
        self.lacking.update(absent)
        return (
            SimpleNamespace(**{**vars(module), **{member: Lacking(member) for member in absent}}) if absent else module
        )
