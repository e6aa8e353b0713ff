import { afterAll, expect, test } from "vitest";
import { checkOf, edited, lostIn } from "../../../../test/cli.ts";
import { gradeIn, MARKS, marksSpec, toolchains } from "../../../../test/marks-assignment.ts";
import { textReport } from "../../../report/text.ts";

afterAll(() => toolchains.close());

const broken = (file, ...changes) => ({
  [file]: changes.reduce((text, [from, to]) => edited(text, from, to), MARKS[file]),
});
const mendsOf = ({ salvage }) => [...new Set(salvage?.edits.map(({ mend }) => mend))];

test.for([
  ["Marks.java", "found = 0;", "found = 0", "line 7 has its semicolon"],
  ["Marks.java", "import java.util.Arrays;", "", "Arrays is imported"],
  ["Marks.java", "String why", "string why", "line 29 says String for string"],
  ["Marks.java", "return found", "return Found", "line 11 says found for Found"],
  ["Marks.java", '"low"', "“low”", "line 30 has straight quotes"],
  ["Marks.java", "mark >= least)", "mark >= least", "line 9 has its closing parenthesis"],
  ["Marks.java", "found++;\n        }", "found++;\n", "a closing brace follows line 9"],
  ["Marks.java", "tops(int[] marks) {", "tops(int[] marks)", "line 18 has its opening brace"],
  ["Marks.java", "90);\n    }", "90);\n    }\n    }", "line 21 loses its extra brace"],
  ["Marks.js", "left / 2))", "left / 2)", "line 19 has its closing parenthesis"],
  ["Marks.js", "return found;\n}", "return found;\n", "a closing brace follows line 8"],
  ["Marks.js", '"high";', '"high;', "line 26 has its closing quote"],
  ["marks.py", "left > 1:", "left > 1", "line 22 has its colon"],
  ["marks.py", "marks, 90)", "marks, 90", "line 16 has its closing parenthesis"],
  ["marks.py", "    return steps", "     return steps", "line 25 is indented like its block"],
  ["marks.py", "    return steps", "\treturn steps", "line 25 is indented like its block"],
  ["marks.py", '"low"', "“low”", "line 31 has straight quotes"],
])("%s with %j as %j would earn everything once %s", async ([file, from, to, mend]) => {
  const result = await gradeIn(marksSpec(), broken(file, [from, to]));
  expect([result.status, result.score, result.salvage?.score, mendsOf(result)]).toEqual([
    "compile-error",
    0,
    10,
    [mend],
  ]);
  expect(result.doubts).toMatchObject([{ kind: "salvage", message: expect.stringContaining(`earn 10 once ${mend}`) }]);
});

test.for([
  ["Marks.java", "return steps;", "return steps + unknown;"],
  ["Marks.js", "return steps;", "return steps +* 2;"],
  ["marks.py", "return steps", "return steps +* 2"],
])("in %s a method that no mend helps is set aside, and the rest is graded", async ([file, from, to]) => {
  const result = await gradeIn(marksSpec(), broken(file, [from, to]));
  expect([result.salvage?.score, mendsOf(result)]).toEqual([7, ["halvings is set aside"]]);
});

test("several errors are mended in turn", async () => {
  const files = broken("Marks.java", ["found = 0;", "found = 0"], ["steps = 0;", "steps = 0"], ["isEmpty", "isempty"]);
  expect(mendsOf(await gradeIn(marksSpec(), files))).toEqual([
    "line 7 has its semicolon",
    "line 23 has its semicolon",
    "line 32 says isEmpty for isempty",
  ]);
});

test("with a compile deduction the mark is the salvaged one less that, and other faults are still told", async () => {
  const files = broken("marks.py", ["left > 1:", "left > 2"]);
  const result = await gradeIn(marksSpec("deductions: { compile: 2 }"), files);
  expect([result.score, result.salvage.score, lostIn(result), result.review]).toEqual([5, 7, ["halvings"], []]);
  expect(result.deductions).toMatchObject([{ id: "compile", points: 2, location: { line: 22 } }]);
  expect(checkOf(result, "halvings").suspect.line).toBe(22);
  expect(textReport(result, { colour: false })).toMatch(/line 22 has its colon[\s\S]*SyntaxError/);
});

test("text that is no program has nothing to salvage", async () => {
  const result = await gradeIn(marksSpec(), { "Marks.java": "I ran out of time (sorry" });
  expect([result.status, result.score, result.salvage, result.review]).toEqual(["compile-error", 0, undefined, []]);
});
