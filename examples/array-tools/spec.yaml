# Methods on generated arrays, what they leave in their arguments, and library calls that are forbidden.
title: Array tools
class: ArrayTools
reference: reference/ArrayTools.java
fixtures: fixtures

methods:
  - public static void sort(int[] values)
  - public static double median(int[] values)
  - public static int[] runningTotals(int[] values)

rubric:
  sort:
    points: 3
    call: sort(values)
    for: { values: any }
    arguments: changed
  median:
    points: 3
    call: median(values)
    for: { values: { any: true, length: 1..8 } }
    arguments: ignore
  runningTotals:
    points: 3
    call: runningTotals(values)
    for: { values: any }
    arguments: unchanged
  ownSort:
    points: 1
    source: { forbids: [Arrays.sort, Collections.sort, java.util.stream] }
