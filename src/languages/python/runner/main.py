"""Answers the harness until it goes away."""

from __future__ import annotations

import gc

from . import folder, guard, harness, interpreter, memory, modules, steered, watchdog
from .batch import Batch
from .submission import Submission

LOADED = '.{"entered":[]}'
# A batch arrives as thousands of small lists, none of which is garbage.
ALLOCATIONS_PER_COLLECTION = 50_000


def main() -> None:
    try:
        _serve()
    except MemoryError:
        harness.end_process("out of memory")
    except BaseException as fault:
        import traceback

        harness.end_process(
            "rollgrade.runner: " + "".join(traceback.format_exception(None, fault, fault.__traceback__))
        )


def _serve() -> None:
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    submission = Submission(harness.receive()["load"])
    watchdog.start(memory.limit(submission.load["memoryBytes"], submission.load["code"]["setting"]))
    interpreter.set_up()
    steered.steer()
    folder.redirect_open()
    modules.redirect_imports()
    guard.refuse_threads()
    guard.lock_down(submission.load["code"]["setting"])
    answer = LOADED
    while True:
        message = harness.send_and_receive(answer)
        if "load" in message:
            submission.close_tests()
            submission.forget_modules()
            submission, answer = Submission(message["load"]), LOADED
            guard.lock_down(submission.load["code"]["setting"])
        else:
            answer = Batch(submission, message["run"]).run()
