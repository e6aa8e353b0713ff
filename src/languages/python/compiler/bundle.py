"""Compiles the runner and the compiler into the zip that the one argument names. That saves a third of each start."""

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

# A compiled file begins with a mark of its version, then flags and facts about its source, which here has none.
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

with zipfile.ZipFile(sys.argv[1], "w") as bundle:
    for package in ("compiler", "runner"):
        for source in sorted(Path(__file__).parents[1].joinpath(package).glob("*.py")):
            name = f"{package}/{source.name}"
            code = compile(source.read_bytes(), f"rollgrade/{name}", "exec", dont_inherit=True)
            bundle.writestr(f"{name}c", HEADER + marshal.dumps(code))
