"""Prints the full name of each module and member of the standard library whose last part is one of the arguments."""

import importlib
import importlib.util
import sys

# A member that is given without its module, such as `permutations`, is looked for in these.
USUAL = (
    "bisect builtins collections copy csv dataclasses datetime decimal fractions functools heapq io itertools json "
    "math operator os pathlib random re statistics string sys textwrap time typing"
)
# Importing one of these prints a poem or opens a browser.
JOKES = {"this", "antigravity", "__hello__", "__phello__"}


def report(path: str, value: object, words: set[str], depth: int) -> None:
    for name in dir(value):
        if name in words:
            print(f"{path}.{name}")
        member = getattr(value, name, None)
        if depth > 1 and (name in words or isinstance(member, type)):
            report(f"{path}.{name}", member, words, depth - 1)


def main() -> None:
    words = set(sys.argv[1:])
    for module in (words | set(USUAL.split())) - JOKES:
        if importlib.util.find_spec(module):
            print(module)
            try:
                report(module, importlib.import_module(module), words, 2)
            except ImportError:
                # A module such as turtle may be there without the system library that it needs.
                continue


main()
