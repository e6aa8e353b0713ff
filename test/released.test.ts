import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { classPage, serveReview } from "../src/index.ts";
import { checked, edited, folderOf, inProject, lostIn, readText, resultsIn, succeed } from "./cli.ts";
import { hasJdk, hasJunit, tempFolder } from "./machine.ts";

// Everything under released/v1 was written by the first release, or against it, and is never changed.
const released = (path) => inProject(`test/released/v1/${path}`);
const marksOf = (results) => Object.values(results).map(({ id, status, score }) => [id, status, score]);

test("a program written against the first release prints what it printed then", async () => {
  const folder = tempFolder();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(inProject(""), join(folder, "node_modules", "rollgrade"), "junction");
  cpSync(released("program.mjs"), join(folder, "program.mjs"));
  const { stdout } = await execaNode("program.mjs", [released(""), folder], { cwd: folder });
  expect(JSON.parse(stdout)).toEqual(JSON.parse(readText(released("program.json"))));
});

test("its results open, and its folder is graded again with its adjustments to the same marks", async () => {
  const stored = resultsIn(released("graded"));
  expect(classPage(Object.values(stored))).toContain("Only a stray plus sign.");
  const out = tempFolder();
  cpSync(released("graded"), out, { recursive: true });
  const flags = ["--spec", released("specs/counter"), "--adjust", released("adjustments.yaml"), "--out", out];
  await succeed(["grade", released("class"), ...flags]);
  expect(marksOf(resultsIn(out))).toEqual(marksOf(stored));
});

test.for(["counter", "strict", ...(hasJdk() ? ["guessing-game"] : [])])("its spec %s still holds", async (name) => {
  const spec = released(`specs/${name}`);
  expect((await succeed(["verify", "--spec", spec])).stdout).toMatch(/the reference gets (\d+)\/\1\b/);
});

test.for([
  ["counter-student", "test/released/v1/specs/counter/Counter.ts", ["n / 2", "n / 3"], ["half"]],
  ["game-student", "fixtures/sample-class/student-01/YahtzeeGame.java", ["40", "45"], ["largeStraight"]],
  [
    "guessing-gradescope",
    "test/released/v1/specs/guessing-game/reference/GuessingGame.java",
    ["Too low", "Too small"],
    undefined,
  ],
])(
  "its pack %s passes a right program and fails a wrong one",
  async ([pack, path, [right, wrong], loses], { skip }) => {
    skip(path.endsWith(".java") && !hasJdk());
    const grade = (text) =>
      checked(folderOf({ [path.split("/").at(-1)]: text }), ["--spec", released(`packs/${pack}.pack`)]);
    const source = readText(inProject(path));
    const [sound, faulty] = [await grade(source), await grade(edited(source, right, wrong))];
    expect([sound.score, sound.review]).toEqual([sound.maxScore, []]);
    expect(faulty.score).toBeLessThan(faulty.maxScore);
    if (loses) expect(lostIn(faulty)).toEqual(loses);
  },
);

test("its pack of the class passes the reference, with its given files and objects", async () => {
  const result = await checked(inProject("reference/yahtzee-class/Yahtzee.ts"), [
    "--spec",
    released("packs/class-student.pack"),
  ]);
  expect([result.score, result.review]).toEqual([40, []]);
});

// Everything under released/v2 was written by the second release, and is never changed.
const second = (path) => inProject(`test/released/v2/${path}`);

test("a folder of the second release, with every kind of decision, is graded again to the same marks", async () => {
  const stored = resultsIn(second("graded"));
  expect(classPage(Object.values(stored))).toContain("Marked in person.");
  const out = tempFolder();
  cpSync(second("graded"), out, { recursive: true });
  await succeed(["grade", second("class"), "--spec", second("specs/shapes-of-numbers"), "--out", out]);
  const decided = (results) =>
    Object.values(results).map(({ id, score, adjustments, comments }) => ({ id, score, adjustments, comments }));
  expect(decided(resultsIn(out))).toEqual(decided(stored));
});

test.for([
  ["first", released("graded"), released("adjustments.yaml")],
  ["second", second("graded"), undefined],
])(
  "a folder of the %s release opens for review with the marks and the comments that it had",
  async ([, folder, adjust]) => {
    const out = tempFolder();
    cpSync(folder, out, { recursive: true });
    await (await serveReview(out, { adjust })).close();
    const told = (results) =>
      Object.values(results).map(({ id, status, score, comments, sources }) => ({
        id,
        status,
        score,
        comments,
        sources,
      }));
    expect(told(resultsIn(out))).toEqual(told(resultsIn(folder)));
    expect(readText(out, "report.html")).not.toBe(readText(folder, "report.html"));
  },
);

test.skipIf(!hasJdk()).for([
  ["bank", "bank-gradescope", "Account.java", ["balance += cents", "balance = cents"]],
  ["guessing-game", "guessing-game-student", "GuessingGame.java", ["Too low", "Too small"]],
  ["pair-sum", "pair-sum-student", "PairSum.java", ["first < second", "first <= second"]],
  ["rainfall", "rainfall-student", "Rainfall.java", ["rain < 0", "rain < 1"]],
])("the second release's pack of %s tells a right program from a wrong one", async ([spec, pack, file, change]) => {
  const folder = tempFolder();
  cpSync(second(`specs/${spec}/reference`), folder, { recursive: true });
  const grade = () => checked(folder, ["--spec", second(`packs/${pack}.pack`)]);
  const sound = await grade();
  expect([sound.score, sound.review]).toEqual([sound.maxScore, []]);
  writeFileSync(join(folder, file), edited(readText(folder, file), ...change));
  const faulty = await grade();
  expect(faulty.score).toBeLessThan(faulty.maxScore);
  expect(faulty.pendingPoints).toBeUndefined();
});

test.skipIf(!hasJdk()).for(["bank", "guessing-game", "pair-sum", "rainfall", "turnstile"])(
  "the second release's spec %s still holds",
  async (name, { skip }) => {
    skip(name === "turnstile" && !hasJunit());
    const spec = second(`specs/${name}`);
    expect((await succeed(["verify", "--spec", spec])).stdout).toMatch(/the reference gets (\d+)\/\1\b/);
  },
);
