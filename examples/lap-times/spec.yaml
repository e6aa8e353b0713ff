# A dialogue in C, with an array. The same spec grades the other languages.
title: Lap times
reference: reference/laps.c
fixtures: fixtures

c: { standard: c99, flags: [-Wextra] }
deductions: { format: 0.5, leaks: 1 }

rubric:
  oneLap:
    points: 2
    input: [1, $time]
    for: { time: [45, 61] }
  race:
    points: 6
    input: [3, $first, $second, $third]
    for: { first: [58, 70], second: [58, 64], third: [51, 72] }
  noLaps:
    points: 2
    input: [$count]
    for: { count: [0, -1] }
