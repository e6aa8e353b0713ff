# A task with many right answers, which a checker judges.
title: Pair sum
class: PairSum
reference: reference/PairSum.java
checkers: Judge.ts

methods:
  - public static int[] findPair(int[] values, int target)

rubric:
  findPair:
    points: 5
    call: findPair(values, target)
    for:
      values: { any: true, from: 0, to: 9 }
      target: [0, 4, 9, 12]
    checker: Judge.pair(values, target, result, expected)
