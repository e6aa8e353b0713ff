import { expect, test } from "vitest";
import { faulty, filledWith, graderError, perfect, sampleClass } from "../../test/sample-results.ts";
import { classSummary, markChanges } from "./summary.ts";

const plain = (results) => classSummary(results, { colour: false });

test("gives each student a row with the mark and what was lost", () => {
  const summary = plain(sampleClass());
  expect(summary).toMatch(/^student-02 +Sample 02 +51\/60 +graded +flow -5, smallStraight -3, format -1$/m);
  expect(summary).toMatch(/^student-07 +Sample 07 +no mark +grader error +No JDK was found$/m);
});

test("leaves missing work and faults of the grader out of the figures", () => {
  // The marks that count are 60, 51, 57, 58, 0 and 51.
  expect(plain(sampleClass())).toContain("Mean 46.17 and median 54 of 60; 1 with full marks.");
  expect(plain([graderError()])).not.toContain("Mean");
  expect(plain([])).toBe("No submissions.\n");
});

test("says who needs review and why", () => {
  expect(plain(sampleClass())).toMatch(
    /To review \(3\):\n.*student-06.*Two files.*\n.*student-07.*No JDK.*\n.*student-08.*missing/,
  );
});

test("lists only those who need attention in a large class, and counts the ones left off", () => {
  const summary = plain(sampleClass(1000));
  expect(summary).not.toContain("student-01 ");
  expect(summary).toContain("student-05 ");
  expect(summary).toContain("and 335 more");
  expect(summary.split("\n").length).toBeLessThan(100);
});

test("lets no name move the cursor or forge a row", () => {
  const results = [filledWith("a\x1b[2J\r\x07")];
  expect((plain(results) + markChanges([], results)).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  expect(plain([perfect({ name: "a\nforged", review: ["Look."] })])).not.toMatch(/^ *forged/m);
});

test("says whose mark a regrade changed", () => {
  const as = (make, id) => make({ id, name: undefined });
  const before = [as(faulty, "up"), as(faulty, "same"), as(graderError, "mended"), as(faulty, "left")];
  const after = [as(perfect, "up"), as(faulty, "same"), as(faulty, "mended"), as(perfect, "joined")];
  expect(markChanges(before, after).split("\n")).toEqual([
    "4 marks changed since the last run:",
    "  up: 51/60 -> 60/60 (+9)",
    "  mended: no mark -> 51/60",
    "  joined: new, 60/60",
    "  left: was 51/60, now gone",
    "",
  ]);
  expect(markChanges(after, after)).toBe("No mark changed since the last run.\n");
});
