"""The messages of model/protocol.ts, which says what each key means. Only a type checker reads this file."""

from __future__ import annotations

from typing import Any, TypedDict

# A value in the form of model/values.ts.
Value = Any
# Any other piece of a message, such as an expression or a problem.
Json = dict[str, Any]


class ValueType(TypedDict):
    name: str
    args: list[ValueType]


class Binding(TypedDict):
    owner: str
    name: str
    order: list[int]
    takes: list[ValueType]
    returns: ValueType
    isStatic: bool
    isVoid: bool
    isProgram: bool


class ModuleCode(TypedDict):
    name: str
    marshalled: str
    imports: dict[str, str]


class Code(TypedDict):
    """See PythonCode in ../code.ts."""

    modules: dict[str, ModuleCode]
    scripts: dict[str, str]
    keepsState: bool
    takeSelf: list[str]
    kinds: dict[str, str]


class Observers(TypedDict):
    name: str
    methods: dict[str, str]


class Load(TypedDict):
    bindings: dict[str, Binding]
    observers: dict[str, Observers]
    fields: dict[str, str]
    code: Code
    steerSeeded: bool
    outputBytes: int
    memoryBytes: int
    pauseMs: int
