"""
Runs one test of a file for a case. The test has the verdict that it would have in a run of the whole file: wherever the
program or the file can keep state, the tests before it are run first, unless they just have been.
"""

from __future__ import annotations

import builtins
import inspect
import re
import sys
from types import SimpleNamespace

from . import case as cases
from . import folder, framework, harness, meter, watchdog
from .case import Case, Stop
from .framework import Run, TestFile, TestName
from .modules import HOST, import_library
from .protocol import Json, Test, Value
from .submission import Submission
from .tested_modules import LackingName, TestedModules
from .thrown import places_of

# As a test's name, this stands for all the tests of a file. See model/unit-tests.ts.
EVERY_TEST = "*"
MAX_MESSAGE_CHARS = 600


class UnitTests:
    def __init__(self, submission: Submission) -> None:
        code = submission.load["code"]
        self._submission = submission
        self._tests = code["tests"]
        self._keeps_state = code["keepsState"] or self._tests["sharesState"]
        self._file: TestFile | None = None
        self._imports: TestedModules | None = None
        # What the loaded file depends on, and how many of its tests have been run or passed over since.
        self._context = ""
        self._done = 0
        # A test may run a file from its text, and a file that holds many edits then still needs its meter.
        vars(builtins)[HOST] = SimpleNamespace(meter=meter)

    def run(self, key: str, case: Case) -> None:
        test = self._tests["tests"][key]
        case.values.append(None)
        try:
            import_library(test["framework"])
            if test["name"] == EVERY_TEST:
                case.values[0] = self._run_every_test(test, case)
            else:
                self._judge(self._run_examples(test, case) if "examples" in test else self._run_test(test, case), test)
        except MemoryError:
            raise
        except BaseException as error:
            cases.latest = case
            self._judge([Run(error=error)], test)
            self.close()
        # What a test prints and draws is its own business.
        case.terminal = case.draws = None

    def close(self) -> None:
        file, imports, self._file, self._imports = self._file, self._imports, None, None
        if imports is None:
            return
        # The tear-down belongs to no case.
        latest, _ = cases.latest, Case({}, self._submission.load, ())
        try:
            with watchdog.Chore("tear-down"):
                if file and not watchdog.has_overrun("tear-down"):
                    file.close()
        except Stop:
            pass
        finally:
            cases.latest = latest
        imports.remove()
        for name in self._tests["files"]:
            sys.modules.pop(name.rpartition(".")[0], None)
        sys.path[:] = [path for path in sys.path if path != folder.PATH]
        self._submission.forget_modules()

    def _run_examples(self, test: Test, case: Case) -> list[Run]:
        from .on_doctest import run_examples

        self._begin(case)
        namespace = vars(self._submission.modules.load(test["module"]))
        return run_examples(test["examples"], test["line"], {k: v for k, v in namespace.items() if k != HOST})

    def _run_test(self, test: Test, case: Case) -> list[Run]:
        name = (*test["owner"], test["name"])
        stopped: set[TestName] = set()
        while True:
            file = self._loaded(test, case, name)
            names = list(file.functions)
            if name not in names:
                return [Run(is_skipped=True)]
            earlier = names[self._done : names.index(name)] if self._keeps_state else []
            culprit = next((one for one in earlier if one not in stopped and not self._aside(test, one, case)), None)
            if culprit is None:
                break
            stopped.add(culprit)
        self._submission.stand_ins.entered.clear()
        runs = self._run_one(name)
        if case.stopped:
            self.close()
        return runs

    def _run_every_test(self, test: Test, case: Case) -> list[Value]:
        self.close()
        verdicts: list[Value] = []
        for name in list(self._loaded(test, case).functions):
            if self._file is None:
                self._loaded(test, case)
            runs = self._aside(test, name, case) or [Run(error=Stop())]
            error = next((run.error for run in runs if run.error), None)
            if error:
                state = "failed" if framework.is_assertion(error) else "error"
            else:
                state = "skipped" if all(run.is_skipped for run in runs) else "passed"
            verdicts.append([".".join(name), state, _message_of(error) if error else ""])
        return verdicts

    def _aside(self, test: Test, name: TestName, case: Case) -> list[Run] | None:
        """Runs a test as a case of its own, which is not reported. None if it had to be stopped."""
        chore = f"{test['file']}:{'.'.join(name)}:{meter.variant}"
        if watchdog.has_overrun(chore):
            return [Run(error=Stop())]
        other = Case(case.setup, case.load, ())
        try:
            with watchdog.Chore(chore, watchdog.current.case_ms if watchdog.current else 0):
                runs = self._run_one(name)
        except (Stop, KeyboardInterrupt):
            other.stopped = True
        finally:
            cases.latest = case
        if other.stopped:
            self.close()
        return None if other.stopped else runs

    def _run_one(self, name: TestName) -> list[Run]:
        assert self._file and self._imports
        names = list(self._file.functions)
        self._done = names.index(name) + 1
        # A test such as `assert callable(f)` would pass on what stands for a lacking name.
        code = getattr(inspect.unwrap(self._file.functions[name] or len), "__code__", None)
        if lacking := sorted(self._imports.lacking.intersection(code.co_names if code else ())):
            return [Run(error=LackingName(lacking[0]))]
        following = names[self._done] if self._keeps_state and self._done < len(names) else None
        return self._file.run(name, following)

    def _loaded(self, test: Test, case: Case, name: TestName | None = None) -> TestFile:
        """The file is loaded again unless the test can follow what has been run."""
        edits = [meter.variant, self._submission.stand_ins.wanted] if self._keeps_state else []
        context = harness.spell([test["file"], test["framework"], case.setup.get("files"), edits])
        if self._file and context == self._context:
            is_past = name in list(self._file.functions)[: self._done]
            if not (is_past if self._keeps_state else folder.was_used):
                return self._file
        imports = self._begin(case)
        if watchdog.has_overrun(test["file"]):
            raise case.stop("time")
        with watchdog.Chore(test["file"]):
            self._file = framework.load(
                test["framework"], test["file"], case.load["code"]["setting"]["packages"]["names"]
            )
        self._context, self._done, imports.is_collecting, folder.was_used = context, 0, False, False
        case.terminal = case.draws = None
        return self._file

    def _begin(self, case: Case) -> TestedModules:
        tests = self._tests
        self.close()
        folder.prepare({**tests["sources"], **tests["files"], **case.setup.get("files", {})}, tests["resources"])
        self._submission.start_afresh()
        framework.discard_output()
        sys.path.insert(0, folder.PATH)
        self._imports = TestedModules(self._submission.modules, tests)
        return self._imports

    def _judge(self, runs: list[Run], test: Test) -> None:
        case = cases.latest
        assert case
        failed = [run for run in runs if run.error]
        if case.stopped or not (failed or all(run.is_skipped for run in runs)):
            return
        if not failed:
            case.note("assertion", detail="the test skipped itself, so it has shown nothing")
            return
        label, error, _, line = failed[0]
        assert error
        lines = [at for file, at in places_of(error) if file.replace("\\", "/").rpartition("/")[2] == test["file"]]
        place = {"line": line or lines[0]} if line or lines else {}
        case.note(
            **self._problem_of(error, case), test={**place, "run": label, "failed": len(failed), "runs": len(runs)}
        )

    def _problem_of(self, error: BaseException, case: Case) -> Json:
        if isinstance(error, LackingName):
            if str(error) not in self._submission.modules.top_level.unset:
                return {"kind": "missing", "detail": str(error)}
            error = NameError(f"name {str(error)!r} is not defined")
        if isinstance(error, SystemExit):
            return {"kind": "exit", "frames": case.frames_of(error)}
        if framework.is_assertion(error):
            return {"kind": "assertion", "frames": case.frames_of(error), "detail": _message_of(error)}
        return self._submission.problem_of(error)


def _message_of(error: BaseException) -> str:
    """Without the lines that compare two values letter by letter, and without addresses, which differ in each run."""
    first, *others = str(error).split("\n")
    kept = [
        first,
        *(line.strip(" +") for line in others if line.lstrip(" +").startswith(("where ", "and ", "assert "))),
    ]
    kept += [line.strip() for line in others[-1:] if line.startswith(" : ")]
    text = str(error) if first.startswith("expected: <") else " ".join(kept)
    return re.sub(r" at 0x[0-9a-fA-F]+| id='\d+'", "", text)[:MAX_MESSAGE_CHARS]
