import { expect, test } from "vitest";
import * as sample from "../../test/sample-results.ts";
import { gradescopeReport } from "./gradescope.ts";

const reportOf = (result) => JSON.parse(gradescopeReport(result));
const seenBeforePublishing = ({ output, tests }) => [output, tests.filter((it) => it.visibility === "visible")];

test("gives the mark, and tests that add up to it with the deductions", () => {
  const { score, tests, output_format } = reportOf(sample.faulty());
  expect([score, output_format]).toEqual([51, "text"]);
  expect(tests.reduce((total, it) => total + (it.score ?? 0), 0)).toBe(51);
  expect(tests.find((it) => it.name === "format (deduction)")).toMatchObject({ score: -1, status: "failed" });
  expect(tests.find((it) => it.name === "flow").output.match(/expected {2}Roll #1/g)).toHaveLength(1);
  expect(tests.find((it) => it.name === "maxScore")).toMatchObject({
    status: "passed",
    output: expect.stringContaining("smallStraight"),
  });
});

test("looks the same before publishing, whether hidden checks pass or fail", () => {
  const pass = { status: "passed", hidden: true };
  const passing = reportOf(sample.resultWith({ smallStraight: pass, "flow/goodbye": pass }));
  const changes = {
    smallStraight: { ...sample.PAIR_IN_RUN, hidden: true },
    "flow/goodbye": { ...sample.ROLL_NUMBER, hidden: true },
    maxScore: sample.BY_SMALL_STRAIGHT,
  };
  const failing = reportOf(sample.resultWith(changes, { review: ["smallStraight looks odd."] }));
  expect(seenBeforePublishing(failing)).toEqual(seenBeforePublishing(passing));
  const later = JSON.stringify(failing.tests.filter((it) => it.visibility === "after_published"));
  expect(later).toMatch(/A pair inside.*Roll #0.*looks odd.*maxScore: Goes wrong/);
});

test("shows the compiler's errors with a score of 0", () => {
  const { score, output } = reportOf(sample.notCompiling());
  expect(score).toBe(0);
  expect(output).toContain(sample.COMPILER_ERRORS);
});

test("gives a fault of the grader no score at all", () => {
  const report = reportOf(sample.graderError());
  expect(report).not.toHaveProperty("score");
  expect(report).not.toHaveProperty("tests");
  expect(report.output).toContain("No JDK");
});
