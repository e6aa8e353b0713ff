SEED = 123456789
MULTIPLIER = 0x5DEECE66D
INCREMENT = 11


class RandomNumber:
    """One seeded stream for all dice, so that every run plays the same games. It is that of java.util.Random."""

    _state = SEED ^ MULTIPLIER

    @classmethod
    def get_random_number(cls, low: int, high: int) -> int:
        """From low to high, both included."""
        choices = high - low + 1
        if choices < 1:
            raise ValueError(f"There is no number from {low} to {high}.")
        # For a power of two Java takes the high bits, which are the more random ones.
        if 2**31 % choices == 0:
            return low + cls._next_bits() // (2**31 // choices)
        # A draw from the last, incomplete round of remainders would favour small results.
        while (draw := cls._next_bits()) >= 2**31 - 2**31 % choices:
            pass
        return low + draw % choices

    @classmethod
    def _next_bits(cls) -> int:
        """The top 31 of the state's 48 bits."""
        cls._state = (cls._state * MULTIPLIER + INCREMENT) % 2**48
        return cls._state >> 17
