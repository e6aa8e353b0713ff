import { afterAll, describe, expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../../test/cli.ts";
import { gradeIn, MARKS, MARKS_SPEC, marksSpec, toolchains } from "../../../../test/marks-assignment.ts";
import { studentPack } from "../../../author/export/pack.ts";
import { gradescopeReport } from "../../../report/gradescope.ts";
import { studentPage } from "../../../report/html/index.ts";
import { commonMistakes } from "../../../report/mistakes.ts";
import { textReport } from "../../../report/text.ts";
import { loadSpec } from "../../../spec/load.ts";

afterAll(() => toolchains.close());

const lineOf = (text, fragment) => text.split("\n").findIndex((line) => line.includes(fragment)) + 1;
const JS = MARKS["Marks.js"];
const SHARED_SLIP = { "Marks.js": edited(JS, "found = 0", "found = 1") };

describe.each(Object.entries(MARKS))("in %s", (file, right) => {
  test("a slip in a shared helper costs the dearest item alone, and its line is named", async () => {
    const text = edited(right, "found = 0", "found = 1");
    const result = await gradeIn(marksSpec(), { [file]: text });
    const line = lineOf(text, "found = 1");
    expect([result.score, lostIn(result), result.review]).toEqual([6, ["tops"], []]);
    expect(checkOf(result, "passes")).toMatchObject({ status: "consequence", causes: ["tops"] });
    expect(checkOf(result, "tops").suspect).toEqual({ file, line, method: "reaching" });
    expect(checkOf(result, "tops").fix.edits).toMatchObject([{ line, after: right.split("\n")[line - 1] }]);
  });

  test("a slip is found among candidates that loop for ever, and so is a wrong constant", async () => {
    const text = edited(edited(right, "left > 1", "left > 2"), "PASS = 50", "PASS = 40");
    const result = await gradeIn(marksSpec(), { [file]: text });
    expect(lostIn(result)).toEqual(["passes", "halvings"]);
    expect(checkOf(result, "halvings").suspect).toMatchObject({ line: lineOf(text, "left > 2") });
    expect(checkOf(result, "passes").suspect).toMatchObject({ line: lineOf(text, "PASS = 40") });
  });
});

test("a program that itself loops for ever is shown its line", async () => {
  const text = edited(JS, "left > 1", "left > -1");
  const result = await gradeIn(marksSpec("limits: { seconds: 0.3 }"), { "Marks.js": text });
  expect(checkOf(result, "halvings").suspect).toMatchObject({ line: lineOf(text, "left > -1") });
});

test("the dearest item follows the points, and a spec can have every item pay", async () => {
  const reweighted = folderOf({ "spec.yaml": edited(MARKS_SPEC, "points: 2", "points: 9"), "Marks.js": JS });
  expect(lostIn(await gradeIn(reweighted, SHARED_SLIP))).toEqual(["passes"]);
  const each = await gradeIn(marksSpec("slips: { chargeOnce: false }"), SHARED_SLIP);
  expect([lostIn(each), each.doubts.map(({ kind }) => kind)]).toEqual([["passes", "tops"], ["charged-twice"]]);
});

test("without locate the mark is the same, and a single fault is not searched for", async () => {
  expect(lostIn(await gradeIn(marksSpec(), SHARED_SLIP, { locate: false }))).toEqual(["tops"]);
  const single = await gradeIn(marksSpec(), { "Marks.js": edited(JS, "left > 1", "left > 2") }, { locate: false });
  expect([lostIn(single), checkOf(single, "halvings").suspect]).toEqual([["halvings"], undefined]);
});

test("a helper that has not been written is no slip, and is only guessed at", async () => {
  const text = JS.replace(/let found[\s\S]*return found;/, "return 0;");
  const result = await gradeIn(marksSpec(), { "Marks.js": text });
  expect([lostIn(result), result.doubts.map(({ kind }) => kind)]).toEqual([["passes", "tops"], ["charged-twice"]]);
  expect(checkOf(result, "tops").suspect).toMatchObject({ method: "reaching", guess: true });
});

test("two slips in one method are found as a pair", async () => {
  const text = edited(edited(JS, "mark < 0", "mark < -1"), "mark > 100", "mark > 101");
  const { fix } = checkOf(await gradeIn(marksSpec(), { "Marks.js": text }), "isValid");
  expect(fix.edits.map(({ line }) => line)).toEqual([lineOf(text, "mark < -1"), lineOf(text, "mark > 101")]);
});

test("a question that a helper never prints is put into its loop, and costs one item", async () => {
  const right = `const read = require("readline-sync").question;
function ask(question) {
  for (;;) {
    process.stdout.write(question);
    const answer = read();
    if (answer !== "") return answer;
  }
}
exports.first = () => ask("First? ");
exports.last = () => ask("Last? ");
`;
  const spec = folderOf({
    "Names.js": right,
    "spec.yaml": `class: Names
reference: Names.js
methods: [public static String first(), public static String last()]
rubric:
  first: { points: 1, call: first(), input: [a] }
  last: { points: 2, call: last(), input: ["", b] }
`,
  });
  const result = await gradeIn(spec, { "Names.js": edited(right, "process.stdout.write(question);", "") });
  expect([lostIn(result), checkOf(result, "last").suspect]).toMatchObject([["last"], { line: 5, method: "ask" }]);
});

test("of two edits that mend a part, the one in the helper of its name is shown", async () => {
  const right = `export function facts(word) {
  const padded = word + "!";
  return [word.length, hasPair(word)];
}
function hasPair(word) { return word.includes("aa") ? 1 : 0; }
`;
  const spec = folderOf({
    "Word.js": right,
    "spec.yaml": `class: Word
reference: Word.js
methods: ["public static int[] facts(String word)"]
rubric:
  facts:
    call: facts(word)
    for: { word: [aa, baa, b] }
    parts: { length: { points: 1, element: 0 }, hasPair: { points: 1, element: 1 } }
`,
  });
  const result = await gradeIn(spec, { "Word.js": edited(right, '"aa"', '"aa!"') });
  expect(checkOf(result, "facts/hasPair").suspect).toMatchObject({ line: 5, method: "hasPair" });
});

test("the edit reaches a student only if the spec allows it", async () => {
  const shown = async (more) => {
    const result = await gradeIn(marksSpec(more), SHARED_SLIP);
    const reports = [
      textReport(result, { colour: false }),
      studentPage(result),
      JSON.stringify(gradescopeReport(result)),
    ];
    return reports.map((report) => report.includes("found = 0"));
  };
  expect(await shown("")).toEqual([false, false, false]);
  expect(await shown("slips: { showFix: true }")).toEqual([true, true, true]);
});

test("a student pack finds the line too", async () => {
  const pack = await studentPack(await loadSpec(marksSpec()));
  const result = await gradeIn(`${folderOf({ "marks.pack": pack })}/marks.pack`, SHARED_SLIP);
  expect([lostIn(result), checkOf(result, "tops").suspect.method]).toEqual([["tops"], "reaching"]);
});

test("students with one fix are grouped, whatever their names", async () => {
  const renamed = { "Marks.js": SHARED_SLIP["Marks.js"].replaceAll("found", "tally") };
  const results = [await gradeIn(marksSpec(), SHARED_SLIP), await gradeIn(marksSpec(), renamed)];
  const byFix = commonMistakes(results).filter(({ grouping }) => grouping === "fix");
  expect(byFix.map(({ how, students }) => [how, students.size])).toEqual([["Mended by changing 1 to 0", 2]]);
});

describe("a check that depends on a faulty constructor", () => {
  const BOX = `export class Box {
  constructor(width, height) {
    this.width = width;
    this.height = height;
  }
  getWidth() { return this.width; }
  getHeight() { return this.height; }
  area(scale) { return this.width * this.height * scale; }
}
`;
  const spec = () =>
    folderOf({
      "Box.js": BOX,
      "spec.yaml": `class: Box
reference: Box.js
methods:
  - public Box(int width, int height)
  - public int getWidth()
  - public int getHeight()
  - public int area(int scale)
rubric:
  constructor: { points: 1, call: "new Box(w, h)", for: { w: [2, 5], h: [3, 7] } }
  area: { points: 3, call: "new Box(w, h).area(2)", for: { w: [2, 5], h: [3, 7] } }
`,
    });
  const faulty = edited(BOX, "this.height = height", "this.height = width");

  test("is a consequence if it passes once that is mended", async () => {
    const result = await gradeIn(spec(), { "Box.js": faulty });
    expect([lostIn(result), checkOf(result, "area").status, result.review]).toEqual([
      ["constructor"],
      "consequence",
      [],
    ]);
  });

  test("pays for a fault of its own", async () => {
    const result = await gradeIn(spec(), { "Box.js": edited(faulty, "width * this", "width + this") });
    expect([lostIn(result), checkOf(result, "area").suspect.line, result.review]).toEqual([
      ["constructor", "area"],
      8,
      [],
    ]);
  });
});

test.each([
  ["Fee.js", "export const fee = (days) => days * 3;\nexport function week() { return fee(7); }\n"],
  ["fee.py", "fee = lambda days: days * 3\ndef week():\n    return fee(7)\n"],
])("in %s, a slip is found in a function of one expression that other code calls too", async (file, right) => {
  const spec = folderOf({
    [file]: right,
    "spec.yaml": `class: Fee
reference: ${file}
methods: [public static int fee(int days)]
rubric:
  fee: { points: 1, call: fee(days), for: { days: 0..9 } }
`,
  });
  const result = await gradeIn(spec, { [file]: edited(right, "* 3", "+ 3") });
  expect(checkOf(result, "fee").suspect).toEqual({ file, line: 1, method: "fee" });
});
