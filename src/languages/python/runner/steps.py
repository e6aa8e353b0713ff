"""Carries out a batch's steps. Each expression is turned into a function once, and that is called for each case."""

from __future__ import annotations

from . import TYPE_CHECKING, harness
from .arguments import ANY, inside
from .case import Case, Missing, Stop
from .encode import encode
from .operators import UNLISTED
from .stand_ins import note_step
from .submission import Submission
from .terminal import MAX_ERROR_CHARS

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .protocol import Json, Value, ValueType

    Action = Callable[[Case], Any]


UNWATCHED = ("whole", "real", "boolean", "character", "text")


class Data:
    """A variable's value that has not been given to the student's code yet, and so has no type."""

    def __init__(self, value: Value) -> None:
        self.value = value


class Failed:
    """Stands in a variable for the value that its step did not give."""

    def __init__(self, error: BaseException) -> None:
        self.error = error


class Steps:
    def __init__(self, submission: Submission, batch: Json) -> None:
        self._submission = submission
        self._keeps_going = bool(batch.get("keepGoing"))
        last = len(batch["steps"]) - 1
        self._steps = [(at, *self._prepare(step, at == last)) for at, step in enumerate(batch["steps"])]

    def run(self, case: Case) -> None:
        values = case.values
        for at, action, save, is_shown in self._steps:
            case.step = at
            values.append(None)
            try:
                value = action(case)
                if save:
                    case.variables[save] = value
                elif is_shown:
                    values[at] = encode(value, self._submission)
            except BaseException as error:
                self._explain(error, case)
                if save:
                    case.variables[save] = Failed(error)
                if not self._keeps_going:
                    break
            if case.stopped:
                return
        if case.watched and not case.stopped:
            self._note_arguments(case, *case.watched)

    def _note_arguments(self, case: Case, args: list[object], before: list[Value]) -> None:
        try:
            after = _snapshot(args)
            if after != before:
                case.after = after
        except BaseException as error:
            self._explain(error, case)

    def _explain(self, error: BaseException, case: Case) -> None:
        if case.stopped or isinstance(error, Stop):
            return
        if isinstance(error, MemoryError):
            raise error
        if isinstance(error, SystemExit):
            _end_program(error, case)
        elif isinstance(error, Missing):
            case.note("missing", detail=str(error))
        else:
            case.note(**self._submission.problem_of(error))

    def _prepare(self, step: Json, is_last: bool) -> tuple[Action, str | None, bool]:
        expression, save = step["expression"], step.get("save")
        if save and ("value" in expression or "input" in expression):
            return lambda case: Data(_plain(expression, case)), save, False
        binding = self._submission.load["bindings"].get(expression.get("call"))
        action = self._call(expression, is_last) if "call" in expression else self._action(expression, None)
        return action, save, not (binding and binding["isVoid"])

    def _action(self, expression: Json, declared: ValueType | None) -> Action:
        """`declared` is the type of the parameter that the value goes to, if it goes to one."""
        submission, wanted = self._submission, declared or ANY
        make = submission.maker.for_type(wanted)
        if "input" in expression:
            at = expression["input"]
            return lambda case: make(case.inputs[at])
        if "value" in expression:
            return lambda _: make(expression["value"])
        if "call" in expression:
            return self._call(expression, False)
        if "variable" in expression:
            return lambda case: _variable(expression["variable"], case, make, declared is not None)
        if "list" in expression:
            elements = [self._action(element, inside(wanted)) for element in expression["list"]]
            collect: Any = {"set": set, "tuple": tuple}.get(submission.maker.kind_of(wanted) or "", list)
            return lambda case: collect([element(case) for element in elements])
        inner = self._action(expression.get("sorted") or expression.get("of") or expression["on"], None)
        if "sorted" in expression:
            return lambda case: make(harness.ask({"sort": encode(inner(case))})["give"]["value"])
        if "each" in expression:
            return lambda case: submission.construct_each(expression["each"], inner(case))
        if "args" in expression:
            operator = UNLISTED[expression["field"]]
            operands = [inner, *(self._action(argument, None) for argument in expression["args"])]
            return lambda case: operator(*[operand(case) for operand in operands])
        return lambda case: self._field(inner(case), expression["field"])

    def _field(self, holder: object, name: str) -> object:
        own = self._submission.field_name(holder, name)
        if own is None:
            raise Missing(name)
        return getattr(holder, own)

    def _call(self, expression: Json, watches_arguments: bool) -> Action:
        submission, key = self._submission, expression["call"]
        binding = submission.load["bindings"].get(key)
        if binding is None:
            return lambda _: submission.binding(key)
        on = self._action(expression["on"], None) if "on" in expression else None
        types = [*binding["takes"], *[ANY] * len(expression["args"])]
        arguments = [self._action(*pair) for pair in zip(expression["args"], types)]
        # A call cannot change a number or a text.
        watches_arguments &= any(
            submission.maker.kind_of(declared) not in UNWATCHED for declared in types[: len(arguments)]
        )
        owner, keeps_origins = binding["owner"], submission.stand_ins.keeps_origins

        def run_program(case: Case) -> None:
            case.in_program = True
            submission.run_program(key, arguments[0](case) if arguments else [])

        def construct(case: Case) -> object:
            kind = submission.owner(owner)
            if not keeps_origins:
                submission.stand_ins.enter(key)
                return kind(*[argument(case) for argument in arguments])
            contents = arguments[0](case) if arguments and key in submission.stand_ins.wanted else None
            return submission.construct(key, [argument(case) for argument in arguments], contents)

        def call(case: Case) -> object:
            # The module comes first, since an argument may be a constant of one of its enums.
            receiver = on(case) if on else submission.owner(owner)
            case.in_program = False
            args = []
            for argument in arguments:
                args.append(argument(case))
            if watches_arguments:
                case.watched = args, _snapshot(args)
            result = submission.call(key, receiver, args)
            if keeps_origins:
                note_step(key, binding, receiver, args)
            return result

        return run_program if binding["isProgram"] else construct if binding["name"] == "new" else call


def _plain(expression: Json, case: Case) -> Value:
    return expression["value"] if "value" in expression else case.inputs[expression["input"]]


def _variable(name: str, case: Case, make: Callable[[Value], object], is_argument: bool) -> object:
    held = case.variables.get(name)
    if isinstance(held, Failed):
        raise held.error
    if isinstance(held, Data):
        held = make(held.value)
        if is_argument:
            # It now holds what was made of it, so that later steps see any change.
            case.variables[name] = held
    return held


def _snapshot(args: list[object]) -> list[Value]:
    """An object's insides are the student's own business."""
    values = []
    for arg in args:
        value = encode(arg)
        values.append(None if type(value) is dict and ("made" in value or "opaque" in value) else value)
    return values


def _end_program(request: SystemExit, case: Case) -> None:
    code = request.code
    if code is not None and not isinstance(code, int):
        case.exit_text = str(code)[:MAX_ERROR_CHARS]
    case.exit_code = int(code) if isinstance(code, int) else int(code is not None)
    if not case.in_program:
        case.note("exit", frames=case.frames_of(request))
    case.stopped = True
