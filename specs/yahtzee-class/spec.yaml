# yaml-language-server: $schema=../spec.schema.json
title: Yahtzee class
class: Yahtzee
reference:
  - ../../reference/yahtzee-class/Yahtzee.ts
  - ../../reference/rules.ts
given:
  - given/Dice.java
  - given/RandomNumber.java
  - given/TestGame.java
  - given/dice.py
  - given/random_number.py
  - given/test_game.py
  - ../../reference/yahtzee-class/Dice.ts
  - ../../reference/yahtzee-class/RandomNumber.ts
  - ../../reference/yahtzee-class/TestGame.ts
fixtures: ../../fixtures/yahtzee-class

methods:
  - public Yahtzee()
  - public Yahtzee(Dice[] dice)
  - public int[] getValueCount()
  - public int[] getScoreOptions()
  - public int[] score()
  - public boolean equals(Yahtzee other)
  - public String toString()

# There is no "dice" here: the given RandomNumber has a seed, and its true sequence is part of the assignment.

inputs:
  rolls: { of: 1..6, length: 5, called: rolls }
  sortedRolls: { of: 1..6, length: 5, order: sorted, called: rolls }
  someRolls: { of: 1..6, length: 5, order: unsorted, sample: 60, called: rolls }

audit:
  allowed: { dice: rolls }

examples:
  - { call: "new Yahtzee({1, 4, 2, 1, 5}).getValueCount()", returns: [2, 1, 0, 1, 1, 0] }
  - { call: "new Yahtzee({2, 6, 5, 1, 2}).equals(new Yahtzee({5, 1, 2, 2, 6}))", returns: true }
  - { call: "new Yahtzee({1, 1, 1, 1, 1}).equals(new Yahtzee({1, 1, 1, 1, 2}))", returns: false }
  - { call: "new Yahtzee({6, 6, 6, 6, 6}).score()", returns: [50, 11] }
  - { call: "new Yahtzee({1, 2, 3, 4, 6}).score()", returns: [30, 9] }
  - { call: "new Yahtzee({1, 2, 3, 5, 6}).score()", returns: [17, 12] }

rubric:
  constructors:
    parts:
      rolled:
        points: 1
        cases:
          - setup: game = new Yahtzee()
          - setup: [first = new Yahtzee(), game = new Yahtzee()]
        anyOf: [game.dice, game.toString(), game.getValueCount()]
        hint: Create five Dice and call roll() once on each, so that they come from the given RandomNumber.
      given:
        points: 2
        for: { dice: someRolls }
        setup: game = new Yahtzee(dice)
        anyOf: [game.dice, game.toString(), game.getValueCount()]
        hint: Keep the dice that are passed in, or a copy of them, in the field, and do not roll them.

  getValueCount:
    points: 3
    for: { dice: rolls }
    setup: game = new Yahtzee(dice)
    call: [game.getValueCount(), game.getValueCount()]
    hints:
      - &again { on: "; game.", say: "A second call must give the same answer, so start from a new array each time." }
    hint: Return six counts, with the ones at index 0 and the sixes at index 5.

  getScoreOptions:
    for: { dice: rolls }
    setup: game = new Yahtzee(dice)
    call: [game.getScoreOptions(), game.getScoreOptions()]
    hints: [*again]
    parts:
      ones: { points: 1, element: 0, hint: "Index 0 is the sum of the ones." }
      twos: { points: 1, element: 1, hint: "Index 1 is the sum of the twos." }
      threes: { points: 1, element: 2, hint: "Index 2 is the sum of the threes." }
      fours: { points: 1, element: 3, hint: "Index 3 is the sum of the fours." }
      fives: { points: 1, element: 4, hint: "Index 4 is the sum of the fives." }
      sixes: { points: 1, element: 5, hint: "Index 5 is the sum of the sixes." }
      threeOfAKind: { points: 1, element: 6, hint: "Index 6 is the total of all the dice if three or more are alike." }
      fourOfAKind: { points: 1, element: 7, hint: "Index 7 is the total of all the dice if four or more are alike." }
      fullHouse:
        {
          points: 1,
          element: 8,
          hint: "Index 8 is 25 for three of one face and two of another; five alike do not count.",
        }
      smallStraight:
        { points: 1, element: 9, hint: "Index 9 is 30 if the dice include 1 2 3 4, 2 3 4 5 or 3 4 5 6, in any order." }
      largeStraight: { points: 1, element: 10, hint: "Index 10 is 40 for 1 2 3 4 5 or 2 3 4 5 6, in any order." }
      yahtzee: { points: 1, element: 11, hint: "Index 11 is 50 for five alike, of any face." }
      chance: { points: 1, element: 12, hint: "Index 12 is the total of all the dice." }

  score:
    points: 3
    for: { dice: rolls }
    setup: game = new Yahtzee(dice)
    call: [game.score(), game.score()]
    hints: [*again]
    hint: Return the highest of the 13 options and then its index; on a tie, the lowest index.

  equals:
    points: 3
    cases:
      - for: { one: sortedRolls, other: sortedRolls }
        call: new Yahtzee(one).equals(new Yahtzee(other))
      - for: { dice: rolls }
        setup: [game = new Yahtzee(dice), other = new Yahtzee(sorted(dice))]
        call: [game.equals(other), other.equals(game), game.equals(game)]
      - for: { dice: someRolls }
        setup: [game = new Yahtzee(dice), other = new Yahtzee(dice), game.equals(other)]
        call: [game.toString(), other.toString()]
        judges: equals
    hints:
      - { on: toString, say: "Comparing two games must leave the dice of both in their order." }
      - {
          got: true,
          say: "Each face must come up the same number of times in both games. If all games come out equal, check whether the dice field is static.",
        }
    hint: The same five dice are equal in any order.

  toString:
    points: 1
    cases:
      - for: { dice: rolls }
        call: new Yahtzee(dice).toString()
        silent: true
      - for: { dice: someRolls }
        setup: [game = new Yahtzee(dice), game.getValueCount(), game.getScoreOptions(), game.score()]
        call: game.toString()
      # One die may be passed in several times.
      - setup: six = new Dice(6)
        call: "new Yahtzee({six, six, new Dice(1), new Dice(2), six}).toString()"
    hints:
      - { on: game.score, say: "Scoring must leave the dice in their order. Sort a copy if you need to sort." }
    hint: 'Return the dice in the order that they were given, as in "Dice: {3, 5, 1, 1, 2}".'

  privateDice:
    points: 1
    source: { field: "private Dice[] dice" }

  # The handout's own acceptance tests. They share one stream of random numbers, in order.
  testGame:
    inOrder: true
    asWritten: true
    parts:
      1:
        points: 1
        setup: game1 = new Yahtzee()
        call: game1.toString()
        returns: "Dice: {2, 1, 6, 5, 1}"
      2:
        points: 1
        setup: game2 = new Yahtzee({2, 5, 3, 5, 6})
        call: game2.toString()
        returns: "Dice: {2, 5, 3, 5, 6}"
      3:
        points: 1
        call: game1.equals(game2)
        returns: false
      4:
        points: 1
        setup: game3 = new Yahtzee({6, 1, 1, 5, 2})
        call: game1.equals(game3)
        returns: true
      5:
        points: 1
        call: game1.getValueCount()
        returns: [2, 1, 0, 0, 1, 1]
      6:
        points: 1
        setup: game3 = new Yahtzee()
        call: game3.getValueCount()
        returns: [0, 2, 0, 1, 1, 1]
      7:
        points: 1
        setup: game1 = new Yahtzee({5, 3, 5, 5, 4})
        call: game1.getScoreOptions()
        returns: [0, 0, 3, 4, 15, 0, 22, 0, 0, 0, 0, 0, 22]
      8:
        points: 1
        setup: game1 = new Yahtzee({4, 4, 4, 4, 4})
        call: game1.getScoreOptions()
        returns: [0, 0, 0, 20, 0, 0, 20, 20, 0, 0, 0, 50, 20]
      9:
        points: 1
        setup: game2 = new Yahtzee({1, 3, 1, 3, 3})
        call: game2.getScoreOptions()
        returns: [2, 0, 9, 0, 0, 0, 11, 0, 25, 0, 0, 0, 11]
      10:
        points: 1
        setup: game3 = new Yahtzee({4, 5, 5, 6, 3})
        call: game3.getScoreOptions()
        returns: [0, 0, 3, 4, 10, 6, 0, 0, 0, 30, 0, 0, 23]
      11:
        points: 1
        setup: game2 = new Yahtzee()
        call: game2.score()
        returns: [21, 12]
      12:
        points: 1
        setup: game3 = new Yahtzee({4, 5, 1, 2, 3})
        call: game3.score()
        returns: [40, 10]
      13:
        points: 1
        setup: [game3 = new Yahtzee(), game3 = new Yahtzee(), game3 = new Yahtzee(), game3 = new Yahtzee()]
        call: game3.score()
        returns: [15, 6]
