import fc from "fast-check";
import stripAnsi from "strip-ansi";
import { expect, test } from "vitest";
import * as sample from "../../test/sample-results.ts";
import { textReport } from "./text.ts";

const plain = (result, width?) => textReport(result, { colour: false, width });
const comparing = (expected, actual, width?) =>
  plain(sample.resultWith({ roll: { message: "Wrong.", difference: { expected, actual } } }), width);
/** The characters that have a caret beneath them. */
const marked = (report) =>
  report.split("\n").flatMap((line, i, lines) => {
    return /^ *\^[ ^]*$/.test(line) ? [[...lines[i - 1]].filter((_, column) => line[column] === "^").join("")] : [];
  });

test("leads with the mark, then the faults from the dearest down, on one screen", () => {
  const lines = plain(sample.faulty()).split("\n");
  expect(lines[0]).toBe("51/60  Yahtzee game, Student One (student-01): 3 things to fix");
  expect(lines.filter((line) => /^\d\. /.test(line))).toEqual([
    "1. flow (5 of 7 parts)  -5 points  YahtzeeGame.java:26",
    "2. smallStraight  -3 points  YahtzeeGame.java:12",
    "3. format (deduction)  -1 point",
  ]);
  expect(lines.length).toBeLessThan(40);
});

test("lists consequences together under their cause, and not as passes", () => {
  const [, cause] = plain(sample.faulty())
    .split(/^\d\. /m)
    .slice(1);
  expect(cause).toContain("because of smallStraight, at no further cost: maxScore, scoreChoices.");
  expect(plain(sample.faulty()).split("Passed:")[1]).not.toContain("maxScore");
});

test("keeps a consequence whose cause is not in the Result", () => {
  expect(plain(sample.resultWith({ maxScore: sample.BY_SMALL_STRAIGHT }))).toContain("only because of smallStraight");
});

test("charges a partly right check only what it lost", () => {
  expect(plain(sample.resultWith({ roll: { score: 2.9, message: "Nearly." } }))).toContain("1. roll  -0.1 points");
});

test("tells notes, doubts, notices, adjustments, unchecked points and the isolation", () => {
  const changes = {
    "sort/bubble": { status: "undecided", message: "Unusual loop." },
    publicHelpers: { message: "Hm." },
  };
  const fields = { review: ["Look."], notices: ["Left out."], adjustments: [{ points: 2, reason: "Bonus." }] };
  const report = plain(sample.resultWith(changes, { ...fields, uncheckedPoints: 6 }));
  expect(report).toContain("Note: publicHelpers\n   Hm.");
  expect(report).toContain("Undecided: sort/bubble\n   Unusual loop.");
  expect(report).toMatch(
    /Adjustment \+2: Bonus\.\n.*review: Look\.\nNotice: Left out\.\n.*6 more points.*\n.*bubblewrap/,
  );
});

test("keeps the layout of the compiler's errors", () => {
  expect(plain(sample.notCompiling(), 40)).toContain(sample.COMPILER_ERRORS.replace(/^/gm, "   "));
});

test("never shows a fault of the grader as a zero", () => {
  expect(plain(sample.graderError())).toMatch(/^no mark .*not a zero.*No JDK/s);
});

test.each([
  ["letter case", "Roll again?", "Roll Again?", ["a", "A"]],
  ["a missing space", "straight: 40", "straight:40", ["·"]],
  ["one die", "1 1 2 3 4", "1 2 2 3 4", ["1", "2"]],
  ["a tab", "a b", "a\tb", ["·", "\\t"]],
  ["a no-break space", "a b", "a\u00a0b", ["·", "<U+00A0>"]],
  ["a character of no width", "ab", "a\u200bb", ["<U+200B>"]],
  ["a space at the end, when nothing else differs", "a", "a ", ["·"]],
  ["the fault, not free differences before it", "a\nb\nc\n", "a \r\n\x1b[1mb\x1b[0m\r\nx\r\n", ["c", "x"]],
  ["the fault, not slips of form before it", "a? y\nb\nc\nd\n", "A?\ny\nB\nc\nx\n", ["d", "x"]],
  ["only the line that is missing", "a\nb\nc\n", "b\nc\n", ["a"]],
])("marks %s", (_, expected, actual, carets) => {
  expect(marked(comparing(expected, actual))).toEqual(carets);
});

test("keeps every difference of a long line in sight", () => {
  const [before, between] = ["word ".repeat(300), " more".repeat(300)];
  const report = comparing(`${before}1${between} 3`, `${before}2${between} 4`, 60);
  expect(marked(report).join("")).toBe("1324");
  expect(
    Math.max(
      ...report
        .split("\n")
        .slice(1)
        .map((line) => line.length),
    ),
  ).toBeLessThanOrEqual(60);
});

test("keeps a flood of output short", () => {
  for (const flood of ["again ".repeat(660), "again\n".repeat(660)]) {
    expect(comparing(sample.GAME, flood).split("\n").length).toBeLessThan(35);
  }
});

test("puts carets under the right column after wide characters", () => {
  expect(comparing("骰子 1", "骰子 2")).toContain(`actual    骰子 2\n${" ".repeat(20)}^\n`);
});

test("lets no control character of a student's reach the terminal", () => {
  const unit = fc.constantFrom("\x1b[2J", "\x1b]0;x\x07", "\r", "\b", "\x9b", "\0", "\u202e", "\t", "\n", "a", " ");
  const property = fc.property(fc.string({ unit }), (text) => {
    for (const status of ["graded", "compile-error"]) {
      expect(plain({ ...sample.filledWith(text), status }).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("says the same with colour as without", () => {
  const coloured = textReport(sample.faulty(), { colour: true });
  expect(coloured).not.toBe(plain(sample.faulty()));
  expect(stripAnsi(coloured)).toBe(plain(sample.faulty()));
});
