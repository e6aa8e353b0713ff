"""The messages of model/protocol.ts, which says what each key means. Only a type checker reads this file."""

from __future__ import annotations

from types import CodeType
from typing import Any, TypedDict

# A value in the form of model/values.ts.
Value = Any
# Any other piece of a message, such as an expression or a problem.
Json = dict[str, Any]


# A top-level statement: its code, when it runs, the names that it sets or fills, and those that it may touch.
Statement = tuple[CodeType, int, list[str], list[str]]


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


class Packages(TypedDict):
    names: list[str]
    folders: list[str]


class Setting(TypedDict):
    """See ../setting.ts."""

    packages: Packages
    readable: list[str]
    imported: list[str]


class Start(TypedDict):
    """See ../plain.ts."""

    script: str
    isInPackage: bool
    setting: Setting
    steerSeeded: bool
    memoryBytes: int
    pauseMs: int


class Test(TypedDict):
    """Only the examples of a doctest have the last three."""

    framework: str
    owner: list[str]
    name: str
    file: str
    examples: str
    line: int
    module: str


class Tests(TypedDict):
    """See TestsCode in ../tests.ts."""

    tests: dict[str, Test]
    files: dict[str, str]
    sources: dict[str, str]
    resources: dict[str, str]
    modules: dict[str, str]
    sharesState: bool


class Code(TypedDict):
    """See PythonCode in ../code.ts."""

    modules: dict[str, ModuleCode]
    scripts: dict[str, str]
    keepsState: bool
    takeSelf: list[str]
    kinds: dict[str, str]
    attributes: list[str]
    # Only a spec that has tests has this.
    tests: Tests
    setting: Setting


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
