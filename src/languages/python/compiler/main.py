"""Answers each line of JSON, a request of ../compiler.ts, with a list of its files as compiled."""

from __future__ import annotations

import ast
import binascii
import gc
import json
import marshal
import re
import sys
from typing import Any

from .imports import drop_unused_imports, imports_of, names_borrowed, names_taken_from, rewritten
from .instrument import compile_statements
from .notebook import as_script
from .outline import Outliner
from .sketch import sketch_block
from .state import may_keep_state
from .top_level import READING, STARTING, TopLevel
from .uses import Uses, squashed

Json = dict[str, Any]

ALLOCATIONS_PER_COLLECTION = 50_000
# Each elif is nested in the one before it, and some programs have hundreds.
MAX_FRAMES = 4000
FAULTS_OF_SOURCE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Source:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = re.sub(r"\r\n?", "\n", text)
        self.is_notebook = path.lower().endswith(".ipynb")
        if self.is_notebook:
            self.text = as_script(self.text)
        self.module = ast.parse(self.text, path)
        self.uses = {statement: Uses(statement) for statement in self.module.body}


def main() -> None:
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    sys.setrecursionlimit(MAX_FRAMES)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        answer = compile_all(request["files"], set(request["required"]), set(request["tested"]), request["packages"])
        sys.stdout.buffer.write(json.dumps(answer, separators=(",", ":")).encode() + b"\n")
        sys.stdout.buffer.flush()


def compile_all(files: list[Json], required: set[str], tested: set[str], packages: list[str]) -> list[Json]:
    """`tested` holds the words of the instructor's tests, any of which may be a name that they take from a file."""
    answers: dict[str, Json] = {}
    sources = []
    for file in files:
        try:
            sources.append(Source(file["path"], file["text"]))
        except FAULTS_OF_SOURCE as error:
            answers[file["path"]] = _describe(error)
    taken = {source: names_taken_from(source.uses) for source in sources} if len(sources) > 1 else {}
    own_modules = {squashed(file["path"].rpartition("/")[2].partition(".")[0]) for file in files}
    for source in sources:
        exported = {name for other, names in taken.items() if other is not source for name in names} | tested
        try:
            answers[source.path] = _compile(source, required, exported, own_modules, packages)
        except FAULTS_OF_SOURCE as error:
            answers[source.path] = _describe(error)
    return [answers[file["path"]] for file in files]


def _compile(
    source: Source, required: set[str], exported: set[str], own_modules: set[str], packages: list[str]
) -> Json:
    uses = source.uses
    unused = drop_unused_imports(
        uses, lambda name: name in exported or squashed(name) in required, own_modules, packages
    )
    borrowed = names_borrowed(uses, own_modules)
    top_level = TopLevel(uses, required, exported, borrowed)
    lifted = [statement for statement in top_level.uses if statement in top_level.lifted]
    program = {
        "readsInput": top_level.program_reaches(READING),
        "callsMain": top_level.program_reaches(STARTING),
        "body": sketch_block(top_level.program),
    }
    compiled = {
        "classes": Outliner(source.text, required, borrowed).classes_in(source.module.body, lifted),
        "program": program if top_level.program else None,
        "imports": imports_of(uses),
        "keepsState": may_keep_state(top_level.uses, top_level.skipped),
        "plainText": rewritten(source.text, unused) if unused or source.is_notebook else None,
    }
    code = marshal.dumps((compile_statements(top_level, source.path), sorted(top_level.unset)))
    return {**compiled, "marshalled": binascii.b2a_base64(code, newline=False).decode()}


def _describe(error: BaseException) -> Json:
    if isinstance(error, SyntaxError):
        message = f"{type(error).__name__}: {error.msg}"
        return {"error": {"line": error.lineno or 1, "column": (error.offset or 0) - 1, "message": message}}
    message = str(error) if isinstance(error, ValueError) else "the code is nested too deeply to compile"
    return {"error": {"line": 1, "column": -1, "message": message}}
