"""Runs the examples of one docstring or text with doctest's own parser and checker."""

from __future__ import annotations

import doctest
from typing import Any

from .framework import Run


class _Runner(doctest.DocTestRunner):
    first_failure: Run | None = None

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        if got.startswith("Traceback"):
            got = got.rstrip().rpartition("\n")[2]
        want = example.exc_msg or example.want
        self._note(
            test, example, AssertionError(f"expected: <{want.rstrip(chr(10))}> but was: <{got.rstrip(chr(10))}>")
        )

    def report_unexpected_exception(self, out: Any, test: Any, example: doctest.Example, exc_info: Any) -> None:
        self._note(test, example, exc_info[1])

    def _note(self, test: Any, example: doctest.Example, error: BaseException) -> None:
        self.first_failure = self.first_failure or Run(error=error, line=test.lineno + example.lineno)


def run_examples(text: str, first_line: int, namespace: dict[str, Any]) -> list[Run]:
    """The examples see a copy of the names of the student's module."""
    runner = _Runner(verbose=False)
    runner.run(doctest.DocTestParser().get_doctest(text, namespace, "examples", None, first_line))
    return [runner.first_failure or Run()]
