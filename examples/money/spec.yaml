title: Money, with operators, attributes and a returned function
class: Money
reference: reference/money.py
fixtures: fixtures
methods:
  - "def __init__(self, cents: int)"
  - "@property def dollars(self) -> int"
  - "def __add__(self, other: Money) -> Money"
  - "def __lt__(self, other: Money) -> bool"
  - "def __ge__(self, other: Money) -> bool"
  - "def taxer(percent: int) -> Callable"
rubric:
  dollars:
    points: 2
    setup: [price = Money(5), price.cents = c]
    call: price.dollars
    for: { c: [0, 99, 100, 1250] }
  sum:
    points: 3
    call: (Money(a) + Money(b) + Money(1)).cents
    for: { a: [0, 70], b: [30, 250] }
  order:
    points: 2
    for: { c: 1..3 }
    cases: [{ call: Money(2) < Money(c) }, { call: Money(2) >= Money(c) }]
  taxer:
    points: 3
    setup: add_tax = taxer(p)
    call: add_tax(Money(200)).cents
    for: { p: [0, 8, 25] }
