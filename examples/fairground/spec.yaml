# Randomness of several kinds. The program's draws are steered; a probability and a shuffle are judged by their spread.
title: Fairground
class: Fairground
reference: reference/Fairground.java
fixtures: fixtures

methods:
  - public static void main(String[] args)
  - public static int spin()
  - public static boolean flip()
  - public static String pickPrize(String[] prizes)
  - public static boolean wins(double chance)
  - public static void shuffle(int[] tickets)

random:
  - { call: spin(), gives: 0..9 }
  - { call: flip(), gives: [true, false] }
  - { call: 'pickPrize({"kite", "yo-yo", "whistle"})', gives: [kite, yo-yo, whistle] }

rubric:
  spin: { points: 1, reaches: spin }
  flip: { points: 1, reaches: flip, evenly: true }
  pickPrize: { points: 1, reaches: pickPrize }
  wins: { points: 2, call: wins(chance), for: { chance: [0, 0.2, 0.9] }, distribution: true }
  shuffle: { points: 2, call: "shuffle({1, 2, 3, 4})", distribution: true }
  game: { points: 3, seed: 1, repeat: 40 }
