"""Runs tests with unittest's own loader and suites."""

from __future__ import annotations

import copy
import importlib.util
import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any

from .framework import Run, TestName


class UnittestFile:
    def __init__(self, file: str) -> None:
        spec: Any = importlib.util.spec_from_file_location(file.rpartition(".")[0], os.path.abspath(file))
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        self._cases: dict[TestName, list[unittest.TestCase]] = {}
        self.functions: dict[TestName, Any] = {}
        for case in _flattened(unittest.TestLoader().loadTestsFromModule(module)):
            name = (type(case).__name__, case._testMethodName)
            self._cases.setdefault(name, []).append(case)
            self.functions[name] = getattr(case, case._testMethodName)
        self._result = _Result()

    def run(self, name: TestName, following: TestName | None) -> list[Run]:
        result = self._result
        result.runs = []
        # A suite that runs inside another leaves the set-up of its class and module standing.
        result._testRunEntered = True
        unittest.TestSuite(map(copy.copy, self._cases[name])).run(result)
        # unittest reports a set-up that failed only once, and then passes over the tests that need it.
        return result.runs or [result.failed_set_up]

    def close(self) -> None:
        self._result._testRunEntered = False
        unittest.TestSuite().run(self._result)


class _Result(unittest.TestResult):
    _testRunEntered = False

    def __init__(self) -> None:
        super().__init__()
        self.runs: list[Run] = []
        self.failed_set_up = Run(is_skipped=True)

    def _add(self, test: object, run: Run) -> None:
        if isinstance(test, unittest.TestCase):
            self.runs.append(run)
        elif str(test).startswith("setUp"):
            self.failed_set_up = run

    def addSuccess(self, test: Any) -> None:
        if not self.runs:
            self._add(test, Run())

    def addError(self, test: Any, err: Any) -> None:
        self._add(test, Run(error=err[1]))

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        self._add(test, Run(subtest._subDescription().strip("[]()"), err and err[1]))

    def addSkip(self, test: Any, reason: str = "") -> None:
        self._add(test, Run(is_skipped=True))

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.addSkip(test)

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.addSkip(test)


def _flattened(suite: Any) -> Iterator[unittest.TestCase]:
    for member in suite:
        yield from _flattened(member) if isinstance(member, unittest.TestSuite) else [member]
