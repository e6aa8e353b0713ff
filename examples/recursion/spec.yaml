# Methods that must recurse, with no loop anywhere.
title: Recursion
class: Recursion
reference: reference/Recursion.java
fixtures: fixtures

methods:
  - public static int digitSum(int n)
  - public static String reverse(String text)

rubric:
  digitSum:
    parts:
      answers: { points: 3, call: digitSum(n), for: { n: { any: true, from: 0, to: 99999 } } }
      recurses: { points: 1, source: { recursive: digitSum } }
  reverse:
    parts:
      answers: { points: 3, call: reverse(text), for: { text: any }, exact: true }
      recurses: { points: 1, source: { recursive: reverse } }
  noLoops:
    points: 2
    source: { forbids: loops }
