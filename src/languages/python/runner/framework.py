"""What the runner needs of a test framework. Each of the modules named `on_...` drives a real one."""

from __future__ import annotations

import importlib
import io
import sys
import unittest
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

# The classes that a test is in, then its own name.
TestName = tuple[str, ...]


class Run(NamedTuple):
    """One run of a test. A test with parameters has several."""

    label: str = ""
    error: BaseException | None = None
    is_skipped: bool = False
    # The line of the test's file that failed, where the error's traceback does not show it.
    line: int | None = None


class TestFile(Protocol):
    """A file of tests as its framework has loaded it."""

    # By name and in the order in which the framework runs them. A test that is no function has None.
    functions: dict[TestName, Any]

    def run(self, name: TestName, following: TestName | None) -> list[Run]:
        """What `following` shares with this test, such as the set-up of their class, is left standing."""

    def close(self) -> None: ...


class _Nowhere(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return len(data)


def discard_output() -> None:
    """A test judges for itself what is printed, and the framework's own report is of no use."""
    for name in ("stdout", "stderr"):
        stream = io.TextIOWrapper(io.BufferedWriter(_Nowhere()), "utf-8", "replace")
        vars(sys).update({name: stream, f"__{name}__": stream})


def load(framework: str, file: str, packages: Sequence[str]) -> TestFile:
    """The file is in the working folder. Raises whatever keeps it from being loaded."""
    importlib.invalidate_caches()
    main = unittest.main
    # Many files end by starting their own tests, some without asking whether they are the program.
    vars(unittest).update(main=lambda *_, **__: None)
    try:
        if framework == "pytest":
            from .on_pytest import PytestFile

            return PytestFile(file, packages)
        from .on_unittest import UnittestFile

        return UnittestFile(file)
    finally:
        vars(unittest).update(main=main)


def is_assertion(error: BaseException) -> bool:
    """`pytest.fail` and `pytest.raises` have an exception of their own."""
    return isinstance(error, AssertionError) or type(error).__name__ == "Failed"
