"""Describes a module's classes and functions by the student's own names, as DeclaredClass in ../compiler.ts."""

from __future__ import annotations

import ast
import builtins
from typing import Any

from .implied import WITHOUT_OPERAND, decorators_of, implied_methods, is_record
from .instrument import function_named_by
from .sketch import sketch_block
from .uses import FUNCTIONS, bound_name, chain_of, is_docstring, is_main_guard, squashed

Json = dict[str, Any]

ANY_ARGUMENTS = [{"name": "...args", "optional": True}]


class Outliner:
    def __init__(self, text: str, required: set[str], borrowed: set[str]) -> None:
        self._borrowed = borrowed
        self._lines = text.split("\n")
        self._required = required

    def classes_in(self, body: list[ast.stmt], lifted: list[ast.stmt]) -> list[Json]:
        """The functions that stand in no class come first, as a class without a name."""
        statements = _flattened(body) + [node for node in lifted if isinstance(node, (*FUNCTIONS, ast.ClassDef))]
        loose = {
            "name": "",
            "line": 1,
            "parents": [],
            "fields": _fields(statements),
            "methods": self._methods(statements),
        }
        # Of two definitions with one name, the later counts.
        classes = {node.name: self._class(node) for node in statements if isinstance(node, ast.ClassDef)}
        return [loose, *classes.values()]

    def _class(self, node: ast.ClassDef) -> Json:
        parents = [chain_of(base)[-1] for base in node.bases]
        methods, fields = self._methods(node.body), _fields(node.body)
        methods += _unwritten_methods(node, {method["name"] for method in methods})
        if is_record(node):
            fields = [{**field, "isStatic": False} for field in fields]
        for method in node.body:
            if isinstance(method, FUNCTIONS) and method.args.args:
                fields += _fields_set_in(method, method.args.args[0].arg)
        first_of_each = {field["name"]: field for field in reversed(fields)}
        described = {"fields": list(first_of_each.values())[::-1], "methods": methods}
        return {"name": node.name, "line": node.lineno, "parents": parents, **described}

    def _methods(self, statements: list[ast.stmt]) -> list[Json]:
        methods: dict[str, Json] = {}
        for node in statements:
            name = function_named_by(node)
            if isinstance(node, FUNCTIONS):
                if not {"setter", "deleter"} & set(decorators_of(node)):
                    returns = node.returns and ast.unparse(node.returns)
                    described = {"decorators": decorators_of(node), "annotation": returns}
                    methods[node.name] = {**self._method(node.name, node, node.args, node.body), **described}
            elif isinstance(node, ast.ImportFrom):
                for taken in sorted(set(map(bound_name, node.names)) - self._borrowed):
                    if squashed(taken) in self._required and taken[0].islower():
                        methods[taken] = {**self._method(taken, node, None, [node]), "body": ["name", taken]}
            elif name and isinstance(node, ast.Assign):
                value = node.value
                if isinstance(value, ast.Call) and chain_of(value.func) == ["property"]:
                    getter = {"parameters": [{"name": "self"}], "decorators": ["property"]}
                    methods[name] = {**self._method(name, node, None, [node]), **getter}
                elif isinstance(value, ast.Lambda):
                    methods[name] = self._method(name, node, value.args, [ast.Return(value.body)])
                elif isinstance(value, ast.Name) and value.id in methods:
                    methods[name] = {**methods[value.id], "name": name}
                elif squashed(name) in self._required and name not in methods and _may_be_function(value):
                    methods[name] = {**self._method(name, node, None, [node]), "decorators": ["staticmethod"]}
        return list(methods.values())

    def _method(self, name: str, node: ast.stmt, arguments: ast.arguments | None, body: list[ast.stmt]) -> Json:
        end = node.end_lineno or node.lineno
        lines = {at for at in range(node.lineno, end + 1) if self._lines[at - 1].strip()[:1] not in ("", "#")}
        if is_docstring(body[0]):
            lines -= set(range(max(body[0].lineno, node.lineno + 1), (body[0].end_lineno or 0) + 1))
        return {
            "name": name,
            "line": node.lineno,
            "endLine": end,
            "codeLines": len(lines),
            "parameters": _parameters(arguments) if arguments else ANY_ARGUMENTS,
            "decorators": [],
            "returnsValue": any(map(_returns_value, body)),
            "body": sketch_block(body),
        }


def _flattened(body: list[ast.stmt]) -> list[ast.stmt]:
    """With the definitions that stand under an `if` or a `try`."""
    statements = []
    for node in body:
        if isinstance(node, (ast.If, ast.Try)) and not is_main_guard(node):
            statements += _flattened(node.body + node.orelse)
        else:
            statements.append(node)
    return statements


def _may_be_function(value: ast.expr) -> bool:
    """As `multiply_by(3)` and `math.sqrt` may be. A variable that only has a method's name is not one."""
    return not isinstance(value, ast.Call) or chain_of(value.func)[-1] not in dir(builtins)


def _returns_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None
    blocks = [getattr(node, field, []) for field in ("body", "orelse", "handlers", "finalbody", "cases")]
    return not isinstance(node, FUNCTIONS) and any(_returns_value(inner) for block in blocks for inner in block)


def _parameters(arguments: ast.arguments) -> list[Json]:
    positional = [*arguments.posonlyargs, *arguments.args]
    first_optional = len(positional) - len(arguments.defaults)
    parameters = [_parameter(part.arg, part.annotation, at >= first_optional) for at, part in enumerate(positional)]
    return parameters + (ANY_ARGUMENTS if arguments.vararg else [])


def _parameter(name: str, annotation: ast.expr | None, is_optional: bool) -> Json:
    return {"name": name, "annotation": annotation and ast.unparse(annotation), "optional": is_optional}


def _unwritten_methods(node: ast.ClassDef, written: set[str]) -> list[Json]:
    takes: dict[str, list[Json]] = {
        name: [] if name in WITHOUT_OPERAND else [{"name": "other"}] for name in implied_methods(node, written)
    }
    if is_record(node) and "__init__" not in written:
        takes["__init__"] = [
            _parameter(ast.unparse(part.target), part.annotation, part.value is not None)
            for part in node.body
            if isinstance(part, ast.AnnAssign)
        ]
    place = {"line": node.lineno, "endLine": node.lineno, "codeLines": 0, "decorators": []}
    return [
        {
            "name": name,
            "parameters": [{"name": "self"}, *parameters],
            "returnsValue": name != "__init__",
            # The sketch names something, since a body that does not is taken for a stub.
            "body": ["block", "", ["name", "self"]],
            **place,
        }
        for name, parameters in takes.items()
    ]


def _fields(statements: list[ast.stmt]) -> list[Json]:
    return [
        {"name": target.id, "line": node.lineno, "isStatic": True}
        for node in statements
        for target in (node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)])
        if isinstance(target, ast.Name) and not target.id.endswith("__")
    ]


def _fields_set_in(method: ast.AST, receiver: str) -> list[Json]:
    return [
        {"name": node.attr, "line": node.lineno, "isStatic": receiver == "cls"}
        for node in ast.walk(method)
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and chain_of(node) == [receiver, node.attr]
    ]
