title: Basket, graded by pytest
reference: reference/basket.py
fixtures: fixtures
rubric:
  total:
    points: 6
    pytest: tests/test_basket.py
    only: test_total*
    parts:
      test_total_has_no_postage_from_fifty: { hidden: true }
  dialogue:
    points: 4
    pytest: tests/test_basket.py
    only: [test_receipt*, test_asking*]
