"""A special method is reached by its operator, as a caller reaches it, so that Python's fallbacks apply."""

from __future__ import annotations

import _operator  # type: ignore[import-not-found,unused-ignore]

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, Callable

NAMES = "eq ne lt le gt ge add sub mul matmul truediv floordiv mod pow neg pos iadd isub imul contains getitem"

OPERATORS: dict[str, Callable[..., Any]] = {
    **{f"__{name}__": getattr(_operator, name) for name in NAMES.split()},
    "__hash__": hash,
    "__bool__": bool,
    "__iter__": lambda collection: list(collection),
}
