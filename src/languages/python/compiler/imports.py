"""What a module imports, and what it takes from other files."""

from __future__ import annotations

import ast
import builtins
import functools
import re
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from typing import Any

from .uses import IMPORTS, Uses, bound_name, squashed

WINDOWS = ("turtle", "tkinter", "idlelib", "curses")


def imports_of(uses: dict[ast.stmt, Uses]) -> list[dict[str, Any]]:
    """Each as an Import of ../compiler.ts."""
    imports = []
    for use in uses.values():
        guarded = {inner for node in use.nodes for inner in _statements_that_may_fail(node)}
        for node in use.nodes:
            if isinstance(node, ast.ImportFrom):
                named = [("." * node.level + (node.module or ""), [alias.name for alias in node.names])]
            elif isinstance(node, ast.Import):
                named = [(alias.name, []) for alias in node.names]
            else:
                continue
            for name, members in named:
                known = {"isStandard": _is_standard(name.partition(".")[0]), "isOptional": node in guarded}
                imports.append({"name": name, "members": members, "line": node.lineno, **known})
    return imports


def names_borrowed(uses: dict[ast.stmt, Uses], own_modules: set[str]) -> set[str]:
    """The names that a file gets by importing the student's other files."""
    imports = [node for node in uses if isinstance(node, IMPORTS) and _is_own(node, own_modules)]
    return {bound_name(alias) for node in imports for alias in node.names}


def rewritten(text: str, statements: list[ast.Import | ast.ImportFrom]) -> str:
    """Writes each import anew, or `pass` if it has no name left, and keeps all the rest on its line."""
    lines = text.encode().split(b"\n")
    for node in reversed(statements):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        written = ast.unparse(node).encode() if node.names else b"pass"
        joined = lines[first][: node.col_offset] + written + lines[last][node.end_col_offset :]
        lines[first : last + 1] = [joined, *[b""] * (last - first)]
    return b"\n".join(lines).decode()


def names_taken_from(uses: dict[ast.stmt, Uses]) -> set[str]:
    """All the names that this file may get from another."""
    names: set[str] = set()
    for use in uses.values():
        names.update(node.attr for node in use.nodes if isinstance(node, ast.Attribute))
        names.update(node.name for node in use.nodes if isinstance(node, ast.alias))
    if "*" in names:
        names.update(name for use in uses.values() for name in use.reads | use.needs)
    return names


def drop_unused_imports(
    uses: dict[ast.stmt, Uses], is_wanted: Callable[[str], bool], own_modules: set[str], packages: list[str]
) -> list[ast.Import | ast.ImportFrom]:
    """
    Editors add `from turtle import st` as a student types, and a template may bring numpy. Neither is on every machine.
    The import of one of the student's own files stays, since that may be how the program is started. Returns the
    statements that have lost a name. One that has none left is taken out of `uses`.
    """
    read = set().union(*(use.reads | use.needs for use in uses.values()))
    bound = set(dir(builtins)).union(*(use.binds | use.globals for use in uses.values()))

    def is_used(alias: ast.alias, module: str) -> bool:
        outermost = module.partition(".")[0]
        is_here = outermost in packages or (_is_standard(outermost) and outermost not in WINDOWS)
        if alias.name == "*":
            return is_here or bool(read - bound)
        # Text that is evaluated may use any name.
        may_be_evaluated = is_here and bool(read & {"eval", "exec", "globals", "doctest"})
        return may_be_evaluated or bound_name(alias) in read or is_wanted(bound_name(alias))

    changed = []
    for node in list(uses):
        if isinstance(node, IMPORTS) and not _is_own(node, own_modules):
            module = getattr(node, "module", None)
            names = [alias for alias in node.names if module == "__future__" or is_used(alias, module or alias.name)]
            if names != node.names:
                node.names = names
                changed.append(node)
                uses[node] = Uses(node)
                if not names:
                    del uses[node]
    return changed


def _is_own(statement: ast.Import | ast.ImportFrom, own_modules: set[str]) -> bool:
    paths = [getattr(statement, "module", None) or "", *(alias.name for alias in statement.names)]
    return any(squashed(part) in own_modules for path in paths for part in path.split("."))


def _statements_that_may_fail(node: ast.AST) -> list[ast.stmt]:
    """Those that are only tried, or are meant for another system or for a type checker."""
    if isinstance(node, ast.Try):
        return node.body
    if isinstance(node, ast.If) and re.search(r"os\.name|platform|TYPE_CHECKING", ast.unparse(node.test)):
        return node.body + node.orelse
    return []


@functools.cache
def _is_standard(name: str) -> bool:
    """The path holds nothing but the standard library."""
    return name in sys.builtin_module_names or (name != "" and PathFinder.find_spec(name) is not None)
