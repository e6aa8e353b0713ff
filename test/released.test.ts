import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { classPage } from "../src/index.ts";
import { checked, edited, folderOf, inProject, lostIn, readText, resultsIn, succeed } from "./cli.ts";
import { hasJdk, tempFolder } from "./machine.ts";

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
