import { expect, test } from "vitest";
import {
  FORMAT,
  located,
  notCompiling,
  PACKAGING,
  PAIR_IN_RUN,
  perfect,
  resultWith,
  sampleClass,
} from "../../test/sample-results.ts";
import { commonMistakes } from "./mistakes.ts";

const tally = (results) => commonMistakes(results).map(({ item, how, students }) => [item, how, students.size]);

test("counts students, not checks, and leaves out consequences and notes", () => {
  expect(tally(sampleClass())).toEqual([
    ["smallStraight", PAIR_IN_RUN.mistake, 3],
    ["flow", 'Prints "Roll #0" for "Roll #1"', 2],
    ["format (deduction)", FORMAT.message, 2],
    ["Does not compile", undefined, 1],
    ["packaging (deduction)", PACKAGING.message, 1],
  ]);
});

test("keeps two ways of failing one item apart", () => {
  const failing = (mistake, message) => resultWith({ sum: { mistake, message } });
  expect(tally([failing("low", "a"), failing("high", "b"), failing("high", "c")])).toEqual([
    ["sum", "high", 2],
    ["sum", "low", 1],
  ]);
});

test("puts no student's message over others who were told something else", () => {
  const packed = (message) => perfect({ deductions: [{ ...PACKAGING, message }] });
  const broken = (message) => notCompiling({ message });
  expect(tally([packed("It is no zip."), packed("It is misnamed."), broken("a"), broken("b"), broken("c")])).toEqual([
    ["Does not compile", undefined, 3],
    ["packaging (deduction)", undefined, 2],
  ]);
});

test("groups by the fix whatever the names on its line, and by the method's shape", () => {
  const mended = (mistake, before, after, methodShape) =>
    located({ mistake, methodShape, fix: { edits: [{ file: "A.java", line: 1, before, after }] } });
  const results = [
    mended("one", "for (i = 0; i < 2; i++)", "for (i = 0; i <= 2; i++)", "a"),
    mended("two", "while (start<end) {", "while (start<=end) {", "b"),
    mended("three", "return n;", "return n + 1;", "b"),
  ];
  expect(tally(results).filter(([, , students]) => students > 1)).toEqual([
    ["smallStraight", "Mended by changing < to <=", 2],
    ["smallStraight", "The same method but for names and layout", 2],
  ]);
});
