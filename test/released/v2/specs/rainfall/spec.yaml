# Input that ends, from a folder of .in and .out files. Only the numbers that are printed count.
title: Rainfall
reference: reference/Rainfall.java

output: { compare: numbers, tolerance: 0.05, prompts: ignore }

rubric:
  report:
    points: 8
    tests: tests
    credit: values
    parts:
      dry: { hidden: true }
