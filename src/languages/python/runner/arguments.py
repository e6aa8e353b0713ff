"""Makes the values of model/values.ts into what the student's code expects."""

from __future__ import annotations

from . import TYPE_CHECKING
from .arrays import MAKERS, from_plain

if TYPE_CHECKING:
    from typing import Any, Callable

    from .protocol import Value, ValueType


ANY: ValueType = {"name": "Object", "args": []}
KINDS = {
    int: "whole",
    float: "real",
    bool: "boolean",
    str: "text",
    list: "list",
    set: "set",
    dict: "map",
    tuple: "tuple",
}
# JSON gives values of these types just as Python wants them.
AS_IN_JSON = ("int", "Integer", "boolean", "Boolean", "String", "char", "Character")


class ArgumentMaker:
    def __init__(self, kinds: dict[str, str], enums: dict[str, Any]) -> None:
        self._kinds = kinds
        self._enums = enums

    def kind_of(self, declared: ValueType) -> str | None:
        return self._kinds.get(declared["name"])

    def for_type(self, declared: ValueType) -> Callable[[Value], object]:
        """`make` for one type, with a short cut for flat lists, which most cases are made of."""
        if (
            self.kind_of(declared) == "list"
            and inside(declared)["name"] in AS_IN_JSON
            and declared["name"] not in MAKERS
        ):
            return lambda value: value.copy() if type(value) is list else self.make(value, declared)
        return lambda value: self.make(value, declared)

    def make(self, value: Value, declared: ValueType) -> object:
        if declared["name"] in MAKERS and type(value) in (list, dict):
            return from_plain(self.make(value, {**declared, "name": "Object"}), declared["name"])
        if type(value) is int:
            return float(value) if self.kind_of(declared) == "real" else value
        if type(value) is list:
            held = inside(declared)
            unchanged = str if self.kind_of(held) == "real" else int
            return [element if type(element) is unchanged else self.make(element, held) for element in value]
        if type(value) is not dict:
            return value
        if "int" in value:
            return self.make(int(value["int"]), declared)
        if "real" in value:
            return float(value["real"])
        if "tuple" in value:
            return tuple(self.make(part, inside(declared, at)) for at, part in enumerate(value["tuple"]))
        if "set" in value:
            return {hashable(self.make(element, inside(declared))) for element in value["set"]}
        if "map" in value:
            keys, held = inside(declared), inside(declared, 1)
            return {hashable(self.make(key, keys)): self.make(part, held) for key, part in value["map"]}
        if "enum" in value:
            return getattr(self._enums.get(declared["name"]), value["enum"], value["enum"])
        return None

    def likeness(self, args: list[object], types: list[ValueType]) -> int:
        """How many of the arguments are of the declared kinds. It tells overloads of one length apart."""
        return sum(KINDS.get(type(arg), "named") == self.kind_of(declared) for arg, declared in zip(args, types))

    def overwrite(self, argument: object, contents: Value, declared: ValueType) -> None:
        """Makes a collection hold what a stand-in says."""
        made: Any = self.make(contents, declared)
        if isinstance(argument, list) and isinstance(made, list):
            argument[:] = made
        elif isinstance(argument, (set, dict)) and isinstance(made, (set, dict)):
            argument.clear()
            argument.update(made)


def inside(declared: ValueType, at: int = 0) -> ValueType:
    return declared["args"][at] if at < len(declared["args"]) else ANY


def hashable(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return tuple(map(hashable, value))
    return frozenset(value) if isinstance(value, set) else value
