"""Compiles each top-level statement apart, with the calls by which the runner finds a module's definitions."""

from __future__ import annotations
import __future__

import ast
from typing import Any

from .top_level import TopLevel
from .uses import FUNCTIONS, blocks_of, bound_name, chain_of, is_docstring

# runner/modules.py has the other end of these.
HOST = "__rollgrade__"
ALWAYS, IN_PROGRAM, IN_DEFINITIONS = range(3)


def compile_statements(top_level: TopLevel, path: str) -> list[tuple[Any, ...]]:
    """Each as a Statement of runner/protocol.py."""
    for statement, use in top_level.uses.items():
        if statement in top_level.lifted:
            continue
        _register_inside(statement)
        for node in use.nodes:
            if isinstance(node, ast.ExceptHandler) and _catches_everything(node):
                node.body.insert(0, _statement(f"{HOST}.raise_if_stopped()", node))
    compiled: list[tuple[Any, ...]] = []
    flags = 0
    for at, (statement, use) in enumerate(top_level.uses.items()):
        is_lifted, is_skipped = statement in top_level.lifted, statement in top_level.skipped
        # Any text that stands first in what is compiled becomes the module's docstring.
        if (is_lifted and is_skipped) or (at > 0 and is_docstring(statement)):
            continue
        code = compile(ast.Module(_registered(statement), []), path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        when = IN_DEFINITIONS if is_lifted else IN_PROGRAM if is_skipped else ALWAYS
        compiled.append((code, when, sorted(use.binds | use.fills), sorted(top_level.touched_by(statement))))
    return compiled


def _registered(statement: ast.stmt) -> list[ast.stmt]:
    """A function gets its stand-in at once, since the next statement may put it in a table."""
    if isinstance(statement, ast.ClassDef):
        return [statement, _statement(f"{HOST}.adopt({statement.name})", statement)]
    names = (
        map(bound_name, statement.names) if isinstance(statement, ast.ImportFrom) else [function_named_by(statement)]
    )
    defining = (f"{name} = {HOST}.define({name!r}, {name})" for name in names if name and name != "*")
    return [statement, *(_statement(code, statement) for code in defining)]


def _register_inside(statement: ast.stmt) -> None:
    for block in blocks_of(statement):
        for inner in block:
            _register_inside(inner)
        block[:] = [step for inner in block for step in _registered(inner)]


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
