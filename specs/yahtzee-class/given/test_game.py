"""The assignment's 13 acceptance tests. They share the seeded dice, so their order matters."""

from dice import Dice
from yahtzee import Yahtzee


def main() -> None:
    first = Yahtzee()
    fixed = game_of(2, 5, 3, 5, 6)
    first_reordered = game_of(6, 1, 1, 5, 2)

    report(1, str(first) == "Dice: {2, 1, 6, 5, 1}")
    report(2, str(fixed) == "Dice: {2, 5, 3, 5, 6}")
    report(3, first != fixed)
    report(4, first == first_reordered)
    report(5, first.get_value_count() == [2, 1, 0, 0, 1, 1])
    report(6, Yahtzee().get_value_count() == [0, 2, 0, 1, 1, 1])
    report(7, game_of(5, 3, 5, 5, 4).get_score_options() == [0, 0, 3, 4, 15, 0, 22, 0, 0, 0, 0, 0, 22])
    report(8, game_of(4, 4, 4, 4, 4).get_score_options() == [0, 0, 0, 20, 0, 0, 20, 20, 0, 0, 0, 50, 20])
    report(9, game_of(1, 3, 1, 3, 3).get_score_options() == [2, 0, 9, 0, 0, 0, 11, 0, 25, 0, 0, 0, 11])
    report(10, game_of(4, 5, 5, 6, 3).get_score_options() == [0, 0, 3, 4, 10, 6, 0, 0, 0, 30, 0, 0, 23])
    report(11, Yahtzee().score() == [21, 12])
    report(12, game_of(4, 5, 1, 2, 3).score() == [40, 10])
    # The last test scores the seventh random game.
    for _ in range(3):
        Yahtzee()
    report(13, Yahtzee().score() == [15, 6])


def game_of(*faces: int) -> Yahtzee:
    return Yahtzee([Dice(face) for face in faces])


def report(test: int, passed: bool) -> None:
    print("Test", test, "Passed" if passed else "Failed")


if __name__ == "__main__":
    main()
