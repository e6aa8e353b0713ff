"""The program that the conformance suite runs. The suite finds some lines by the comments that end them."""

import logging
import os
import random
import secrets
import socket
import sys
import time
from enum import Enum
from pathlib import Path

from point import Point


class Suit(Enum):
    RED = 1
    BLACK = 2


class Overdrawn(Exception):
    pass


calls = 0


def next_long(n):
    return n + 1


def square(n):
    return n * n


def half(x):
    return x / 2


def next_letter(letter):
    return chr(ord(letter) + 1)


def shout(text):
    return None if text is None else text + "!"


def opposite(truth):
    return not truth


def negated(numbers):
    return [-n for n in numbers]


def halves(numbers):
    return [x / 2 for x in numbers]


def flipped(rows):
    return rows[::-1]


def with_z(words):
    return words | {"z"}


def by_length(lengths):
    words = {}
    for word, length in lengths.items():
        words.setdefault(length, []).append(word)
    return words


def swapped(pair):
    return pair[::-1]


def other(suit):
    return Suit.BLACK if suit is Suit.RED else Suit.RED


def formless():
    return object()


def diagonal(count):
    return [Point(at, at) for at in range(count)]


def sum_of_x(points):
    return sum(point.get_x() for point in points)


def reverse(points):
    points.reverse()


def fill(numbers, value):
    numbers[:] = [value] * len(numbers)


def note(counts, seen, word):
    counts[word] = counts.get(word, 0) + 1
    seen.add(word)


def positive(n):
    if n < 0:
        raise ValueError("negative")
    return n


def withdraw(amount):
    raise Overdrawn(f"{amount} is too much")


def crash():
    return len(shout(None))  # crashes


def twice(n):
    return 2 * n


def four_times(n):
    return twice(twice(n=n))


def filled_sum(value):
    numbers = [0, 0]
    fill(numbers, value)
    return sum(numbers)


def roll():
    return random.randint(1, 6)  # draws


def roll_two():
    return 10 * roll() + secrets.choice(range(1, 7))


def fraction():
    return random.Random().random()


def roll_ask_roll():
    return f"{roll()}{ask()}{roll()}"


def roll_until_six():
    return 1 if roll() == 6 else 1 + roll_until_six()


def ask():
    return input("Name? ")


def greet():
    print("Hello,", ask())


def ask_in_other_ways():
    sys.stdout.write("First? ")
    first = sys.stdin.readline().rstrip("\n")
    print("Second? ", end="")
    with open(0, "rb") as keyboard:
        return first + keyboard.readline().decode().rstrip("\n")


def warn():
    print("careful", file=sys.stderr)
    print("fine")


def log():
    logging.warning("logged")


def quit(code):
    sys.exit(code)  # exits


def copy(source, target):
    with open(target, "w") as file:
        file.write(Path(source).read_text())


def exists(name):
    return os.path.exists(name)


def count():
    global calls
    calls += 1
    return calls


def connect(really):
    """The socket is never given an address."""
    if really:
        socket.socket().close()  # connects
    return 0


def descend(depth):
    return 0 if depth == 0 else 1 + descend(depth - 1)


def nap(seconds):
    time.sleep(seconds)


def flood():
    while True:
        print("xxxxxxx", end="")


def hoard():
    held = []
    while True:
        held.append([1] * 100_000)


def spin():
    while True:
        try:
            while True:
                twice(1)
        except BaseException:
            continue


def main():
    if len(sys.argv) < 2:
        print("No words", file=sys.stderr)
        sys.exit(2)
    print("|".join(sys.argv[1:]))


main()
