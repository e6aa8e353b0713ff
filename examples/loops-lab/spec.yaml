# Two programs in one hand-in, each read with its own strictness.
title: Loops lab
reference: [reference/Staircase.java, reference/Countdown.java]
fixtures: fixtures

classes:
  Staircase: { methods: ["public static void main(String[] args)"] }
  Countdown: { methods: ["public static void main(String[] args)"] }

output: { prompts: ignore }

rubric:
  staircase:
    points: 4
    program: Staircase
    output: { spacing: exact }
    input: [$steps]
    for: { steps: 1..6 }
  countdown:
    points: 4
    program: Countdown
    output: { compare: words, letterCase: ignore }
    input: [$from]
    for: { from: 0..5 }
  usesWhile:
    points: 1
    source: { requires: while, in: Countdown.main }
