"""The methods that a caller can use although a class does not write them."""

from __future__ import annotations

import ast

from .uses import chain_of

ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")
# By each special method that Python can do without, those that it then falls back on.
FALLBACKS = {
    "__ne__": ("__eq__",),
    "__lt__": ("__gt__",),
    "__gt__": ("__lt__",),
    "__le__": ("__ge__",),
    "__ge__": ("__le__",),
    "__iadd__": ("__add__",),
    "__isub__": ("__sub__",),
    "__imul__": ("__mul__",),
    "__contains__": ("__iter__", "__getitem__"),
    "__iter__": ("__getitem__",),
    "__bool__": ("__len__",),
}
WITHOUT_OPERAND = ("__repr__", "__hash__", "__iter__", "__bool__")


def is_record(node: ast.ClassDef) -> bool:
    """Whether Python writes its constructor from its fields."""
    return "dataclass" in decorators_of(node) or _is_named_tuple(node)


def implied_methods(node: ast.ClassDef, written: set[str]) -> list[str]:
    """Without the constructor."""
    options = {
        keyword.arg
        for decorator in node.decorator_list
        for keyword in getattr(decorator, "keywords", ())
        if getattr(keyword.value, "value", None)
    }
    known = set(written)
    if is_record(node):
        known |= {"__eq__", "__repr__"}
    if _is_named_tuple(node) or options & {"frozen", "unsafe_hash"}:
        known.add("__hash__")
    if _is_named_tuple(node) or "order" in options or "total_ordering" in decorators_of(node):
        known.update(ORDERINGS)
    known.update([name for name, others in FALLBACKS.items() if known.intersection(others)])
    return sorted(known - written)


def decorators_of(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> list[str]:
    return [chain_of(part.func if isinstance(part, ast.Call) else part)[-1] for part in node.decorator_list]


def _is_named_tuple(node: ast.ClassDef) -> bool:
    return any(chain_of(base)[-1] == "NamedTuple" for base in node.bases)
