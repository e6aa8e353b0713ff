import { expect, test } from "vitest";
import { notCompiling, PAIR_IN_RUN, resultWith, sampleClass } from "../../test/sample-results.ts";
import { commonMistakes } from "./mistakes.ts";

const tally = (results) => commonMistakes(results).map(({ item, how, students }) => [item, how, students.size]);

test("counts students, not checks, and leaves out consequences and notes", () => {
  expect(tally(sampleClass())).toEqual([
    ["smallStraight", PAIR_IN_RUN.mistake, 3],
    ["flow", 'Prints "Roll #0" for "Roll #1"', 2],
    ["format (deduction)", undefined, 2],
    ["Does not compile", "';' expected", 1],
    ["packaging (deduction)", undefined, 1],
  ]);
});

test("keeps two ways of failing one item apart", () => {
  const failing = (mistake, message) => resultWith({ sum: { mistake, message } });
  expect(tally([failing("low", "a"), failing("high", "b"), failing("high", "c")])).toEqual([
    ["sum", "high", 2],
    ["sum", "low", 1],
  ]);
});

test("groups compile errors whatever their file and line", () => {
  const messages = ["A.java:3: error: ';' expected\n x", "b/B.java:90: error: ';' expected"];
  expect(tally(messages.map((message) => notCompiling({ message })))).toEqual([
    ["Does not compile", "';' expected", 2],
  ]);
});
