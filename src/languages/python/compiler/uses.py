"""What one top-level statement does with names, found in a single walk over it."""

from __future__ import annotations

import ast

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FILLING_METHODS = {"append", "extend", "insert", "add", "update", "setdefault", "sort", "reverse", "remove", "pop"}


class Scope:
    def __init__(self) -> None:
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        self.globals: set[str] = set()
        # The names, bare or after a dot, of what it calls or loops over.
        self.calls: set[str] = set()
        # The names whose contents it changes.
        self.fills: set[str] = set()


class Uses(Scope):
    """Its own sets describe what happens when the statement runs, which leaves out the bodies of functions."""

    def __init__(self, statement: ast.stmt) -> None:
        super().__init__()
        # Every node but the names.
        self.nodes: list[ast.AST] = []
        # The module's names that its functions read or set when they are called.
        self.needs: set[str] = set()
        # By the name of each function and class in it, the names that a call of that leads to.
        self.leads: dict[str, set[str]] = {}
        # By the name of each function in it, the module's variables that the function sets or fills.
        self.setters: dict[str, set[str]] = {}
        self._visit(statement, self)

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        if isinstance(node, ast.Name):
            (scope.reads if isinstance(node.ctx, ast.Load) else scope.binds).add(node.id)
            return
        if isinstance(node, ast.Constant):
            return
        self.nodes.append(node)
        if isinstance(node, (*FUNCTIONS, ast.Lambda)):
            self._visit_function(node, scope)
        elif isinstance(node, (ast.ClassDef, *COMPREHENSIONS)):
            self._visit_block(node, scope)
        else:
            _note(node, scope)
            for child in children_of(node):
                self._visit(child, scope)

    def _visit_function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, outer: Scope) -> None:
        inner = Scope()
        inner.binds.update(parameter.arg for parameter in parameters_of(node.args))
        body = set(node.body) if isinstance(node.body, list) else {node.body}
        for child in children_of(node):
            self._visit(child, inner if child in body else outer)
        free = (inner.reads - inner.binds) | inner.globals
        self.needs |= free
        self.globals |= inner.globals
        name = "lambda" if isinstance(node, ast.Lambda) else node.name
        self.leads.setdefault(name, set()).update(free, inner.calls)
        self.setters.setdefault(name, set()).update(inner.globals, inner.fills - inner.binds)
        outer.binds.add(name)
        if outer is not self:
            outer.calls.add(name)

    def _visit_block(self, node: ast.AST, outer: Scope) -> None:
        """A class or a comprehension runs at once, but has names of its own."""
        inner = Scope()
        for child in children_of(node):
            self._visit(child, inner)
        if isinstance(node, ast.ClassDef):
            outer.binds.add(node.name)
            self.leads[node.name] = set().union(self.leads.get("__init__", ()), self.leads.get("__post_init__", ()))
            # Its body may read a global, and set a member of the same name.
            outer.reads |= inner.reads
        else:
            outer.reads |= inner.reads - inner.binds
            outer.calls |= inner.calls
            outer.fills |= inner.fills


def _note(node: ast.AST, scope: Scope) -> None:
    if isinstance(node, (ast.Attribute, ast.Subscript)):
        if not isinstance(node.ctx, ast.Load) or getattr(node, "attr", "") in FILLING_METHODS:
            scope.fills.add(chain_of(node)[0])
    elif isinstance(node, ast.Call):
        scope.calls.update(chain_of(node.func))
        # As in map(int, sys.stdin).
        scope.calls.update(argument.attr for argument in node.args if isinstance(argument, ast.Attribute))
    elif isinstance(node, (ast.For, ast.comprehension)):
        scope.calls.update(chain_of(node.iter)[1:])
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        scope.reads.add(node.target.id)
    elif isinstance(node, ast.alias):
        scope.binds.add(bound_name(node))
    elif isinstance(node, ast.Global):
        scope.globals.update(node.names)


def blocks_of(statement: ast.AST) -> list[list[ast.stmt]]:
    """The lists of statements directly inside an `if`, a loop, a `try`, a `with` or a `match`."""
    if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
        return []
    clauses = [statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())]
    return [
        block
        for clause in clauses
        for field in ("body", "orelse", "finalbody")
        if (block := getattr(clause, field, None))
    ]


def leaves_loop(statement: ast.AST) -> bool:
    """Whether it may leave a loop that stands round it, so that it cannot run on its own."""
    if isinstance(statement, (ast.For, ast.While)):
        return any(map(leaves_loop, statement.orelse))
    inside = (inner for block in blocks_of(statement) for inner in block)
    return isinstance(statement, (ast.Break, ast.Continue)) or any(map(leaves_loop, inside))


def children_of(node: ast.AST) -> list[ast.AST]:
    """Leaves out operators and contexts. It is several times as fast as the library's generator."""
    children: list[ast.AST] = []
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            if field != "ops":
                children += [element for element in value if isinstance(element, ast.AST)]
        elif isinstance(value, ast.AST) and field != "ctx" and field != "op":
            children.append(value)
    return children


def parameters_of(arguments: ast.arguments) -> list[ast.arg]:
    every = [*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg]
    return [parameter for parameter in every if parameter]


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def chain_of(node: ast.AST) -> list[str]:
    """The names in `table[key].items`. The first is empty if the chain does not begin with a name."""
    names = []
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        if isinstance(node, ast.Attribute):
            names.append(node.attr)
        node = node.value
    return [node.id if isinstance(node, ast.Name) else "", *reversed(names)]


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def is_main_guard(statement: ast.stmt) -> bool:
    """Whether it is `if __name__ == "__main__"`, however that is written."""
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def squashed(name: str) -> str:
    """The same for all the ways of spelling one name."""
    return name.replace("_", "").lower()
