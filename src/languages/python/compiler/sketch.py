"""Reduces code to the form that source rules are written against: Code, in syntax/outline.ts."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

from .uses import COMPREHENSIONS, children_of, is_docstring

Code = list[Any]

NOTHING: Code = ["block", ""]
SIGNS: dict[type, str] = {ast.Add: "+", ast.Sub: "-"}
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def sketch_block(statements: Sequence[ast.stmt]) -> Code:
    """Python declares nothing, so the first assignment to a name counts as its declaration."""
    return NOTHING if all(map(_is_placeholder, statements)) else _Sketcher().block(statements)


def _is_placeholder(statement: ast.stmt) -> bool:
    """Whether it is what a template holds in place of a body."""
    if isinstance(statement, ast.Raise):
        raised = statement.exc.func if isinstance(statement.exc, ast.Call) else statement.exc
        return isinstance(raised, ast.Name) and raised.id.startswith("NotImplemented")
    if isinstance(statement, ast.Return):
        return statement.value is None or repr(getattr(statement.value, "value", "")) in ("None", "True", "False")
    return isinstance(statement, ast.Pass) or is_docstring(statement)


class _Sketcher:
    def __init__(self) -> None:
        self._declared: set[str] = set()

    def block(self, statements: Sequence[ast.stmt]) -> Code:
        return ["block", "", *[self.sketch(statement) for statement in statements if not is_docstring(statement)]]

    def sketch(self, node: ast.AST | None) -> Code:
        if node is None:
            return NOTHING
        if isinstance(node, ast.Name):
            return ["name", node.id]
        if isinstance(node, ast.Constant):
            kind = "text" if isinstance(node.value, str) else "number" if type(node.value) is int else "name"
            return [kind, str(node.value)]
        code = self._statement(node) if isinstance(node, ast.stmt) else self._expression(node)
        if code:
            return code
        parts = [self.sketch(child) for child in children_of(node)]
        return parts[0] if len(parts) == 1 else ["block", "", *parts]

    def _statement(self, node: ast.stmt) -> Code | None:
        sketch = self.sketch
        if isinstance(node, ast.For):
            return ["loop", "", *self._head(node.target, node.iter), self.block(node.body + node.orelse)]
        if isinstance(node, ast.While):
            return ["loop", "", NOTHING, sketch(node.test), NOTHING, self.block(node.body + node.orelse)]
        if isinstance(node, ast.If):
            return ["if", "", sketch(node.test), self.block(node.body), self.block(node.orelse)]
        if isinstance(node, ast.Assign):
            return self._assign(node.targets[0], node.value)
        if isinstance(node, ast.AnnAssign):
            return self._assign(node.target, node.value)
        if isinstance(node, ast.AugAssign):
            return ["assign", SIGNS.get(type(node.op), "+"), sketch(node.target), sketch(node.value)]
        return ["break", ""] if isinstance(node, ast.Break) else None

    def _expression(self, node: ast.AST) -> Code | None:
        sketch = self.sketch
        if isinstance(node, ast.Call):
            return self._call(node)
        if isinstance(node, ast.Subscript):
            return ["element", "", sketch(node.value), sketch(node.slice)]
        if isinstance(node, ast.Attribute):
            return ["name", node.attr, sketch(node.value)]
        if isinstance(node, ast.BinOp):
            return ["operator", SIGNS.get(type(node.op), "other"), sketch(node.left), sketch(node.right)]
        if isinstance(node, ast.Compare):
            sign = "compare" if isinstance(node.ops[0], ORDERINGS) else "other"
            return ["operator", sign, sketch(node.left), *map(sketch, node.comparators)]
        if isinstance(node, ast.IfExp):
            return ["if", "", sketch(node.test), sketch(node.body), sketch(node.orelse)]
        if isinstance(node, ast.List):
            return ["array", "", *map(sketch, node.elts)]
        if isinstance(node, COMPREHENSIONS):
            head, *rest = node.generators
            parts = [*head.ifs, *rest, *(child for child in children_of(node) if isinstance(child, ast.expr))]
            return ["loop", "", *self._head(head.target, head.iter), ["block", "", *map(sketch, parts)]]
        return None

    def _call(self, node: ast.Call) -> Code:
        called, arguments = node.func, [*map(self.sketch, node.args)]
        if node.keywords:
            arguments.append(["block", "", *map(self.sketch, node.keywords)])
        if isinstance(called, ast.Attribute):
            return ["call", called.attr, self.sketch(called.value), *arguments]
        if not isinstance(called, ast.Name):
            return ["call", "", self.sketch(called), *arguments]
        # The rules know the library's sort by its having a receiver.
        return ["call", called.id, ["name", "builtins"] if called.id == "sorted" else NOTHING, *arguments]

    def _assign(self, target: ast.expr, value: ast.expr | None) -> Code:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts):
            return ["block", "", *map(self._assign, target.elts, value.elts)]
        if not isinstance(target, ast.Name) or target.id in self._declared:
            return ["assign", "=", self.sketch(target), self.sketch(value)]
        self._declared.add(target.id)
        return ["declare", target.id, self.sketch(value)]

    def _head(self, target: ast.expr, over: ast.expr) -> list[Code]:
        """The start, condition and update of a loop. One over a range counts, as it would in Java."""
        is_range = isinstance(over, ast.Call) and isinstance(over.func, ast.Name) and over.func.id == "range"
        if not (is_range and isinstance(over, ast.Call) and over.args and isinstance(target, ast.Name)):
            return [self.sketch(over), NOTHING, NOTHING]
        counter, bounds = ["name", target.id], [self.sketch(bound) for bound in over.args[:2]]
        start, end = [["number", "0"], *bounds][-2:]
        sign = "-" if isinstance(over.args[-1], ast.UnaryOp) and over.args[2:] else "+"
        return [["declare", target.id, start], ["operator", "other", counter, end], ["assign", sign, counter]]
