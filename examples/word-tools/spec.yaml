# Functions in C++, which the instructor's driver calls in place of the student's main.
title: Word tools
reference: reference/words.cpp
given: [given/words.h, given/driver.cpp]
fixtures: fixtures

cpp: { standard: c++17 }

inputs:
  words: { of: [a, noon, Otter, rhythm, queue, education] }

rubric:
  countVowels: { points: 5, args: [countVowels, $word], for: { word: words } }
  mirrored: { points: 5, args: [mirrored, $word], for: { word: words } }
