"""Turns the arrays of numpy and the tables of pandas into Python's own values, and back."""

from __future__ import annotations

import sys

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

# By the name that a type has in a spec: its package, and what makes one there.
MAKERS = {"NDArray": ("numpy", "array"), "Series": ("pandas", "Series"), "DataFrame": ("pandas", "DataFrame")}


def from_plain(value: object, type_name: str) -> object:
    package, maker = MAKERS[type_name]
    return getattr(__import__(package), maker)(value)


def as_plain(value: Any) -> Any:
    """Any other value comes back as it is. An index that only numbers the rows is no part of a value."""
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if numpy and isinstance(value, (numpy.ndarray, numpy.generic)):
        return value.tolist()
    if not pandas:
        return value
    if isinstance(value, pandas.DataFrame):
        labels = {value.index.name or "index": value.index} if _has_labels(value) else {}
        return {name: column.tolist() for name, column in [*labels.items(), *value.items()]}
    if isinstance(value, pandas.Series) and _has_labels(value):
        return list(zip(value.index.tolist(), value.tolist()))
    if isinstance(value, (pandas.Series, pandas.Index)):
        return value.tolist()
    if value is pandas.NA or value is pandas.NaT:
        return None
    return str(value) if isinstance(value, (pandas.Timestamp, pandas.Timedelta)) else value


def _has_labels(table: Any) -> bool:
    return table.index.name is not None or (len(table.index) > 0 and table.index.dtype.kind != "i")
