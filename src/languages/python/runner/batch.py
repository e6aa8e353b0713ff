"""Runs the cases of one batch, and reports each."""

from __future__ import annotations

import itertools

from . import TYPE_CHECKING, folder, harness, meter, watchdog
from .case import Case
from .steps import Steps
from .submission import Submission

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .protocol import Json, Value

MAX_BATCH_CHARS = 16 << 20
RESERVE_BYTES = 1 << 20

# Leaves room to report that there is no room.
_reserve = [bytes(RESERVE_BYTES)]


class Batch:
    def __init__(self, submission: Submission, request: Json) -> None:
        self._submission = submission
        self._request = request
        self._is_careful = bool(request.get("careful"))
        self._sent_chars = 0

    def run(self) -> str:
        """Returns the line that ends the batch."""
        submission, request = self._submission, self._request
        state, load, each_ms = request.get("state"), submission.load, request["eachMicros"] / 1000
        submission.stand_ins.begin(request)
        submission.is_reusable = submission.is_reusable and state == "continue"
        meter.begin(request.get("meter"))
        submission.modules.top_level.may_store = not any(map(request.get, ("meter", "standIns", "trace")))
        called = next((step["expression"].get("call") for step in request["steps"]), None)
        is_test = "tests" in load["code"] and called in load["code"]["tests"]["tests"]
        if not is_test:
            submission.close_tests()
        steps = Steps(submission, request)
        watch = watchdog.current = watchdog.Watch(request, self._end_early)
        for setup, inputs in self._cases():
            case = Case(setup, load, inputs)
            try:
                if is_test:
                    submission.unit_tests().run(str(called), case)
                else:
                    self._prepare(setup)
                    steps.run(case)
            except MemoryError:
                _reserve.clear()
                with harness.lock:
                    watch.overrun(case, "memory")
            with harness.lock:
                self._report(case)
            watch.batch_ms += each_ms
            is_spoilt = case.stopped or case.in_program or folder.was_used or (case.lists and "problems" in case.lists)
            submission.is_reusable = state is not None and not (state == "mayShare" and is_spoilt)
            if case.ends_batch:
                break
        return self._end()

    def _prepare(self, setup: Json) -> None:
        if folder.was_used or "files" in setup:
            folder.prepare(setup.get("files", {}))
        if not self._submission.is_reusable:
            self._submission.start_afresh()

    def _cases(self) -> Iterator[tuple[Json, Sequence[Value]]]:
        domains, derived = self._request["domains"], self._request.get("derived", [])
        first = self._request.get("from", 0)
        if "cases" in self._request:
            for setup in self._request["cases"][first:]:
                yield setup, _inputs_at(domains, setup["at"]) + [values[setup["at"]] for values in derived]
        else:
            for at, inputs in itertools.islice(enumerate(itertools.product(*domains)), first, None):
                yield {"at": at}, [*inputs, *[values[at] for values in derived]] if derived else inputs

    def _report(self, case: Case) -> None:
        if self._sent_chars > MAX_BATCH_CHARS:
            case.note("output")
        line = harness.spell(self._describe(case))
        self._sent_chars += len(line)
        harness.send(line, self._is_careful)
        case.is_reported = True

    def _describe(self, case: Case) -> Json:
        seen: Json = {"values": case.values}
        if case.after:
            seen["after"] = case.after
        if terminal := case.terminal:
            keys = ("out", "read", "sawEnd", "err")
            held = (terminal.screen, terminal.lines_read, terminal.saw_end, terminal.errors)
            seen.update((key, value) for key, value in zip(keys, held) if value)
        if case.exit_code:
            seen["exit"] = case.exit_code
        if case.exit_text is not None:
            seen["exitText"] = case.exit_text
        if "writes" in case.setup:
            seen["files"] = folder.read_written(case.setup["writes"], case.load["outputBytes"])
        if case.draws and case.draws.total and self._request.get("showDraws"):
            seen.update(draws=case.draws.counts, lastLevel=case.draws.last_level)
            if case.draws.site is not None:
                seen["site"] = case.draws.site
        if case.lists:
            keys = ("problems", "corrected", "unsure", "effects")
            seen.update((key, case.lists[key]) for key in keys if key in case.lists)
        return seen

    def _end(self, restart: bool = False, **more: str) -> str:
        stand_ins = self._submission.stand_ins
        is_shared = self._request.get("state") == "mayShare" and self._submission.load["code"]["keepsState"]
        end = {"entered": sorted(stand_ins.entered), "shared": is_shared}
        traced = {} if stand_ins.traced is None else {"traced": list(stand_ins.traced.values())}
        metered = {"metered": meter.reading()} if self._request.get("meter") else {}
        return "." + harness.spell({**end, **traced, **metered, "restart": restart, **more})

    def _end_early(self, overrun: Case | str) -> None:
        if isinstance(overrun, str):
            harness.send(self._end(restart=True, remember=overrun))
        else:
            self._report(overrun)
            harness.send(self._end(restart=True))


def _inputs_at(domains: list[list[Value]], at: int) -> list[Value]:
    """The same as inputsAt in model/domains.ts."""
    inputs = []
    for domain in reversed(domains):
        at, place = divmod(at, len(domain))
        inputs.append(domain[place])
    return inputs[::-1]
