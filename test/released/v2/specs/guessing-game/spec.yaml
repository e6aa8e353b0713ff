# A game with one die of 100 faces, played by script.
title: Guessing game
class: GuessingGame
reference: reference/GuessingGame.java

methods:
  - public static void main(String[] args)
  - public static int pickSecret()
  - public static String hint(int guess, int secret)
  - public static int prize(int tries)

dice: { faces: 100, thrownBy: [call: pickSecret()] }
deductions: { format: 0.5 }

rubric:
  pickSecret: { points: 2, reaches: pickSecret }
  hint:
    points: 2
    call: hint(guess, secret)
    for: { guess: 1..100, secret: 1..100 }
    hint: The answer is about the guess, not about the secret.
  prize:
    call: prize(tries)
    parts:
      early: { points: 1, for: { tries: 1..5 } }
      late: { points: 1, for: { tries: 6..7 }, hidden: true }
  game:
    parts:
      win: { points: 2, rolls: [37], input: [50, 25, 37] }
      loss: { points: 1, rolls: [100], input: [1, 2, 3, 4, 5, 6, 7] }
      askingAgain: { points: 1, rolls: [42], input: [$first, 42], for: { first: [0, 1, 100, 101] } }
