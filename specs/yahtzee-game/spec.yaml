# yaml-language-server: $schema=../spec.schema.json
title: Yahtzee game
class: YahtzeeGame
reference:
  - ../../reference/yahtzee-game/YahtzeeGame.ts
  - ../../reference/yahtzee-game/Keyboard.ts
  - ../../reference/rules.ts
fixtures: ../../fixtures/yahtzee-game

methods:
  - public static void main(String[] args)
  - public static void roll(int[] dice)
  - public static void sort(int[] dice)
  - public static String toString(int[] dice)
  - public static void reroll(int[] dice)
  - public static int yahtzee(int[] dice)
  - public static int fourOfAKind(int[] dice)
  - public static int threeOfAKind(int[] dice)
  - public static int largeStraight(int[] dice)
  - public static int smallStraight(int[] dice)
  - public static int fullHouse(int[] dice)
  - public static int sum(int[] dice, int key)
  - public static int chance(int[] dice)
  - public static void scoreChoices(int[] dice)
  - public static int maxScore(int[] dice)

handIn:
  zip: program12.zip
  holds: [program12/YahtzeeGame.java]

deductions:
  signatures: 30
  packaging: 2
  format: 1

dice:
  faces: 6
  thrownBy:
    - call: roll({0, 0, 0, 0, 0})
    - call: reroll({1, 1, 1, 1, 1})
      input: [yyyyy]

# The handout invites methods to rely on sorted dice, so scoring is graded on sorted rolls.
maySortArguments: true

output:
  # The sample run puts chance first; the score sheet, which the handout also asks for, puts it last.
  eitherOrder: [["chance:", "yahtzee:"]]

inputs:
  sortedRolls: { of: 1..6, length: 5, order: sorted, called: rolls }
  rolls: { of: 1..6, length: 5, called: orders }
  unsortedRolls: { of: 1..6, length: 5, order: unsorted, sample: 120, called: unsorted rolls }
  faces: { of: 1..6 }
  choices: { of: [n, y], length: 5, join: true, except: [nnnnn], called: answers }
  someChoices: { of: [ynnnn, nnnny, nynyn, yyyyy] }
  # No capitals, empty lines or spaces: the handout is silent on those.
  badChoices:
    of: [nnnnn, y, ynnn, ynnnnn, ynnnnyy, Qnnny, yQnnn, ynQnn, ynnQn, ynynQ, nnnnQ, y1nnn, "y|nnn", "12345"]
    called: answers
  whichDice: { good: [ynnnn, nnnyy], bad: [nnnnn, yy, ynnnnyy, ynQnn], length: 3, called: answers }
  nearYes: { good: [y], bad: [x], untested: ^$ }
  nearNo: { good: [n], bad: [x], untested: ^$ }
  notYesOrNo: { of: ["yes", "no", x, yn, ny] }

audit:
  allowed: { dice: rolls, key: faces }
  untested: ^$|[A-PR-Z ]

examples:
  - { call: "smallStraight({1, 2, 2, 3, 4})", returns: 30 }
  - { call: "smallStraight({1, 2, 3, 5, 6})", returns: 0 }
  - { call: "smallStraight({1, 2, 3, 4, 5})", returns: 30 }
  - { call: "largeStraight({2, 3, 4, 5, 6})", returns: 40 }
  - { call: "largeStraight({1, 2, 3, 4, 6})", returns: 0 }
  - { call: "threeOfAKind({1, 1, 1, 1, 1})", returns: 5 }
  - { call: "fourOfAKind({1, 2, 2, 2, 2})", returns: 9 }
  - { call: "fullHouse({3, 3, 3, 6, 6})", returns: 25 }
  - { call: "fullHouse({3, 3, 3, 3, 3})", returns: 25 }
  - { call: "fullHouse({1, 1, 1, 1, 2})", returns: 0 }
  - { call: "sum({2, 3, 4, 4, 5}, 4)", returns: 8 }
  - { call: "sum({2, 3, 4, 4, 5}, 6)", returns: 0 }
  - { call: "maxScore({1, 1, 1, 1, 1})", returns: 50 }

rubric:
  roll:
    points: 3
    reaches: roll
    hints:
      - &never {
          got: never gives,
          say: "Each die must be able to show every face, whatever it or the others show. Work out the smallest and the largest value that your formula can give.",
        }
      - &stray { got: can give, say: "Work out the smallest and the largest value that your formula can give." }
      - &stuck { got: never changes, say: "Check where the loop starts and ends." }
      - &alike {
          got: the same face,
          say: "Draw a new number for each die. Generators with the same seed, such as the time, all start alike.",
        }
    hint: Each of the five dice needs a random number of its own, stored in the array that was passed in.

  sort:
    parts:
      sorts:
        points: 2
        call: sort(dice)
        for: { dice: rolls }
        hints:
          - {
              on: "{1, 1, 1, 1, 2}",
              got: "{2, 1, 1, 1, 1}",
              say: "Sort from small to large: swap when the left die is the greater.",
            }
        hint: One pass is not enough, and each pass must reach the last pair that can still be out of order.
      bubble:
        points: 2
        source: { bubbleSort: sort }
        hint: A bubble sort passes over the array again and again, swapping neighbours that are out of order.

  toString:
    points: 3
    call: toString(dice)
    for: { dice: sortedRolls }
    silent: true
    hint: Return the five faces with one space between them, and leave the printing to the caller.

  reroll:
    habit:
      first: Roll again? <<y>>
      costs: 2
      say: reroll itself first asks "Roll again?". That question belongs in main; reroll asks only which dice to roll.
    parts:
      answers:
        points: 3
        call: reroll({1, 2, 3, 4, 5})
        input: [$answer]
        for: { answer: choices }
        cases:
          - rolls: [6]
          - seed: 1
          - { call: "reroll({1, 1, 3, 3, 3})", rolls: [6] }
        hint: Ask once, then roll each die whose letter is y and leave the others as they are.
      badAnswers:
        points: 2
        call: reroll({1, 2, 3, 4, 5})
        rolls: [6]
        cases:
          - { input: [$answer, nnnny], for: { answer: badChoices } }
          - { input: [nnnnn, ynnnnyy, ynynQ, yy, nynnn] }
          - { input: [$answers], for: { answers: whichDice } }
        hints:
          - {
              got: "{",
              say: "A rejected answer must leave the dice alone. Check the whole answer before you roll any.",
            }
          - { on: "answers nnnnn, nnnny", say: "An answer needs at least one y." }
          - { on: "nnnnn, ynnnnyy", say: "Keep asking until an answer is valid, however many are not." }
          - { on: Q, say: "Every one of the five letters must be y or n." }
        hint: Ask the same question again until the answer has exactly five letters, each y or n, with at least one y.
      faces:
        points: 2
        reaches: reroll
        hints: [*never, *stray, *stuck, *alike]
        hint: Each die that is rolled again needs a random number of its own.

  yahtzee:
    points: 3
    call: yahtzee(dice)
    for: { dice: sortedRolls }
    hint: It scores 50 when all five dice are alike, and 0 otherwise.

  fourOfAKind:
    points: 3
    call: fourOfAKind(dice)
    for: { dice: sortedRolls }
    hints:
      - { expected: 0, say: "At least four dice must be alike." }
      - { on: "{1, 1, 1, 1, 1}", got: 0, say: "Five alike are four of a kind too." }
      - { got: 0, say: "The four can be any face, and can come first or last." }
    hint: The score is the total of all five dice, not only of the four.

  threeOfAKind:
    points: 3
    call: threeOfAKind(dice)
    for: { dice: sortedRolls }
    hints:
      - { expected: 0, say: "At least three dice must be alike." }
      - { on: "{1, 1, 1, 1,", got: 0, say: "Four or five alike are three of a kind too." }
      - { got: 0, say: "The three can be any face, and can come first, last or in the middle." }
    hint: The score is the total of all five dice, not only of the three.

  largeStraight:
    points: 3
    call: largeStraight(dice)
    for: { dice: sortedRolls }
    hint: Exactly two rolls score the 40, namely 1 2 3 4 5 and 2 3 4 5 6.

  smallStraight:
    points: 3
    call: smallStraight(dice)
    for: { dice: sortedRolls }
    hints:
      - { on: "{1, 2, 2, 3, 4}", got: 0, say: "A pair inside the run does not break it." }
      - { on: "{1, 2, 3, 3, 4}", got: 0, say: "A pair inside the run does not break it." }
      - { on: "{1, 2, 3, 4, 5}", got: 0, say: "A large straight is a small straight too." }
      - { expected: 0, say: "The four faces must follow each other without a gap." }
    hint: It scores 30 when the dice include 1 2 3 4, 2 3 4 5 or 3 4 5 6.

  fullHouse:
    points: 3
    call: fullHouse(dice)
    for: { dice: sortedRolls }
    hints:
      - { on: "{1, 1, 1, 1, 1}", got: 0, say: "In this assignment five alike are a full house too." }
      - { on: "{1, 1, 1, 1, 2}", say: "Four alike and one other are not a full house." }
      - { expected: 0, say: "It takes three of one face and two of another." }
    hint: It scores 25, whether the three or the pair come first.

  sum:
    points: 3
    call: sum(dice, key)
    for: { dice: sortedRolls, key: faces }
    hint: Add up the dice that show the key, all five of them if need be.

  chance:
    points: 3
    call: chance(dice)
    for: { dice: sortedRolls }
    hint: Add up all five dice.

  scoreChoices:
    points: 6
    call: scoreChoices(dice)
    for: { dice: sortedRolls }
    hints:
      - { got: ": 0", say: "Leave out the options that score 0." }
    hint: Print each option that scores, in the order and the words of the sample runs.

  maxScore:
    points: 3
    call: maxScore(dice)
    for: { dice: sortedRolls }
    hint: Compare all the options and keep the highest; the first one that scores may not be it.

  flow:
    hints:
      - got: "Roll again? Roll again?"
        say: &twice It asks twice for one answer. After next(), nextLine() reads only the rest of that line; use one of them throughout.
      - { got: "y and n: Indicate", say: *twice }
      - { expected: Welcome, say: "The game begins with this line." }
      - {
          expected: "Roll again? ",
          say: "Ask after the first and the second roll, and again until the answer is exactly y or n.",
        }
      - {
          got: "Roll again?",
          expected: Your score,
          say: "The game ends after the third roll, or as soon as the answer is n. In Java, compare strings with equals.",
        }
      - {
          got: "Roll again?",
          expected: Indicate,
          say: "The answer y leads to reroll. In Java, compare strings with equals.",
        }
      - {
          expected: "Roll #",
          say: "Number the rolls from 1, get the dice from roll and reroll, and sort them before each display.",
        }
      - {
          expected: Your score,
          say: "The game ends with maxScore of the last dice, after the third roll or the answer n.",
        }
    hint: Compare the two games line by line from the first difference.
    parts:
      sampleRun1:
        points: 1
        name: Sample run 1
        rolls: [[3, 3, 3, 3, 6]]
        transcript: |
          Welcome to Yahtzee!
          Roll #1: 3 3 3 3 6
          3 total: 12
          6 total: 6
          3 of a kind: 18
          4 of a kind: 18
          chance: 18
          Roll again? <<yes>>
          Roll again? <<no>>
          Roll again? <<n>>
          Your score is 18. Goodbye.
      sampleRun2:
        points: 1
        name: Sample run 2
        rolls: [[1, 1, 2, 3, 4], [1, 5, 5], [1, 1]]
        transcript: |
          Welcome to Yahtzee!
          Roll #1: 1 1 2 3 4
          1 total: 2
          2 total: 2
          3 total: 3
          4 total: 4
          small straight: 30
          chance: 11
          Roll again? <<y>>
          Indicate which dice to roll using y and n: <<nnnnn>>
          Indicate which dice to roll using y and n: <<ynnnnyy>>
          Indicate which dice to roll using y and n: <<ynynQ>>
          Indicate which dice to roll using y and n: <<nnyyy>>
          Roll #2: 1 1 1 5 5
          1 total: 3
          5 total: 10
          3 of a kind: 13
          full house: 25
          chance: 13
          Roll again? <<y>>
          Indicate which dice to roll using y and n: <<nnnyy>>
          Roll #3: 1 1 1 1 1
          1 total: 5
          3 of a kind: 5
          4 of a kind: 5
          full house: 25
          chance: 5
          yahtzee: 50
          Your score is 50. Goodbye.
      # The sample runs hold the welcome line, so that its absence does not cost the whole item.
      paths:
        points: 3
        skipUntil: "Roll #"
        cases:
          - { input: [n], seed: 10, repeat: 4 }
          - { input: [y, $answer, n], for: { answer: someChoices }, seed: 20 }
          - { input: [y, $first, y, $second], for: { first: someChoices, second: someChoices }, seed: 30 }
          # The last roll counts, even where an earlier one was better.
          - { input: [y, ynnnn, n], rolls: [[6, 6, 6, 6, 6], [1]] }
          - { input: [y, nnnny, y, ynnnn], rolls: [[5, 4, 3, 2, 1], [6], [6]] }
          - { input: [n], rolls: [[4, 4, 4, 4, 4]] }
      askingAgain:
        points: 2
        skipUntil: "Roll #"
        for: { wrong: notYesOrNo }
        seed: 50
        cases:
          - input: [$wrong, n]
          - input: [$wrong, x, y, nynyn, $wrong, n]
          - input: [y, nnnnn, ynnnn, x, $wrong, y, yy, nnnny]
          - { input: [$answers, nnnny, n], for: { answers: nearYes } }
          - { input: [$answers], for: { answers: nearNo } }

  shortMethods:
    points: 3
    source: { methodLines: { fewerThan: 30 } }
    hint: Move part of the work into a helper method.

  # The rest are notes. Give one points to make it count.
  unsortedDice:
    points: 0
    for: { dice: unsortedRolls }
    cases:
      - call: yahtzee(dice)
      - call: fourOfAKind(dice)
      - call: threeOfAKind(dice)
      - call: largeStraight(dice)
      - call: smallStraight(dice)
      - call: fullHouse(dice)
      - call: chance(dice)
      - call: maxScore(dice)
      - { call: "sum(dice, key)", for: { dice: unsortedRolls, key: faces } }
    hint: It is right on sorted dice, which is all that the assignment asks.

  fairDice:
    points: 0
    evenly: true
    parts:
      roll: { reaches: roll }
      reroll: { reaches: reroll }
    hint: Rounding a random real gives the two end faces half a chance each. Scale it, and cut off the fraction.

  globalScanner:
    points: 0
    source: { field: static Scanner }
    hint: The handout asks for one Scanner that main and reroll share.

  publicHelpers:
    points: 0
    source: { helpers: public static }

  arrayInMain:
    points: 0
    source: { declares: "int[]", in: main }
    hint: The handout asks main to declare the dice and pass them to the other methods.

  mainAsksWhichDice:
    points: 0
    source: { neverSays: which dice, in: main }
    hint: That question belongs in reroll.
