from __future__ import annotations

from collections.abc import Callable
from functools import total_ordering


@total_ordering
class Money:
    def __init__(self, cents: int) -> None:
        self.cents = cents

    @property
    def dollars(self) -> int:
        return self.cents // 100

    def __add__(self, other: Money) -> Money:
        return Money(self.cents + other.cents)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Money) and self.cents == other.cents

    def __lt__(self, other: Money) -> bool:
        return self.cents < other.cents


def taxer(percent: int) -> Callable[[Money], Money]:
    return lambda price: Money(price.cents * (100 + percent) // 100)
