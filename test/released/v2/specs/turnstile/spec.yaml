title: Turnstile, graded by JUnit tests
class: Turnstile
reference: reference/Turnstile.java
rubric:
  pay:
    points: 4
    junit: tests/TurnstileTest.java
    only: pay*
  push:
    points: 6
    junit: tests/TurnstileTest.java
    only: push*
    parts:
      pushNeedsTheFare: { points: 2, hint: The exact fare is enough. }
      pushKeepsTheChange: { hidden: true }
