import { afterAll, expect, test } from "vitest";
import { checkOf, folderOf } from "../../../test/cli.ts";
import { gradeIn, toolchains } from "../../../test/marks-assignment.ts";
import { recordedPack, studentPack } from "../../author/export/pack.ts";
import { loadSpec } from "../../spec/load.ts";
import { Grader } from "../grader.ts";

const RIGHT = "def share(total, people):\n    if people == 0:\n        return 0\n    return total // people\n";
const HEAD = 'reference: bill.py\nmethods: ["def share(total: int, people: int) -> int"]\nrubric:\n';
const TESTS_ITEM = "  tests: { points: 10, studentTests: test_bill.py }\n";
const specWith = (rubric, files = {}) => folderOf({ "spec.yaml": HEAD + rubric, "bill.py": RIGHT, ...files });
const unittests = (...lines) =>
  `import unittest\nfrom bill import share\nclass Bill(unittest.TestCase):\n${lines
    .map((line, at) => `    def test_${at}(self): ${line}\n`)
    .join("")}`;
const [EVEN, NOBODY] = ["self.assertEqual(share(9, 2), 4)", "self.assertEqual(share(9, 0), 0)"];

/** One grader serves these tests, so that the faulty versions are made once. */
let grader: Grader | undefined;
afterAll(() => grader?.settle().finally(() => toolchains.close()));
async function graded(text, path = "test_bill.py") {
  grader ??= new Grader(await loadSpec(specWith(TESTS_ITEM)), { cache: false }, toolchains);
  return grader.grade({ id: "made-up", sources: [{ path, text }], notices: [], review: [] });
}

test("tests alone earn the share that they catch, and are told the method and the kind of fault", async () => {
  expect(await graded(unittests(EVEN, NOBODY), "lab/tests.py")).toMatchObject({ status: "graded", score: 10 });
  const { score, checks } = await graded(unittests(EVEN));
  expect(score > 0 && score < 10).toBe(true);
  expect(checks[0].message).toMatch(/^Your tests catch \d of \d faulty versions\. .*off by one in share/);
});

test.each([
  ["always fail", unittests("self.fail()"), "fails on a right program: test_0"],
  ["hold one wrong test", unittests(EVEN, NOBODY, "self.assertEqual(share(9, 2), 5)"), "1 of your 3 tests fails"],
  ["assert nothing", unittests("share(9, 0); share(9, 2); self.assertTrue(True)"), "assert nothing"],
  ["are no tests", "import unittest\nfrom bill import share\n", "has no test that runs"],
  ["do not compile", "import unittest\ndef (", "does not compile"],
  ["try to quote the reference", unittests("self.fail(str(share.__code__.co_varnames))"), "test_0"],
])("tests that %s earn nothing", async (_, text, says) => {
  const result = await graded(text);
  expect([result.score, result.checks[0].message]).toEqual([0, expect.stringContaining(says)]);
  expect(JSON.stringify(result)).not.toContain("people");
});

test("the instructor's own versions are used, beside a program, and Gradescope's pack gives the same mark", async () => {
  const spec = specWith(
    `  share: { points: 2, call: "share(9, 2)" }
  tests:
    points: 10
    studentTests: test_bill.py
    faultyVersions: { a division by zero: zero.py, wrong rounding: round.py }
`,
    { "zero.py": RIGHT.replace("== 0", "== -1"), "round.py": RIGHT.replace("//", "/") },
  );
  const handIn = { "bill.py": RIGHT, "test_bill.py": unittests(NOBODY) };
  const result = await gradeIn(spec, handIn);
  expect([result.score, checkOf(result, "tests").message]).toEqual([
    7,
    "Your tests catch 1 of 2 faulty versions. They miss wrong rounding in share.",
  ]);
  const packs = folderOf({
    "whole.pack": await recordedPack(await loadSpec(spec), {}),
    "student.pack": await studentPack(await loadSpec(spec)),
  });
  expect((await gradeIn(`${packs}/whole.pack`, handIn)).score).toBe(7);
  expect(await gradeIn(`${packs}/student.pack`, handIn)).toMatchObject({ score: 2, uncheckedPoints: 10 });
});

test.each([
  ["  tests: { points: 1, studentTests: BillTest.java }", "in the language of the reference"],
  ["  tests: { points: 1, studentTests: test_bill.py, faultyVersions: [bill.py] }", "nothing that differs"],
  ['  tests: { points: 1, studentTests: test_bill.py, call: "share(1, 1)" }', "can check nothing else"],
])("the spec %s is refused", async (rubric, says) => {
  await expect(loadSpec(specWith(rubric))).rejects.toThrow(says);
});
