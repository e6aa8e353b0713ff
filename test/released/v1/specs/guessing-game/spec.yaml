title: Guessing game
class: GuessingGame
reference: reference/GuessingGame.java

methods:
  - public static void main(String[] args)
  - public static int pickSecret()
  - public static String hint(int guess, int secret)
  - public static int prize(int tries)

deductions:
  format: 0.5

# The secret is one die with 100 faces.
dice:
  faces: 100
  thrownBy:
    - call: pickSecret()

inputs:
  numbers: { of: 1..100 }
  earlyTries: { of: 1..5, called: tries }
  lateTries: { of: 6..7, called: tries }
  outOfRange: { of: [0, 101, -5] }

# The handout's own figures, which keep the reference honest.
examples:
  - { call: "hint(10, 37)", returns: Too low. }
  - { call: "prize(1)", returns: 100 }
  - { call: "prize(5)", returns: 20 }

rubric:
  pickSecret:
    points: 2
    reaches: pickSecret
    hint: Work out the smallest and the largest value that your formula can give.

  hint:
    points: 2
    call: hint(guess, secret)
    for: { guess: numbers, secret: numbers }
    hints:
      - { expected: Correct, say: "A guess that equals the secret is neither too low nor too high." }
    hint: The answer is about the guess, not about the secret.

  prize:
    call: prize(tries)
    parts:
      early:
        points: 1
        for: { tries: earlyTries }
        hint: The first try earns 100 coins, and each further one 20 fewer.
      late:
        points: 1
        hidden: true
        for: { tries: lateTries }
        hint: The prize never falls below 10 coins.

  # The games are parts of one item, since a fault in main can spoil them all.
  game:
    parts:
      win:
        points: 2
        rolls: [37]
        transcript: |
          I am thinking of a number from 1 to 100.
          Your guess: <<50>>
          Too high.
          Your guess: <<25>>
          Too low.
          Your guess: <<37>>
          Correct!
          You earn 60 coins.
      loss:
        points: 1
        rolls: [100]
        hint: The player has exactly seven tries.
        transcript: |
          I am thinking of a number from 1 to 100.
          Your guess: <<1>>
          Too low.
          Your guess: <<2>>
          Too low.
          Your guess: <<3>>
          Too low.
          Your guess: <<4>>
          Too low.
          Your guess: <<5>>
          Too low.
          Your guess: <<6>>
          Too low.
          Your guess: <<7>>
          Too low.
          Out of tries. It was 100.
      askingAgain:
        points: 1
        rolls: [42]
        input: [$wrong, 42]
        for: { wrong: outOfRange }
        hint: Ask again for a guess outside 1 to 100, and do not count it as a try.
