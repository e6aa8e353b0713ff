"""Finds the spec's methods and fields in the student's modules, and calls them."""

from __future__ import annotations

import sys

from . import TYPE_CHECKING, folder, interpreter, watchdog
from .arguments import ArgumentMaker
from .case import Missing, now
from .encode import encode, is_enum
from .modules import GIVEN, HOST, Modules
from .operators import OPERATORS
from .stand_ins import StandIns
from .thrown import describe_error

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .protocol import Binding, Json, Load, Observers
    from .unit_tests import UnitTests


class Submission:
    """An owner, in a binding, is a file's path, then `#` and the name of a class, or nothing for loose functions."""

    def __init__(self, load: Load) -> None:
        self.load = load
        self._enums: dict[str, Any] = {}
        self.maker = ArgumentMaker(load["code"]["kinds"], self._enums)
        self.stand_ins = StandIns(load["bindings"], self.maker)
        self.modules = Modules(self, load["code"]["modules"])
        self._owners: dict[str, Any] = {}
        self._observers: dict[type, Observers] = {}
        # By owner and name, the methods that a stand-in can take the place of.
        self._keys: dict[str, dict[str, list[str]]] = {}
        for key, binding in load["bindings"].items():
            if binding["name"] != "new" and not binding["isProgram"] and not binding["owner"].startswith(GIVEN):
                self._keys.setdefault(binding["owner"], {}).setdefault(binding["name"], []).append(key)
        # The next case may go on with the modules as they are.
        self.is_reusable = False
        self._unit_tests: UnitTests | None = None

    def unit_tests(self) -> UnitTests:
        """The frameworks are slow to import, and most specs have no use for them."""
        if self._unit_tests is None:
            with watchdog.Chore("frameworks"):
                from .unit_tests import UnitTests

            self._unit_tests = UnitTests(self)
        return self._unit_tests

    def close_tests(self) -> None:
        if self._unit_tests:
            self._unit_tests.close()
            self._unit_tests, self.is_reusable, folder.was_used = None, False, True

    def start_afresh(self) -> None:
        if self.load["code"]["keepsState"] or self.modules.program:
            self.forget_modules()
        interpreter.reset()

    def forget_modules(self) -> None:
        """Each is run again when it is next needed."""
        self.modules.forget()
        self._owners.clear()
        self._observers.clear()
        self._enums.clear()

    def keys_in(self, owner: str) -> dict[str, list[str]]:
        return self._keys.get(owner, {})

    def adopt(self, path: str, declared: Any) -> None:
        if not isinstance(declared, type):
            return
        owner = f"{path}#{declared.__name__}"
        self._owners[owner] = declared
        if is_enum(declared):
            self._enums[declared.__name__] = declared
        if owner in self.load["observers"]:
            self._observers[declared] = self.load["observers"][owner]
        for name, keys in self.keys_in(owner).items():
            if name in vars(declared):
                setattr(declared, name, self._wrap_member(keys, vars(declared)[name]))

    def _wrap_member(self, keys: list[str], member: Any) -> Any:
        wrap = self.stand_ins.wrap
        if isinstance(member, staticmethod):
            return staticmethod(wrap(keys, member.__func__))
        if isinstance(member, classmethod):
            return classmethod(wrap(keys, member.__func__, 1))
        if isinstance(member, property) and member.fget:
            return member.getter(wrap(keys, member.fget, 1))
        return wrap(keys, member, int(self._takes_self(keys[0]))) if callable(member) else member

    def _takes_self(self, key: str) -> bool:
        return key in self.load["code"]["takeSelf"]

    def binding(self, key: str) -> Binding:
        if key not in self.load["bindings"]:
            raise Missing(key)
        return self.load["bindings"][key]

    def owner(self, name: str) -> Any:
        """The class, or the module. Its file is imported if need be, so that one which fails spoils no other."""
        if name in self._owners or not name:
            return self._owners.get(name)
        path, _, class_name = name.rpartition("#")
        case = now()
        shown = case.terminal.screen if case.terminal else ""
        module = self.modules.load(path)
        # What a module prints on loading belongs to the program, and not to whichever method is called.
        if case.terminal:
            case.terminal.screen = shown
        if class_name and name not in self._owners:
            raise NameError(f"name {class_name!r} is not defined")
        return self._owners.setdefault(name, module)

    def observers_of(self, value: object) -> Observers | None:
        """Those of the nearest class of the spec that the value is of."""
        return next((self._observers[kind] for kind in type(value).__mro__ if kind in self._observers), None)

    def declares(self, value: object) -> bool:
        return hasattr(sys.modules.get(type(value).__module__), HOST)

    def run_program(self, key: str, words: list[Any]) -> None:
        script = self.load["code"]["scripts"].get(key)
        sys.argv = [self.binding(key)["owner"].rpartition("#")[0].rpartition("/")[2], *words]
        if script:
            self.forget_modules()
            self.modules.run_program(script)
        else:
            self.call(key, self.owner(self.binding(key)["owner"]), [words][: len(self.binding(key)["order"])])

    def construct(self, key: str, args: list[object], contents: object = None) -> object:
        """
        Makes an object and remembers how. `contents` is a copy of the argument for a stand-in to store, since the
        constructor may spoil its own.
        """
        kind = self.owner(self.binding(key)["owner"])
        origin = {"made": key, "args": [encode(arg) for arg in args]}
        field: str = self.stand_ins.wanted.get(key, {}).get("field", "")
        self.stand_ins.enter(key)
        try:
            made = kind(*args)
        except Exception:
            if not field:
                raise
            made = _plain_object(kind)
        if field:
            object.__setattr__(made, self.field_name(made, field) or self.load["fields"].get(field, field), contents)
            now().add("corrected", key)
        now().origins[id(made)] = made, origin
        return made

    def construct_each(self, key: str, elements: list[object]) -> list[object]:
        if self.stand_ins.keeps_origins:
            return [self.construct(key, [element]) for element in elements]
        self.stand_ins.enter(key)
        return list(map(self.owner(self.binding(key)["owner"]), elements))

    def call(self, key: str, receiver: object, args: Sequence[object]) -> Any:
        """The receiver is an object, or else the method's owner."""
        binding = self.load["bindings"][key]
        name = binding["name"]
        if not binding["isStatic"]:
            if name in OPERATORS:
                return OPERATORS[name](receiver, *args)
            if key in self.load["code"]["attributes"] or isinstance(getattr(type(receiver), name, None), property):
                return getattr(receiver, name)
        elif isinstance(receiver, type) and self._takes_self(key):
            # A method that should have been static is called on a new object.
            receiver = receiver()
        return getattr(receiver, name)(*args)

    def problem_of(self, error: BaseException) -> Json:
        """A Problem without its step."""
        cause, waits = self.modules.top_level.cause_of(error)
        problem = describe_error(cause, self.declares(cause), now().frames_of(cause))
        return {**problem, "waits": waits} if waits else problem

    def field_name(self, holder: object, name: str) -> str | None:
        """The attribute that is the spec's field, however it is spelt or hidden."""
        wanted = name.replace("_", "").lower()
        alike = (own for own in dir(holder) if own.rpartition("__")[2].replace("_", "").lower() == wanted)
        return next((own for own in (self.load["fields"].get(name, name), *alike) if hasattr(holder, own)), None)


def _plain_object(kind: Any) -> object:
    try:
        return kind()
    except Exception:
        return kind.__new__(kind)
