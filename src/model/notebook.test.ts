import { expect, test } from "vitest";
import { codeOfNotebook, fileAndLine, withCell } from "./notebook.ts";

const notebook = (...sources) =>
  JSON.stringify({
    cells: [{ cell_type: "markdown", source: "# Title" }, ...sources.map((source) => ({ cell_type: "code", source }))],
  });

test("a notebook is its code cells, without the commands that only IPython knows", () => {
  const cells = ["!pip install numpy\nn = (7\n%2)", ["if n:\n", "    %time n"], "%%bash\nls", "  x = 1\n  len?"];
  expect(codeOfNotebook(notebook(...cells))?.split(/\n*# %% Cell \d\n/)).toEqual([
    "",
    "# !pip install numpy\nn = (7\n%2)",
    "if n:\n    pass  # %time n",
    "# %%bash\n# ls",
    "x = 1\n# len?\n",
  ]);
});

test.for(["{", "[]", '{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}'])(
  "%s is no notebook in Python",
  (text) => {
    expect(codeOfNotebook(text)).toBeUndefined();
  },
);

test("a line is given by its cell", () => {
  const sources = [{ path: "lab.ipynb", text: codeOfNotebook(notebook("a = 1", "b = 2\nc = 3")) }];
  expect(fileAndLine(withCell({ file: "lab.ipynb", line: 6 }, sources))).toBe("lab.ipynb, cell 2, line 2");
});
