"""Runs tests in a session of the real pytest, which is kept open from one test to the next."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Generator, Sequence
from typing import Any

import pytest
from _pytest.config import _prepareconfig

from .framework import Run, TestName

# These write files, start threads or collect garbage after every test, and have no say in a verdict.
UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "stepwise", "junitxml", "unraisableexception", "threadexception")
OPTIONS = ("--capture=no", "--tb=no", "-q", "--color=no", "--basetemp=.pytest", "--rootdir=.", "--confcutdir=.")


class PytestFile:
    def __init__(self, file: str, packages: Sequence[str]) -> None:
        plugins = [f"no:{name}" for name in UNUSED_PLUGINS] + _plugins_of(packages)
        self._listener = _Listener()
        arguments = [*OPTIONS, "-c", os.devnull, *(word for name in plugins for word in ("-p", name)), file]
        try:
            self._config = config = _prepareconfig(arguments, [self._listener])
        except Exception as error:
            raise error.__cause__ or error from None
        config._do_configure()
        session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=session)
        config.hook.pytest_collection(session=session)
        if error_in_file := self._listener.error_in_file:
            self.close()
            raise error_in_file
        self._items: dict[TestName, list[Any]] = {}
        for item in session.items:
            owners = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
            self._items.setdefault((*owners, getattr(item, "originalname", None) or item.name), []).append(item)
            _require_fixtures(item)
        self.functions = {name: getattr(items[0], "function", None) for name, items in self._items.items()}

    def run(self, name: TestName, following: TestName | None) -> list[Run]:
        items, runs = self._items[name], []
        for item, next_item in zip(items, [*items[1:], self._items[following][0] if following else None]):
            self._listener.run = Run()
            self._config.hook.pytest_runtest_protocol(item=item, nextitem=next_item)
            runs.append(self._listener.run._replace(label=item.name.partition("[")[2][:-1]))
        return runs

    def close(self) -> None:
        # A test that was stopped may have left pytest in any state.
        with contextlib.suppress(Exception):
            self._config._ensure_unconfigure()


class _Listener:
    """A plugin that keeps the first thing to go wrong in a test's set-up, call or tear-down."""

    run = Run()
    error_in_file: BaseException | None = None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, None]:
        # pytest would quote the source of every frame, which takes longer than the test.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
        report = (yield).get_result()
        if self.run.error:
            return
        if report.skipped or hasattr(report, "wasxfail"):
            self.run = Run(is_skipped=True)
        elif report.failed:
            self.run = Run(error=call.excinfo.value if call.excinfo else AssertionError(str(report.longrepr)))

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            self.error_in_file = (error.__cause__ if isinstance(error, node.CollectError) else None) or error


def _require_fixtures(item: Any) -> None:
    """A test that asks for a fixture which nothing defines would fail for every program."""
    known = getattr(getattr(item, "_fixtureinfo", None), "name2fixturedefs", {})
    given = getattr(getattr(item, "callspec", None), "params", {})
    lacking = [name for name in getattr(item, "fixturenames", ()) if name not in (*known, *given, "request")]
    if lacking and not any(item.iter_markers("skip")):
        error = LookupError(f"{item.name} asks for the fixture {lacking[0]}, which is not defined")
        vars(error).update(lineno=item.location[1] + 1)
        raise error


def _plugins_of(packages: Sequence[str]) -> list[str]:
    """The modules by which the listed packages, such as pytest_mock, plug into pytest."""
    others = [name for name in packages if name != "pytest"]
    if not any(name.startswith(("pytest_", "hypothesis")) for name in others):
        return []
    from importlib.metadata import distributions

    points = [point for package in distributions() for point in package.entry_points if point.group == "pytest11"]
    return [point.value for point in points if any(name in point.value for name in others)]
