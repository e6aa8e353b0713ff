"""Leaves out of a notebook's code what does no harm in Jupyter, but would keep a script from compiling."""

from __future__ import annotations

import ast
import re


def as_script(notebook: str) -> str:
    """Every line that is kept keeps its number."""
    return "".join(map(_cell_as_script, re.split(r"(?m)^(?=# %% Cell \d+$)", notebook)))


def _cell_as_script(cell: str) -> str:
    try:
        awaiting = [statement for statement in ast.parse(cell).body if _awaits(statement)]
    except SyntaxError:
        # Jupyter goes on after a cell that does not compile, so one that defines nothing is left out.
        return cell if re.search(r"(?m)^\s*(def|class) ", cell) else re.sub(r".+", "", cell)
    left_out = {line for one in awaiting for line in range(one.lineno, (one.end_lineno or one.lineno) + 1)}
    return "\n".join("" if line in left_out else text for line, text in enumerate(cell.split("\n"), 1))


def _awaits(statement: ast.stmt) -> bool:
    """Whether it compiles only where `await` may stand outside a function. Raises a SyntaxError if it never does."""
    module = ast.Module([statement], [])
    try:
        compile(module, "", "exec", dont_inherit=True)
    except SyntaxError:
        compile(module, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        return True
    return False
