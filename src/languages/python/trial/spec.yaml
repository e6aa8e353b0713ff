# What "rollgrade doctor" grades, to see that this language works.
class: Trial
reference: trial.py
methods:
  - public static int twice(int n)
rubric:
  twice: { points: 1, call: twice(21), returns: 42 }
