from random_number import RandomNumber

NOT_ROLLED = -1


class Dice:
    """One six-sided die."""

    def __init__(self, value: int = NOT_ROLLED) -> None:
        self.value = value

    def get_value(self) -> int:
        return self.value

    def roll(self) -> None:
        self.value = RandomNumber.get_random_number(1, 6)
