formatVersion: 1
extends: yahtzee-game
title: Yahtzee, honours section
limits: { seconds: 2 }
maySortArguments: true
deductions:
  format: # removed
output:
  eitherOrder: [["chance:", "yahtzee:"]]
rubric:
  shortMethods:
    source: { methodLines: { countEveryLine: true } }
  reroll:
    habit: { first: "Roll again? <<y>>", costs: 1, say: That question belongs in main. }
  mainAsksWhichDice: { points: 1, source: { neverSays: which dice, in: main } }
  flow:
    parts:
      paths: { hidden: true }
