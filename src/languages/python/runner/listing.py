"""Lists the tests in an instructor's files, for ../read-tests.ts. The request is on standard input, as JSON."""

from __future__ import annotations

import ast
import builtins
import contextlib
import doctest
import importlib.util
import inspect
import json
import os
import re
import signal
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

from compiler.state import may_keep_state
from compiler.uses import FUNCTIONS, Uses, is_main_guard

from . import folder, framework, guard
from .protocol import Json
from .thrown import places_of

# Only a run shows whether a test in such a file is switched on.
MAY_SKIP = re.compile("skip|xfail|expectedFailure", re.IGNORECASE)
# These keep state that no assignment in the file shows.
KEEPS_STATE = re.compile(r"scope\s*=|\bopen\(|\.write_|set[uU]p_?([cC]lass|[mM]odule)")
TRIAL_SECONDS = 2


def main() -> None:
    request, answers = json.load(sys.stdin), os.fdopen(os.dup(1), "w")
    guard.lock_down(request["setting"])
    framework.discard_output()
    folder.prepare(request["files"], request["resources"])
    unknown = [name for name in request["imported"] if not _can_import(name)]
    installed = [name for name in unknown if PathFinder.find_spec(name, request["setting"]["packages"]["folders"])]
    sys.path.insert(0, folder.PATH)
    unknown = [name for name in unknown if not (Path(name).is_dir() or Path(f"{name}.py").is_file())]
    sys.meta_path.append(_Blanks(unknown, " ".join(request["files"].values())))
    answer: Json = {"unknown": unknown, "installed": installed, "tests": [], "examples": {}}
    for file, name in request["frameworks"].items():
        try:
            if name == "doctest":
                answer["examples"][file] = list(_examples_in(file, request["documents"][file]))
            else:
                answer["tests"] += _tests_in(file, name, request["setting"]["packages"]["names"])
            answer["sharesState"] = any(_shares_state(request["files"][one]) for one in request["testFiles"])
        except BaseException as error:
            lines = [line for place, line in places_of(error) if os.path.basename(place) == file]
            line = getattr(error, "lineno", None) or next(iter(lines), 1)
            answer["error"] = {"file": file, "line": line, "message": f"{type(error).__name__}: {error}"}
            break
    answers.write(f"\n={json.dumps(answer)}\n")
    answers.flush()
    os._exit(0)


def _can_import(name: str) -> bool:
    try:
        return name in sys.modules or importlib.util.find_spec(name) is not None
    except ImportError:
        return False


def _tests_in(file: str, framework_name: str, packages: list[str]) -> Iterator[Json]:
    loaded = framework.load(framework_name, file, packages)
    may_skip = any(MAY_SKIP.search(path.read_text()) for path in Path().glob("*.py"))
    names = list(loaded.functions)
    for name, following in zip(names, [*names[1:], None]):
        if may_skip:
            with _time_limit():
                if all(run.is_skipped for run in loaded.run(name, following)):
                    continue
        yield {"listedIn": file, "owner": name[:-1], "name": name[-1], **_place_of(loaded.functions[name], file)}
    loaded.close()


def _place_of(function: Any, listed_in: str) -> Json:
    """The lines of a test's definition, with its decorators. None are given for one that other code has made."""
    code = getattr(inspect.unwrap(function or len), "__code__", None)
    if code and os.path.isfile(file := os.path.basename(code.co_filename)):
        for node in ast.walk(ast.parse(Path(file).read_text())):
            if isinstance(node, FUNCTIONS) and node.name == code.co_name:
                first = min(part.lineno for part in [node, *node.decorator_list])
                if first == code.co_firstlineno:
                    return {"file": file, "line": node.lineno, "lines": [first, node.end_lineno]}
    return {"file": listed_in, "line": 1}


def _examples_in(file: str, text: str) -> Iterator[Json]:
    """Each docstring that has examples or, in a file that is no Python, the whole text."""
    stem = file.rpartition(".")[0]
    for name, line, docstring in _docstrings_in(ast.parse(text), []) if file.endswith(".py") else [([], 1, text)]:
        if not all(one.options.get(doctest.SKIP) for one in doctest.DocTestParser().get_examples(docstring, file)):
            yield {"owner": name[:-1], "name": name[-1] if name else stem, "line": line, "text": docstring}


def _docstrings_in(node: Any, name: list[str]) -> Iterator[tuple[list[str], int, str]]:
    if docstring := ast.get_docstring(node, clean=False):
        yield name, node.body[0].lineno, docstring
    for member in node.body if not isinstance(node, FUNCTIONS) else ():
        if isinstance(member, (*FUNCTIONS, ast.ClassDef)):
            yield from _docstrings_in(member, [*name, member.name])


def _shares_state(text: str) -> bool:
    uses = {statement: Uses(statement) for statement in ast.parse(text).body}
    return bool(KEEPS_STATE.search(text)) or may_keep_state(uses, set(filter(is_main_guard, uses)))


@contextlib.contextmanager
def _time_limit() -> Iterator[None]:
    """A test may never end on a blank module. Windows has no such timer."""
    if sys.platform != "win32":
        signal.signal(signal.SIGVTALRM, lambda *_: sys.exit())
        signal.setitimer(signal.ITIMER_VIRTUAL, TRIAL_SECONDS, TRIAL_SECONDS)
    yield
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


class _Blanks:
    """Where there is no reference, a module that has any name stands for each of the student's."""

    def __init__(self, names: list[str], text: str) -> None:
        self._names = names
        self._words = set(re.findall(r"\b[A-Za-z]\w*", text)) - set(dir(builtins))

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        is_blank = name.partition(".")[0] in self._names
        return importlib.util.spec_from_loader(name, self, is_package=True) if is_blank else None  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        def member(name: str) -> Any:
            if name == "__all__":
                return list(self._words - set(sys._getframe(1).f_globals))
            if name.startswith("__"):
                raise AttributeError(name)
            # A framework would take a mock that has any attribute for a test or a fixture.
            return MagicMock(name=name, pytestmark=[], _pytestfixturefunction=None)

        vars(module).update(__getattr__=member)
