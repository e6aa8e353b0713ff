import { expect, test } from "vitest";
import { checkOf, folderOf } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasPython } from "../../../test/machine.ts";

const specOf = (reference) =>
  folderOf({
    "twice.py": reference,
    "spec.yaml": `class: Twice
reference: twice.py
methods: ["public static void main(String[] args)"]
rubric:
  small: { points: 1, input: ["2"] }
  large: { points: 3, input: ["50"] }`,
  });
const RIGHT = "print(2 * int(input()))\n";
// A runner does not end the interpreter after each case, so only a real start shows this output.
const atExit = (factor) => `import atexit\nn = int(input())\natexit.register(print, ${factor} * n)\n`;

test.skipIf(!hasPython())("a plain run decides a check that the runner sees otherwise", async () => {
  const grade = await graderFor(specOf(RIGHT));
  expect(await grade({ "twice.py": atExit(2) })).toMatchObject({ score: 4, review: [] });
  const wrong = await grade({ "twice.py": atExit(3) });
  expect([wrong.score, checkOf(wrong, "large").message]).toEqual([1, expect.stringContaining('"150"')]);
});

test.skipIf(!hasPython())("a reference that the runner sees otherwise is run plainly too", async () => {
  const grade = await graderFor(specOf(atExit(2)));
  expect((await grade({ "twice.py": RIGHT })).score).toBe(4);
  expect((await grade({ "twice.py": "input()\n" })).score).toBe(0);
});

test.skipIf(!hasPython())("a script that never starts its main loses its smallest part, once", async () => {
  const result = await (await graderFor(specOf(RIGHT)))({ "twice.py": `def main():\n    ${RIGHT}` });
  expect([result.score, checkOf(result, "small").message]).toEqual([3, expect.stringContaining("never called")]);
});
