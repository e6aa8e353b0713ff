"""A special method is reached by its operator, as a caller reaches it, so that Python's fallbacks apply."""

from __future__ import annotations

import operator

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, Callable

ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and", "or")
OTHERS = ("eq", "ne", "lt", "le", "gt", "ge", "neg", "abs", "contains", "getitem", "setitem")


def _reflected(forward: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda right, left: forward(left, right)


OPERATORS: dict[str, Callable[..., Any]] = {
    **{f"__{name}__": getattr(operator, f"__{name}__") for name in (*ARITHMETIC, *OTHERS)},
    **{f"__i{name}__": getattr(operator, f"__i{name}__") for name in ARITHMETIC},
    **{f"__r{name}__": _reflected(getattr(operator, f"__{name}__")) for name in ARITHMETIC},
    **{f"__{function.__name__}__": function for function in (hash, bool, int, float, next, setattr)},
    "__iter__": list,
    "__call__": lambda function, *args: function(*args),
}
# A step has these only where its spec does not list the method.
UNLISTED: dict[str, Callable[..., Any]] = {**OPERATORS, "__len__": len, "__str__": str, "__repr__": repr}
