"""Adds the calls by which the runner finds a module's definitions. runner/modules.py has the other end."""

from __future__ import annotations

import ast

from .uses import FUNCTIONS, Uses, chain_of

HOST = "__rollgrade__"


def instrument(uses: dict[ast.stmt, Uses], held_back: set[ast.stmt]) -> ast.Module:
    body: list[ast.stmt] = []
    for statement, use in uses.items():
        for node in use.nodes:
            if isinstance(node, ast.ExceptHandler) and _catches_everything(node):
                node.body.insert(0, _statement(f"{HOST}.raise_if_stopped()", node))
        steps = _with_registration([statement])
        if statement in held_back:
            guard = _statement(f"if {HOST}.whole: pass", statement)
            assert isinstance(guard, ast.If)
            guard.body, steps = steps, [guard]
        body += steps
    return ast.Module(body, [])


def _with_registration(statements: list[ast.stmt]) -> list[ast.stmt]:
    """A function gets its stand-in at once, since the next statement may put it in a table."""
    registered = []
    for statement in statements:
        registered.append(statement)
        if isinstance(statement, ast.ClassDef):
            registered.append(_statement(f"{HOST}.adopt({statement.name})", statement))
        elif name := function_named_by(statement):
            registered.append(_statement(f"{name} = {HOST}.define({name!r}, {name})", statement))
        elif isinstance(statement, (ast.If, ast.Try)):
            statement.body, statement.orelse = map(_with_registration, (statement.body, statement.orelse))
    return registered


def function_named_by(statement: ast.stmt) -> str | None:
    """The name that a statement may give to a function, by `def` or by assignment."""
    if isinstance(statement, FUNCTIONS):
        return statement.name
    if isinstance(statement, ast.Assign) and isinstance(
        statement.value, (ast.Lambda, ast.Name, ast.Attribute, ast.Call)
    ):
        target = statement.targets[0]
        return target.id if isinstance(target, ast.Name) else None
    return None


def _catches_everything(handler: ast.ExceptHandler) -> bool:
    caught = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    return any(kind is None or chain_of(kind) == ["BaseException"] for kind in caught)


def _statement(code: str, at: ast.stmt | ast.ExceptHandler) -> ast.stmt:
    return ast.increment_lineno(ast.parse(code).body[0], at.lineno - 1)
