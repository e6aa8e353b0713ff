import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/machine.ts";
import { faulty, graderError, missing, notCompiling, PACKAGING, perfect } from "../../../test/sample-results.ts";
import { UsageError } from "../../model/errors.ts";
import { applyAdjustments, checkStudents, lateWarning, readAdjustments } from "./index.ts";

function read(yaml) {
  const path = join(tempFolder(), "adjust.yaml");
  writeFileSync(path, yaml);
  return readAdjustments(path);
}
const adjusted = async (yaml, result) => applyAdjustments([result], await read(yaml))[0];
const changes = (...list) =>
  `students:\n  student-01:\n${list.map((it) => `    - { ${it}, reason: Why. }\n`).join("")}`;
const policy = (more = "") => `late: { due: 2026-03-06 23:59, perDay: 10%, ${more} }\n`;

test.each([
  [["add: 2.5"], 53.5],
  [["take: 10%"], 45],
  [["set: 0"], 0],
  [["waive: format"], 52],
  [["add: 20"], 60],
  [["take: 99"], 0],
  [["add: 20, aboveMax: true", "take: 1"], 70],
  [["set: 40", "add: 1"], 41],
])("%j makes 51 into %d, and accounts for the difference", async (list, score) => {
  const before = faulty();
  const after = await adjusted(changes(...list), before);
  expect(after.score).toBe(score);
  expect(after.adjustments.reduce((total, { points }) => total + points, 51)).toBe(score);
  expect(after.adjustments.map(({ reason }) => reason.includes("Why."))).toEqual(list.map(() => true));
  expect(before).toEqual(faulty());
});

test("a waiver gives back only what the deduction took", async () => {
  const deductions = [{ id: "signatures", points: 70, message: "" }, PACKAGING];
  expect((await adjusted(changes("waive: signatures"), perfect({ deductions }))).score).toBe(58);
  expect((await adjusted(changes("waive: packaging"), notCompiling({ deductions: [PACKAGING] }))).score).toBe(0);
});

test("a waiver of a deduction that was not made asks for review", async () => {
  const { score, review } = await adjusted(changes("waive: fromat"), faulty());
  expect([score, review]).toEqual([51, [expect.stringMatching(/"fromat".*format/)]]);
});

test("a grader error has no mark until one is set", async () => {
  const late = graderError({ submittedAt: "2026-03-09T10:00:00" });
  expect((await adjusted(policy() + changes("add: 5"), late)).score).toBeNull();
  expect((await adjusted(policy() + changes("set: 50"), late)).score).toBe(50);
});

test("ids that look like numbers stay as typed", async () => {
  const adjustments = await read("students:\n  007: { take: 1, reason: a }\n  1e5: { take: 2, reason: b }\n");
  const results = ["007", "7", "1e5", "100000"].map((id) => perfect({ id }));
  expect(applyAdjustments(results, adjustments).map(({ score }) => score)).toEqual([59, 60, 58, 60]);
});

test("an unknown student is an error with the line and the nearest id", async () => {
  const adjustments = await read(changes("add: 1"));
  expect(() => checkStudents(adjustments, ["student-01"])).not.toThrow();
  expect(() => checkStudents(adjustments, ["other"])).toThrow(UsageError);
  expect(() => checkStudents(adjustments, ["student_01"])).toThrow(/adjust\.yaml:2: .*Did you mean "student_01"/);
});

test("a partner's id that was mistyped is an error too", async () => {
  const adjustments = await read(changes("sameAs: nobody"));
  expect(() => checkStudents(adjustments, ["student-01"])).toThrow(/:3: No submission has the id "nobody"/);
});

test.each([
  ["2026-03-06T23:59:40", "", 60],
  ["2026-03-07T00:00:00", "", 54],
  ["2026-03-07T23:59:00", "", 54],
  ["2026-03-08T00:01:00", "", 48],
  ["2026-03-07T00:14:00", "grace: 15 minutes", 60],
  ["2026-03-07T00:15:00", "grace: 15 minutes", 54],
  ["2026-04-01T00:00:00", "cap: 25%", 45],
  ["2026-03-07T04:59:00Z", "timeZone: America/New_York", 60],
  ["2026-03-06T21:00:00-08:00", "timeZone: America/New_York", 54],
  // Summer time began on 8 March, so this is half past midnight on the third day.
  ["2026-03-09T04:30:00Z", "timeZone: America/New_York", 42],
])("work handed in at %s, with %j, gets %d", async (submittedAt, more, score) => {
  expect((await adjusted(policy(more), perfect({ submittedAt }))).score).toBe(score);
});

test.each([
  ["extend: 2 days", 54],
  ["extend: 2026-03-09", 60],
  ["waive: late", 60],
  ["waive: Late", 60],
  ["daysLate: 2", 48],
  ["daysLate: 2\u00a0days", 48],
  ["daysLate: 0", 60],
  ["set: 55", 55],
])("three days late with %s gets %d, and says why", async (change, score) => {
  const result = await adjusted(policy() + changes(change), perfect({ submittedAt: "2026-03-09T10:00:00" }));
  expect(result.score).toBe(score);
  expect(result.adjustments[0].reason).toContain("Why.");
});

test("a late flag with no time is never guessed at", async () => {
  const outcome = async (yaml, result = perfect({ late: true })) => {
    const { score, review } = await adjusted(yaml, result);
    return [score, review.length];
  };
  expect(await outcome(policy())).toEqual([60, 1]);
  expect(await outcome(policy("flaggedDays: 1"))).toEqual([54, 0]);
  expect(await outcome(policy("flaggedDays: 1") + changes("extend: 1 day"))).toEqual([60, 1]);
  expect(await outcome(policy(), missing({ late: true }))).toEqual([0, 0]);
});

test("a late policy on a download with no times gets a warning", async () => {
  const adjustments = await read(policy());
  expect(lateWarning([perfect()], adjustments)).toMatch(/adjust\.yaml:1: No submission has a time/);
  expect(lateWarning([perfect({ late: false })], adjustments)).toBeUndefined();
});

test("work that is flagged as late gets a warning if there is no policy", async () => {
  const results = [perfect({ id: "a", late: true }), perfect({ id: "b", late: false })];
  expect(lateWarning(results, await read(""))).toMatch(/^Flagged as late by the LMS: a\. Nothing is taken off/);
  expect(lateWarning(results.slice(1), await read(""))).toBeUndefined();
});

test("an empty file changes nothing", async () => {
  for (const yaml of ["", "# Nothing yet.\n", "students:\n"])
    expect(await adjusted(yaml, faulty())).toEqual(faulty({ doubts: [] }));
});

test.each([
  ["students:\n  a:\n    add: 2\n", /:2: reason is missing\. Say why/],
  ["students:\n  a:\n    reason: x\n    ad: 2\n", /:4: Unknown key "ad"\. Did you mean "add"/],
  ["students:\n  a: 5\n", /:2: a is 5\. Give a change/],
  ["students:\n  a: { reason: x }\n", /:2: This change does nothing/],
  [changes("add: 1", "add: 1, set: 2"), /:4: .*not add and set/],
  [changes("take: -2"), /:3: take is "-2"\. .*no minus sign/],
  [changes("extend: 2 days"), /:3: extend needs a late policy/],
  [changes("set: 600"), /:3: set is 600, above the maximum of 60/],
  ["late:\n  perDay: 5\n  due: 03/06/2026\n", /:3: due is "03\/06\/2026"\. .*either way round/],
  [policy("grace: 15"), /grace is "15"\. .*unit/],
  [policy("timeZone: Mars/Base"), /timeZone is "Mars\/Base"/],
  [policy(), /:1: Only one of .* timeZone/],
  ["formatVersion: 2\n", /:1: formatVersion is 2/],
])("gives the line and the fix for %j", async (yaml, message) => {
  const attempt = adjusted(yaml, perfect({ submittedAt: "2026-03-06T10:00:00Z" }));
  await expect(attempt).rejects.toThrow(UsageError);
  await expect(attempt).rejects.toThrow(message);
});
