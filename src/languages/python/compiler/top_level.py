"""
Tells a module's definitions from its program. Beginners write both at the top level, with no guard, and a call of one
function must not first play a game or run a leftover test.
"""

from __future__ import annotations

import ast
import builtins

from .uses import FUNCTIONS, IMPORTS, Uses, bound_name, is_docstring, is_main_guard, squashed

READING = {"input", "stdin", "fileinput", "getpass"}
ENDING = {"exit", "quit", "_exit", "SystemExit"}


class TopLevel:
    """
    `required` holds the squashed names of the spec's classes and methods, and `exported` the names that other files
    may take from this one.
    """

    def __init__(self, uses: dict[ast.stmt, Uses], required: set[str], exported: set[str]) -> None:
        self._exported = exported
        self._uses = uses
        self._required = required
        self._leads: dict[str, set[str]] = {}
        for statement, use in uses.items():
            for name, leads in use.leads.items():
                self._leads.setdefault(name, set()).update(leads)
            # An alias, a lambda or a table of functions leads wherever its value does.
            for name in use.binds if isinstance(statement, ast.Assign) else ():
                self._leads.setdefault(name, set()).update(use.reads - use.calls, use.leads.get("lambda", ()))
        self._reached = {statement: self._reach(use) for statement, use in uses.items() if not _defines(statement)}
        # The statements that run only when the file is run as a program.
        self.held_back = set(self._reached) - self._runnable(self._needed() - self._spoiling())
        self.program = list(self._reached) if any(map(self._does_something, self._reached)) else []

    def program_reaches(self, names: set[str]) -> bool:
        return any(reached & names for reached in self._reached.values())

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
        uses = self._uses
        bound = {name for use in uses.values() for name in use.binds | use.globals}
        defined = {name for use in uses.values() for name in use.leads}
        wanted = {name for name in bound if squashed(name) in self._required} | self._exported
        for statement, use in uses.items():
            wanted |= use.needs | (set() if statement in self._reached else use.reads)
        needed: set[ast.stmt] = set()
        imported = {bound_name(node) for use in uses.values() for node in use.nodes if isinstance(node, ast.alias)}
        for statement, reached in reversed(self._reached.items()):
            use = uses[statement]
            if self._is_dialogue(statement):
                continue
            is_test = "print" in use.calls or isinstance(statement, ast.Assert) or bool(reached & ENDING)
            is_test = is_test or any(squashed(name) in self._required for name in reached & (defined | imported))
            # Such as fill_table(), or random.seed(1).
            touched = (reached | use.reads) & (wanted | imported) & (bound - defined)
            if (use.binds | use.fills) & wanted or (touched and not is_test):
                needed.add(statement)
                wanted |= use.reads
        return needed

    def _spoiling(self) -> set[ast.stmt]:
        """The statements that take a function's name for a variable once it has served, as in `mean = mean(marks)`."""
        spoiling = set()
        functions = set(dir(builtins))
        has_begun = False
        for statement, use in self._uses.items():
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
        lacking: set[str] = set()
        bound_before_dialogue: set[str] | None = None
        for statement, use in self._uses.items():
            if statement in self._reached:
                if bound_before_dialogue is None and self._is_dialogue(statement):
                    bound_before_dialogue = set(bound)
                changed = use.binds | use.fills
                goes_on = bound_before_dialogue is not None and (not changed or changed & bound_before_dialogue)
                if statement not in needed or use.reads & lacking or goes_on:
                    lacking |= use.binds - bound
                    continue
                runnable.add(statement)
            bound |= use.binds
            lacking -= use.binds
        return runnable

    def _is_dialogue(self, statement: ast.stmt) -> bool:
        return is_main_guard(statement) or bool(self._reached[statement] & {"main", *READING})

    def _does_something(self, statement: ast.stmt) -> bool:
        return not isinstance(statement, (ast.Assign, ast.AnnAssign)) or bool(self._reached[statement] & READING)


def _defines(statement: ast.stmt) -> bool:
    return isinstance(statement, (*FUNCTIONS, ast.ClassDef, *IMPORTS, ast.Pass)) or is_docstring(statement)
