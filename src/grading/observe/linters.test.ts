import { expect, test } from "vitest";
import { checkOf, folderOf } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasLinter, hasPython } from "../../../test/machine.ts";
import { codeOfNotebook } from "../../model/notebook.ts";
import { listingOf } from "../../report/html/listing.ts";
import { loadSpec } from "../../spec/load.ts";
import { findingsIn } from "./linters.ts";

const specWith = (lint, files = {}) =>
  folderOf({
    "spec.yaml": `methods: ["def one() -> int"]
deductions: { compile: 0.25 }
rubric:
  one: { points: 1, call: one(), returns: 1 }
  style: { points: 3, lint: ${lint} }`,
    ...files,
  });
const ONE = "def one():\n    return 1\n";

test("a finding is a line of the log that names one of the student's files", () => {
  const log = [
    "Starting audit...",
    "[WARN] C:\\work\\src\\A.java:3:9: Needs braces. [NeedBraces]",
    "./A.java:7: Too long",
    "OtherA.java:1:1: Not the student's",
    "checks.xml:2: Nor this",
  ].join("\r\n");
  expect(findingsIn(log, [{ path: "A.java" }, { path: "src/A.java" }])).toEqual([
    { file: "src/A.java", line: 3, message: "Needs braces. [NeedBraces]" },
    { file: "A.java", line: 7, message: "Too long" },
  ]);
});

test.for([
  ['["ruff check"]', /spec\.yaml:5: Give each word/],
  ["[ruff, check, --config=lost.toml]", /spec\.yaml:5: Cannot read lost\.toml/],
])("the command %s is refused", async ([lint, says]) => {
  await expect(loadSpec(specWith(lint))).rejects.toThrow(says);
});

test.runIf(hasPython() && hasLinter("ruff"))("findings follow the settings, and stand on their lines", async () => {
  const grade = await graderFor(specWith("[ruff, check]", { "ruff.toml": 'lint.select = ["T201"]' }));
  const result = await grade({ "one.py": `import os\n${ONE}if __name__ == "__main__":\n    print(one())\n` });
  expect([result.score, checkOf(result, "style").lintFindings]).toMatchObject([3, [{ file: "one.py", line: 5 }]]);
  expect(listingOf(result, [], "").files[0].source).toMatch(/<p class="remark">T201/);
  const cells = [ONE, "print(one())"].map((source) => ({ cell_type: "code", source }));
  const notebook = await grade({ "one.ipynb": codeOfNotebook(JSON.stringify({ cells })) });
  expect(checkOf(notebook, "style").message).toMatch(/1 finding:\n {2}one.ipynb, cell 2, line 1: T201/);
  // The missing colon is paid for by its deduction, and is no finding as well.
  expect((await grade({ "one.py": ONE.replace(":", "") })).score).toBe(3.75);
});

test.runIf(hasPython())("a linter that is missing or fails costs a student nothing", async () => {
  for (const [lint, says] of [
    ["[no-such-linter]", /not installed/],
    ['[python3, -c, "raise SystemExit(2)"]', /failed without naming a line/],
  ]) {
    const result = await (await graderFor(specWith(lint)))({ "one.py": ONE });
    expect([result.score, result.pendingPoints, result.review[0]]).toEqual([1, 3, expect.stringMatching(says)]);
  }
});
