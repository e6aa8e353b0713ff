title: Tidy Python
reference: reference/postage.py
fixtures: fixtures

methods:
  - "def price(grams: int) -> int"

rubric:
  price: { points: 3, call: price(grams), for: { grams: [1, 19, 20, 21, 99, 100, 101, 500] } }
  style:
    points: 2
    lint: [ruff, check, --config, style.toml, --ignore-noqa]
    costs: 0.5
