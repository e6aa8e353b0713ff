"""Copies the student's values into the form of model/values.ts."""

from __future__ import annotations

import math
import sys

from . import TYPE_CHECKING
from .arrays import as_plain
from .case import now
from .thrown import thrown_value

if TYPE_CHECKING:
    from typing import Any

    from .protocol import Observers, Value
    from .submission import Submission


MAX_DEPTH = 200
MAX_PARTS = 200_000
# The largest whole number that JSON holds exactly.
SAFE = 2**53 - 1
UNSAFE_BELOW = -SAFE


def encode(value: Any, observer: Submission | None = None) -> Value:
    """
    With `observer`, objects are asked what they hold. Without, none of the student's methods runs, and objects are
    known only by how the steps made them.
    """
    kind = type(value)
    if kind is list and len(value) < MAX_PARTS:
        for element in value:
            if type(element) is not int or element > SAFE or element < UNSAFE_BELOW:
                break
        else:
            return value.copy()
    elif value is None or kind is bool or (kind is int and UNSAFE_BELOW <= value <= SAFE):
        return value
    elif kind is str:
        _hold_to_limit(len(value))
        return value
    return _Encoder(observer).copy(value, 0)


class _Encoder:
    _parts = 0

    def __init__(self, observer: Submission | None) -> None:
        self._observer = observer
        self._being_shown: list[object] = []

    def copy(self, value: Any, depth: int) -> Value:
        self._parts += 1
        if self._parts > MAX_PARTS:
            raise now().stop("output")
        if value is None or type(value) is bool:
            return value
        if is_enum(type(value)):
            return {"enum": value.name}
        if isinstance(value, str):
            _hold_to_limit(len(value))
            return str.__str__(value)
        if isinstance(value, int):
            return _whole(int(value))
        if isinstance(value, float):
            return _real(float(value))
        if depth > MAX_DEPTH:
            return {"opaque": "value that is nested too deeply"}
        return self._copy_compound(value, depth + 1)

    def _copy_compound(self, value: Any, depth: int) -> Value:
        observers = self._observer and self._observer.observers_of(value)
        if self._observer and observers:
            return {"object": observers["name"], "shows": self._show(value, observers, self._observer, depth)}
        if id(value) in now().origins:
            return now().origins[id(value)][1]
        if isinstance(value, list) or type(value).__name__ == "deque":
            return [self.copy(element, depth) for element in value]
        if isinstance(value, tuple):
            return {"tuple": [self.copy(element, depth) for element in value]}
        if isinstance(value, (set, frozenset)):
            return {"set": [self.copy(element, depth) for element in value]}
        if isinstance(value, dict):
            return {"map": [[self.copy(key, depth), self.copy(held, depth)] for key, held in value.items()]}
        if isinstance(value, BaseException):
            return thrown_value(value, bool(self._observer and self._observer.declares(value)))
        # Decimal and Fraction are known by their modules, which few programs import.
        if type(value).__module__ in ("decimal", "fractions"):
            return _real(float(value))
        plain = as_plain(value)
        return {"opaque": type(value).__name__} if type(plain) is type(value) else self.copy(plain, depth)

    def _show(self, value: object, observers: Observers, observer: Submission, depth: int) -> dict[str, Value]:
        shows: dict[str, Value] = {}
        if any(outer is value for outer in self._being_shown):
            return shows
        self._being_shown.append(value)
        for name, key in observers["methods"].items():
            try:
                shown = observer.call(key, value, [])
                # A method that makes a new object of a class that is being shown could be followed for ever.
                is_of_shown_class = any(type(outer) is type(shown) for outer in self._being_shown)
                if not is_of_shown_class or shown is observer.call(key, value, []):
                    shows[name] = self.copy(shown, depth)
            except Exception as error:
                shows[name] = thrown_value(error, observer.declares(error))
        self._being_shown.pop()
        return shows


def is_enum(kind: type) -> bool:
    return "enum" in sys.modules and issubclass(kind, sys.modules["enum"].Enum)


def _whole(number: int) -> Value:
    if UNSAFE_BELOW <= number <= SAFE:
        return number
    _hold_to_limit(number.bit_length() * math.log10(2))
    return {"int": str(number)}


def _real(number: float) -> Value:
    if math.isfinite(number):
        # The other runners spell 2.0 as 2, and lines that are spelt alike need not be parsed.
        return int(number) if number.is_integer() and abs(number) <= SAFE else number
    return {"real": "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"}


def _hold_to_limit(letters: float) -> None:
    if letters > now().load["outputBytes"]:
        raise now().stop("output")
