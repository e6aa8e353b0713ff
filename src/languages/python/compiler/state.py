"""Whether anything in a module can outlive a call and change."""

from __future__ import annotations

import ast

from .implied import decorators_of
from .uses import FUNCTIONS, IMPORTS, Uses, chain_of, children_of

STATELESS_DECORATORS = {
    *("staticmethod", "classmethod", "property", "setter", "abstractmethod", "dataclass", "total_ordering"),
    *("parametrize", "skip", "skipif", "skipIf", "skipUnless", "xfail", "task", "patch", "fixture"),
}
CONSTANT_NODES = (ast.Constant, ast.Tuple, ast.UnaryOp, ast.BinOp, ast.Name)
BACK_DOORS = {"setattr", "globals", "vars", "exec", "seed", "__dict__", "__class__"}


def may_keep_state(uses: dict[ast.stmt, Uses], skipped: set[ast.stmt]) -> bool:
    """If in doubt, it may."""
    for statement, use in uses.items():
        if statement in skipped:
            continue
        if not _is_stateless(statement) or use.needs & BACK_DOORS or any(map(_keeps_state, use.nodes)):
            return True
    return False


def _is_stateless(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ClassDef):
        # The constants of an enum are objects, which its methods can change.
        is_enum = any(chain_of(base)[-1].endswith(("Enum", "Flag")) for base in statement.bases)
        return all(
            _is_stateless(member) and not (is_enum and isinstance(member, FUNCTIONS)) for member in statement.body
        )
    if isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Expr)):
        return isinstance(statement.value, ast.Lambda) or _is_constant(statement.value)
    return isinstance(statement, (*FUNCTIONS, *IMPORTS, ast.Pass))


def _keeps_state(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute):
        is_own_field = isinstance(node.value, ast.Name) and node.value.id == "self"
        return node.attr in BACK_DOORS or (isinstance(node.ctx, ast.Store) and not is_own_field)
    if isinstance(node, ast.arguments):
        return not all(map(_is_constant, [*node.defaults, *node.kw_defaults]))
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        return not STATELESS_DECORATORS.issuperset(decorators_of(node))
    return isinstance(node, ast.Global)


def _is_constant(node: ast.AST | None) -> bool:
    return node is None or (isinstance(node, CONSTANT_NODES) and all(map(_is_constant, children_of(node))))
