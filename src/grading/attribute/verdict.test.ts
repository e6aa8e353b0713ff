import fc from "fast-check";
import { expect, test } from "vitest";
import { accountOf, failure, nothingRan, PASS, unobserved } from "../observe/evidence.ts";
import { verdictsOn } from "./verdict.ts";

const view = (subject) => ({ subject, set: 0 });
const rubricOf = (points, more = {}) => ({
  checks: Object.entries(points).map(([id, worth]) => ({
    id,
    points: worth,
    test: { kind: "cases", views: [view(`Lab.${id}/0`)] },
  })),
  slips: { chargeOnce: true },
  habits: [],
  deductions: {},
  signatureCosts: 1,
  classes: [{ name: "Lab" }],
  caseSets: [],
  ...more,
});
const evidenceOf = (sightings, more = {}) => ({
  ...nothingRan("graded"),
  checks: Object.values(sightings).map((seen) => ({ sightings: seen })),
  ...more,
});
const judge = (points, sightings, rubric = {}, evidence = {}) =>
  verdictsOn(evidenceOf(sightings, evidence), rubricOf(points, rubric)).map(({ status, score }) => [status, score]);

const FAIL = failure(accountOf("It is wrong."));
const UNSEEN = unobserved("It was not seen.");
const passWith = (...paidBy) => ({ outcome: "pass", repairs: [{ kind: "stand-in", paidBy }] });
const mendedBy = (lines, ...paidBy) => ({ outcome: "pass", repairs: [{ kind: "edit", paidBy, lines }] });

test("a pass under a repair counts only if another check pays for that repair", () => {
  const points = { a: 2, b: 3 };
  expect(judge(points, { a: [FAIL], b: [passWith("a")] })).toEqual([
    ["failed", 0],
    ["consequence", 3],
  ]);
  expect(judge(points, { a: [PASS], b: [passWith("a")] })).toEqual([
    ["passed", 2],
    ["undecided", 0],
  ]);
  expect(judge(points, { a: [UNSEEN], b: [passWith("a")] })).toEqual([
    ["undecided", 0],
    ["undecided", 0],
  ]);
});

test("two checks cannot excuse each other", () => {
  const statuses = judge({ a: 1, b: 1 }, { a: [FAIL, passWith("b")], b: [FAIL, passWith("a")] });
  expect(statuses.map(([status]) => status).sort()).toEqual(["consequence", "failed"]);
});

test("a check that was not seen fails if its method is unwritten, and waits otherwise", () => {
  const unwritten = { ...UNSEEN, unwritten: accountOf("It has not been written.") };
  expect(judge({ a: 1, b: 1 }, { a: [unwritten], b: [UNSEEN] })).toEqual([
    ["failed", 0],
    ["undecided", 0],
  ]);
});

test("an edit costs the dearest item that it mends, one for each line that it changes", () => {
  const points = { a: 1, b: 3, c: 2 };
  const mended = (lines) => {
    const seen = [FAIL, mendedBy(lines, "a", "b", "c")];
    return { a: seen, b: seen, c: seen };
  };
  expect(judge(points, mended(1)).map(([, score]) => score)).toEqual([1, 0, 2]);
  expect(judge(points, mended(2)).map(([, score]) => score)).toEqual([1, 0, 0]);
  expect(judge(points, mended(1), { slips: { chargeOnce: false } }).map(([, score]) => score)).toEqual([0, 0, 0]);
});

test("a wrong signature costs something, though no item is named after it", () => {
  const signatures = [{ className: "Lab", key: "Lab.new/1", message: "It is too narrow.", file: "Lab.java", line: 2 }];
  expect(judge({ a: 5 }, { a: [PASS] }, {}, { signatures })).toEqual([["failed", 4]]);
});

test("partial credit never rounds up to all of the points", () => {
  expect(judge({ a: 1 }, { a: [{ ...FAIL, share: 0.9999 }] })).toEqual([["failed", 0.99]]);
});

test("whatever was seen, points need a pass, and each repair behind them has a failed check that pays", () => {
  const ids = ["a", "b", "c", "d"];
  const some = fc.subarray(ids, { minLength: 1 });
  const sighting = fc.oneof(
    fc.constantFrom(PASS, FAIL, UNSEEN),
    some.map((paidBy) => passWith(...paidBy)),
    fc.tuple(fc.integer({ min: 1, max: 2 }), some).map(([lines, paidBy]) => mendedBy(lines, ...paidBy)),
  );
  const sightings = fc.array(sighting, { minLength: 1, maxLength: 3 });
  const property = fc.property(fc.array(sightings, { minLength: 4, maxLength: 4 }), (all) => {
    const verdicts = verdictsOn(evidenceOf(all), rubricOf({ a: 1, b: 2, c: 3, d: 4 }));
    for (const { status, score, sighting: basis, causes = [] } of verdicts) {
      expect(score > 0).toBe(status === "passed" || status === "consequence");
      if (score > 0) expect(basis.outcome).toBe("pass");
      if (score > 0) expect(causes.length > 0).toBe(basis.repairs.length > 0);
      for (const cause of causes) expect(verdicts[ids.indexOf(cause)].status).toBe("failed");
    }
  });
  fc.assert(property, { seed: 18, numRuns: 2000 });
});
