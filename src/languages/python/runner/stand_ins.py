"""Sits in front of each of the spec's methods, to put its calls to the harness or to record them."""

from __future__ import annotations

from types import FunctionType

from . import TYPE_CHECKING, harness
from .arguments import ANY, ArgumentMaker
from .case import now
from .draws import draws
from .encode import encode
from .terminal import terminal

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .protocol import Binding, Json, Value

    Method = Callable[..., Any]


ITSELF = {"opaque": "this"}


class HeldCall:
    """A call that has been stopped on its way to the student's method."""

    def __init__(self, call: Json, binding: Binding, args: Sequence[object], run_own: Callable[[], object]) -> None:
        self.call = call
        self.binding = binding
        self.args = args
        self.run_own = run_own


class StandIns:
    def __init__(self, bindings: dict[str, Binding], maker: ArgumentMaker) -> None:
        self._bindings = bindings
        self._maker = maker
        self.entered: set[str] = set()
        self.begin({"steps": []})

    def begin(self, batch: Json) -> None:
        self.entered.clear()
        self.wanted: dict[str, Json] = batch.get("standIns") or {}
        self.traced: dict[str, Json] | None = {} if batch.get("trace") else None
        self._is_careful = bool(batch.get("careful"))
        self._lasting: dict[str, Json] = {}
        self._holds_all = self._is_careful or self.traced is not None
        # The objects in a list are told apart by how they were made, should a method put them in another order.
        self.keeps_origins = bool(self.wanted) or self.traced is not None or '"list":' in harness.spell(batch["steps"])

    def enter(self, key: str) -> None:
        if self._is_careful and key not in self.entered:
            with harness.lock:
                harness.send(f"+{key}")
        self.entered.add(key)

    def wrap(self, keys: list[str], own: Method, skipped: int = 0) -> Method:
        """One function serves all the overloads in `keys`. Its first `skipped` parameters are `self` or `cls`."""
        key, enter, is_overloaded = keys[0], self.entered.add, len(keys) > 1

        def wrapper(*args: object, **named: object) -> object:
            if self._holds_all or is_overloaded or key in self.wanted:
                held = self._hold(keys, own, skipped, args, named)
                if held:
                    return self._handle(held)
            else:
                enter(key)
            return own(*args, **named)

        wrapper.__name__, wrapper.__doc__ = getattr(own, "__name__", key), own.__doc__
        if type(own) is FunctionType:
            # inspect, pickle and doctest must take it for the student's own function.
            wrapper.__module__, wrapper.__qualname__ = own.__module__, own.__qualname__
            vars(wrapper).update(vars(own), __wrapped__=own)
        else:
            # Such as the cache_clear of a function under lru_cache.
            vars(wrapper).update({name: getattr(own, name) for name in dir(own) if not name.startswith("_")})
        return wrapper

    def _hold(
        self, keys: list[str], own: Method, skipped: int, given: tuple[object, ...], named: dict[str, object]
    ) -> HeldCall | None:
        """Nothing is held of a call that fits no signature of the spec, as one with an accumulator may not."""
        names = own.__code__.co_varnames[len(given) : len(given) + len(named)] if type(own) is FunctionType else ()
        args = [*given[skipped:], *(named[name] for name in names if name in named)]
        fitting = [key for key in keys if len(self._bindings[key]["order"]) == len(args)]
        key = max(fitting or keys, key=lambda key: self._maker.likeness(args, self._bindings[key]["takes"]))
        self.enter(key)
        if not fitting or len(args) < len(given) - skipped + len(named):
            return None
        if key not in self.wanted and self.traced is None:
            return None
        binding = self._bindings[key]
        call = _describe(key, binding, given[0] if skipped else None, args)
        return HeldCall(call, binding, args, lambda: own(*given, **named))

    def _handle(self, held: HeldCall) -> object:
        stand_in = self.wanted.get(held.call["method"])
        if stand_in is None:
            return self._trace(held)
        count = stand_in.get("draws", 0)
        if not stand_in["runOwn"]:
            return self._answer(held, count, ())
        dice = draws()
        was_aside = dice.aside
        dice.aside = was_aside or count > 0
        try:
            value = held.run_own()
        finally:
            dice.aside = was_aside
        return self._answer(held, count, (value,))

    def _answer(self, held: HeldCall, count: int, ran: tuple[object, ...]) -> object:
        """`ran` holds what the student's method returned, if it was run."""
        case, binding = now(), held.binding
        question: Json = {"call": held.call}
        if ran:
            question["own"] = {"value": encode(ran[0]), "after": [encode(arg) for arg in held.args]}
        levels = [draws().level() for _ in range(count)]
        text = harness.spell(question)
        reply = self._lasting.get(text)
        if reply is None:
            read = case.terminal.lines_read if case.terminal else 0
            reply = harness.ask({**question, "levels": levels, "at": case.setup["at"], "read": read})
        if reply.get("lasting"):
            self._lasting[text] = reply
        if "mark" in reply:
            case.add(reply["mark"], held.call["method"])
        if "give" not in reply:
            return ran[0] if ran else held.run_own()

        answer = reply["give"]
        types = [*binding["takes"], *[ANY] * len(held.args)]
        for argument, contents, declared in zip(held.args, answer.get("after", ()), types):
            self._maker.overwrite(argument, contents, declared)
        if answer.get("out"):
            terminal().replay(answer["out"], answer.get("read", 0))
        if not binding["isVoid"]:
            return self._maker.make(answer["value"], binding["returns"])
        # The student's method may return something although the spec's does not.
        return next(iter(ran or held.args), None)

    def _trace(self, held: HeldCall) -> object:
        text = harness.spell(held.call)
        if self.traced is None or text in self.traced:
            return held.run_own()
        keyboard, dice = terminal(), draws()
        lines, drawn, printed = keyboard.lines_read, dice.total, len(keyboard.screen)
        value = held.run_own()
        record = {"call": held.call, "value": encode(value), "after": [encode(arg) for arg in held.args]}
        if out := keyboard.screen[printed:]:
            record["out"] = out
        if (keyboard.lines_read, dice.total) == (lines, drawn):
            self.traced[text] = record
        else:
            now().add("effects", {**record, "lines": [lines, keyboard.lines_read], "draws": [drawn, dice.total]})
        return value


def note_step(key: str, binding: Binding, receiver: object, args: list[object]) -> None:
    """What an object answers may depend on the steps that it has been part of. An origin is replaced, never changed."""
    origins = now().origins
    updated: dict[int, tuple[object, Value]] = {}
    for made, origin in [origins[id(part)] for part in (receiver, *args) if id(part) in origins]:
        origins[id(made)] = made, ITSELF
        since = [*origin.get("since", ()), _describe(key, binding, receiver, args)]
        origins[id(made)] = made, origin
        updated[id(made)] = made, {**origin, "since": since}
    origins.update(updated)


def _describe(key: str, binding: Binding, receiver: object, args: Sequence[object]) -> Json:
    on = {} if binding["isStatic"] else {"on": encode(receiver)}
    return {"method": key, **on, "args": [encode(arg) for arg in args]}
