import { expect, test } from "vitest";
import { folderOf, readText, rollgrade } from "../../../test/cli.ts";
import { auditClass } from "./audit-class.ts";
import { fewestCases } from "./fewest-cases.ts";

const fee = (body) => `def fee(age):\n    return ${body}\n`;
const SPEC = `reference: fee.py
methods: ["def fee(age: int) -> int"]
rubric:
  fee: { points: 2, call: fee(age), for: { age: [30, 70] } }
`;
const specWith = (body) => folderOf({ "spec.yaml": SPEC, "fee.py": fee(body) });
const classOf = (bodies) =>
  folderOf(Object.fromEntries(Object.entries(bodies).map(([id, body]) => [`${id}/fee.py`, fee(body)])));

test("names who keeps full marks and differs, with one case for all, and --write adds that case", async () => {
  const spec = specWith("4 if age >= 65 else 9");
  const students = classOf({
    "s-right": "9 if age < 65 else 4",
    "s-strict": "4 if age > 65 else 9",
    "s-late": "4 if age >= 68 else 9",
    "s-failing": "9",
  });
  const { exitCode, stdout } = await rollgrade(["audit", "--spec", spec, "--class", students]);
  expect(exitCode).toBe(1);
  expect(stdout).toContain("s-strict would lose 2 points in fee.\n    fee(65) returned 9, expected 4.");
  expect(stdout).toContain("3 of 4 students have full marks. Of those, 2 shown to differ.");
  expect([/s-right|s-failing/.test(stdout), readText(spec, "spec.yaml")]).toEqual([false, SPEC]);

  const { cases, added } = await auditClass(spec, students, { write: true });
  expect([cases, added]).toMatchObject([
    [{ missing: { case: { call: "fee(65)" } }, catches: ["s-late", "s-strict"] }],
    1,
  ]);
  expect(await auditClass(spec, students)).toMatchObject({ fullMarks: 1, cases: [], losers: [] });
});

test("a strange input that the whole class fails counts against nobody", async () => {
  const bodies = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`s-${n}`, "4 if age >= 65 else 9"]));
  const found = await auditClass(specWith("4 if age >= 65 else 9 if age >= 0 else 0"), classOf(bodies));
  expect([found.cases, found.losers, found.leftOpen.length]).toEqual([[], [], 1]);
});

test("cases like the spec's own are taken first, and one that the others make needless is dropped", () => {
  const of = (strangeness, ids) => ({ strangeness, size: 1, students: new Set(ids) });
  const all = [of(0, "abcd"), of(0, "abe"), of(0, "cdf"), of(2, "abcdef")];
  expect(fewestCases(all)).toEqual([all[1], all[2]]);
});
