title: Initials, graded by doctest and unittest
reference: reference/initials.py
fixtures: fixtures
rubric:
  examples:
    points: 4
    doctest: reference/initials.py
  edges:
    points: 6
    unittest: tests/test_initials.py
