import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { checked, checkOf, edited, folderOf, inProject, lostIn, rollgrade, succeed } from "../../../test/cli.ts";
import { tempFolder } from "../../../test/machine.ts";

const REFERENCE = `export function square(n: number): number { return n * n; }
export function fourth(n: number): number { return square(square(n)); }
export function twice(n: number): number { return n * 2; }
`;
const SPEC = `class: Powers
reference: Powers.ts
methods:
  - public static int square(int n)
  - public static int fourth(int n)
  - public static int twice(int n)
inputs:
  small: { of: 1..3 }
rubric:
  fourth: { points: 2, call: fourth(n), for: { n: small } }
  twice: { points: 1, call: twice(n), for: { n: small } }
  square: { points: 4, hidden: true, call: square(n), for: { n: small }, hint: A hidden hint.,
    habit: { first: "Ready? <<y>>", costs: 1, say: A hidden habit. } }
  large: { points: 3, hidden: true, call: twice(7654321) }
`;

async function exported(spec = folderOf({ "spec.yaml": SPEC, "Powers.ts": REFERENCE })) {
  const pack = join(tempFolder(), "students.pack");
  await succeed(["export", "student", "--spec", spec, "--out", pack]);
  return { spec, pack };
}
const check = (source, spec) => checked(folderOf({ "Powers.ts": source }), ["--spec", spec]);
const marks = ({ checks }) => checks.filter((it) => !it.hidden).map(({ id, score }) => [id, score]);

test("a pack holds no reference, nothing of a hidden check, and no path of its author", async () => {
  const { spec, pack } = await exported();
  const content = gunzipSync(readFileSync(pack)).toString();
  expect(content).toContain("fourth");
  for (const secret of [
    "n * n",
    "7654321",
    "15308642",
    "A hidden hint",
    "A hidden habit",
    JSON.stringify(spec).slice(1, -1),
  ])
    expect(content).not.toContain(secret);
});

test("a pack stands alone, and says how many points it could not check", async () => {
  const { spec, pack } = await exported();
  rmSync(join(spec, "Powers.ts"));
  expect(await check(REFERENCE, pack)).toMatchObject({ score: 3, maxScore: 3, uncheckedPoints: 7 });
  const { stdout } = await succeed(["check", folderOf({ "Powers.ts": REFERENCE }), "--spec", pack]);
  expect(stdout).toMatch(/7 (more )?points/);
});

test("the visible checks get the marks of the full spec when one of them holds the fault", async () => {
  const { spec, pack } = await exported();
  const source = edited(REFERENCE, "return n * 2", "return n * 2 + Number(n === 3)");
  const [full, visible] = [await check(source, spec), await check(source, pack)];
  expect(lostIn(full)).toContain("twice");
  expect(marks(visible)).toEqual(marks(full));
});

test("a visible check that a hidden one's fault spoils waits in a pack, and keeps its points in the full spec", async () => {
  const { spec, pack } = await exported();
  const source = edited(REFERENCE, "n * n", "n + n");
  const [full, visible] = [await check(source, spec), await check(source, pack)];
  expect([lostIn(full), checkOf(full, "square").hidden]).toEqual([["square"], true]);
  expect(checkOf(visible, "fourth").message).toContain("which only the full spec checks");
  expect(visible).toMatchObject({ score: 1, pendingPoints: 2 });
});

test("a pack of the game gives the same checks as its spec", async () => {
  const { pack } = await exported("yahtzee-game");
  const student = inProject("fixtures/sample-class/student-06");
  const full = await checked(student);
  expect(lostIn(full)).not.toEqual([]);
  expect((await checked(student, ["--spec", pack])).checks).toEqual(full.checks);
});

test("a pack cannot be played, and one that was cut short says so", async () => {
  const { pack } = await exported();
  const refusal = (says) => ({ exitCode: 2, stderr: expect.stringMatching(says) });
  expect(await rollgrade(["play", "--spec", pack])).toMatchObject(refusal(/holds no reference/));
  writeFileSync(pack, readFileSync(pack).subarray(0, 50));
  expect(await rollgrade(["check", folderOf({ "Powers.ts": REFERENCE }), "--spec", pack])).toMatchObject(
    refusal(/Download it again/),
  );
});

test("neither a note nor a stand-in gives away a hidden method's answers", async () => {
  const yaml = `${SPEC}  aside: { points: 0, cases: [{ call: square(1111) }, { call: twice(8) }] }\n  far: { points: 1, call: fourth(101) }\n`;
  const { pack } = await exported(folderOf({ "spec.yaml": yaml, "Powers.ts": REFERENCE }));
  expect(gunzipSync(readFileSync(pack)).toString()).not.toMatch(/1234321|10201/);
  const result = await check(edited(REFERENCE, "n * n", "n + n"), pack);
  expect(checkOf(result, "aside").status).toBe("passed");
  expect(checkOf(result, "fourth")).toMatchObject({
    status: "undecided",
    message: expect.stringMatching(/only the full spec checks/),
  });
});
