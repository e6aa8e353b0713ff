"""
Tells a module's definitions from its program. Beginners write both at the top level, with no guard, and a call of one
function must not first play a game or run a leftover test.
"""

from __future__ import annotations

import ast
import builtins

from .uses import FUNCTIONS, IMPORTS, Uses, blocks_of, chain_of, is_docstring, is_main_guard, leaves_loop, squashed

READING = {"input", "stdin", "fileinput", "getpass"}
ENDING = {"exit", "quit", "_exit", "SystemExit"}
# A call of one of these may lead to `main` without naming it.
STARTING = {"main", "globals", "locals", "vars", "eval", "exec"}
# These calls change how the library behaves in all later calls.
CONFIGURING = {"seed", "setrecursionlimit", "getcontext", "setcontext", "setlocale", "set_printoptions", "set_option"}


class TopLevel:
    """
    `required` holds the squashed names of the spec's classes and methods. `exported` holds the names that other files
    may take from this one, and `borrowed` those that this file takes from the student's other files.
    """

    def __init__(self, uses: dict[ast.stmt, Uses], required: set[str], exported: set[str], borrowed: set[str]) -> None:
        self._required = required
        self._borrowed = borrowed
        self._leads = _leads_in(uses)
        self._bound = {name for use in uses.values() for name in use.binds | use.globals}
        self._defined = {name for use in uses.values() for name in use.leads}
        self._imported = {name for node, use in uses.items() if isinstance(node, IMPORTS) for name in use.binds}
        self._setters = {name: changed for use in uses.values() for name, changed in use.setters.items()}
        self._wanted = {name for name in self._bound if squashed(name) in required} | exported
        for statement, use in uses.items():
            self._wanted |= use.needs | (use.reads if _defines(statement) else set())

        # The statements of the file in order, each followed by any that were lifted out of its blocks.
        self.uses: dict[ast.stmt, Uses] = {}
        # These run on their own when the statement round them is skipped.
        self.lifted: set[ast.stmt] = set()
        self._reached: dict[ast.stmt, set[str]] = {}
        for statement, use in uses.items():
            others = [other for other in uses.values() if other is not use] if blocks_of(statement) else []
            self._add(statement, use, others)
        # The names that only the skipped statements would have set.
        self.unset: set[str] = set()
        # These run only when the file is run as a program.
        self.skipped = set(self._reached) - self._runnable(self._needed() - self._spoiling())
        actions = [statement for statement in uses if statement in self._reached]
        self.program = actions if any(map(self._does_something, actions)) else []

    def program_reaches(self, names: set[str]) -> bool:
        return any(reached & names for reached in self._reached.values())

    def touched_by(self, statement: ast.stmt) -> set[str]:
        """The module's variables that a statement may read or change, in the functions that it calls too."""
        use = self.uses[statement]
        return (self._reached.get(statement, set()) | use.reads | use.binds) & (self._bound - self._defined)

    def _add(self, statement: ast.stmt, use: Uses, others: list[Uses]) -> None:
        """`others` describes all the code outside the statement's own block."""
        self.uses[statement] = use
        if _defines(statement) and not (statement in self.lifted and isinstance(statement, IMPORTS)):
            return
        self._reached[statement] = self._reach(use)
        if not (use.binds & self._wanted and self._is_dialogue(statement)):
            return
        blocks = [{inner: Uses(inner) for inner in block} for block in blocks_of(statement)]
        for block in blocks:
            outside = others + [inner for other in blocks if other is not block for inner in other.values()]
            # A name that is set in two places has no one value that the file gives it.
            contested = {name for other in outside for name in other.binds | other.fills}
            for inner, inner_use in block.items():
                if not (inner_use.binds | inner_use.fills) & contested and not leaves_loop(inner):
                    self.lifted.add(inner)
                    self._wanted |= inner_use.reads if _defines(inner) else set()
                    self._add(inner, inner_use, outside)

    def _reach(self, use: Uses) -> set[str]:
        reached = use.calls | use.reads & {"main"}
        waiting = list(reached)
        while waiting:
            fresh = self._leads.get(waiting.pop(), set()) - reached
            reached |= fresh
            waiting += fresh
        return reached

    def _needed(self) -> set[ast.stmt]:
        """The statements that set up something for the definitions, or for another such statement."""
        needed: set[ast.stmt] = set()
        for statement, reached in reversed(self._reached.items()):
            use = self.uses[statement]
            if self._is_dialogue(statement):
                continue
            changes = use.binds | use.fills
            if changes & self._wanted or (self._has_effect(statement) and not self._is_test(statement, reached)):
                needed.add(statement)
                self._wanted |= use.reads
        return needed

    def _has_effect(self, statement: ast.stmt) -> bool:
        """Whether it may change a wanted value without naming it as its target, as `fill(table)` does."""
        use, reached = self.uses[statement], self._reached[statement]
        if reached & CONFIGURING and not use.binds:
            return True
        if any(self._setters.get(name, set()) & self._wanted for name in reached):
            return True
        # As in `Settings.load()`.
        called = getattr(getattr(statement, "value", None), "func", None)
        if not use.binds and isinstance(called, ast.Attribute) and chain_of(called)[0] in self._wanted & self._defined:
            return True
        # An assignment is taken to be there for its result.
        touched = use.reads if use.binds else self.touched_by(statement)
        variables = (touched & self._wanted & self._bound) - self._defined - self._imported
        return bool(use.calls and (variables or touched & self._borrowed))

    def _is_test(self, statement: ast.stmt, reached: set[str]) -> bool:
        calls = self.uses[statement].calls
        if ("print" in calls and not calls & self._defined) or isinstance(statement, ast.Assert) or reached & ENDING:
            return True
        return any(squashed(name) in self._required for name in reached & (self._defined | self._borrowed))

    def _spoiling(self) -> set[ast.stmt]:
        """The statements that take a function's name for a variable once it has served, as in `mean = mean(marks)`."""
        spoiling = set()
        functions = set(dir(builtins))
        has_begun = False
        for statement, use in self.uses.items():
            if statement not in self._reached:
                functions |= use.binds
                continue
            reached = self._reached[statement]
            has_begun = has_begun or any(squashed(name) in self._required for name in reached & functions)
            if has_begun and use.binds & functions:
                spoiling.add(statement)
        return spoiling

    def _runnable(self, needed: set[ast.stmt]) -> set[ast.stmt]:
        """Leaves out those that depend on the program, or that go on with it."""
        runnable: set[ast.stmt] = set()
        bound: set[str] = set()
        bound_before_dialogue: set[str] | None = None
        for statement, use in self.uses.items():
            if statement in self._reached:
                if bound_before_dialogue is None and self._is_dialogue(statement):
                    bound_before_dialogue = set(bound)
                changed = use.binds | use.fills
                goes_on = bound_before_dialogue is not None and (not changed or changed & bound_before_dialogue)
                if statement not in needed or use.reads & self.unset or goes_on:
                    self.unset |= (use.binds | self._set_by_helpers(statement)) - bound
                    continue
                runnable.add(statement)
            bound |= use.binds
            self.unset -= use.binds
        return runnable

    def _set_by_helpers(self, statement: ast.stmt) -> set[str]:
        """The globals that `main`, or a function that the spec does not ask for, sets when the statement calls it."""
        helpers = [name for name in self._reached[statement] if name == "main" or squashed(name) not in self._required]
        return {name for helper in helpers for name in self._setters.get(helper, ())} & self._bound

    def _is_dialogue(self, statement: ast.stmt) -> bool:
        if is_main_guard(statement) or self._reached[statement] & {"main", *READING}:
            return True
        return (
            isinstance(statement, ast.While)
            and isinstance(statement.test, ast.Constant)
            and not any(isinstance(node, ast.Break) for node in self.uses[statement].nodes)
        )

    def _does_something(self, statement: ast.stmt) -> bool:
        if not isinstance(statement, (ast.Assign, ast.AnnAssign)) or self._is_dialogue(statement):
            return True
        # As in `game = Game()`, whose constructor plays it.
        return bool(self.uses[statement].calls & self._defined) and not self.uses[statement].binds & self._wanted


def _leads_in(uses: dict[ast.stmt, Uses]) -> dict[str, set[str]]:
    """By each name that can be called, the names that a call of it leads to."""
    leads: dict[str, set[str]] = {}
    for statement, use in uses.items():
        for name, reached in use.leads.items():
            leads.setdefault(name, set()).update(reached)
        # An alias, a lambda or a table of functions leads wherever its value does.
        for name in use.binds if isinstance(statement, ast.Assign) else ():
            leads.setdefault(name, set()).update(use.reads - use.calls, use.leads.get("lambda", ()))
    return leads


def _defines(statement: ast.stmt) -> bool:
    return isinstance(statement, (*FUNCTIONS, ast.ClassDef, *IMPORTS, ast.Pass)) or is_docstring(statement)
