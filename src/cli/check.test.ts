import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checked, edited, folderOf, inProject, lostIn, readText, rollgrade } from "../../test/cli.ts";
import { zipOf } from "../../test/lms-samples.ts";
import { hasJdk } from "../../test/machine.ts";
import { eventually } from "../../test/processes.ts";
import { SUMS_TS, sumsSpec } from "../../test/small-specs.ts";

const WRONG = edited(SUMS_TS, "n * n", "n + n");
const check = (source, ...flags) =>
  rollgrade(["check", folderOf({ "Sums.ts": source }), "--spec", sumsSpec(), ...flags]);

test.for([
  ["full marks", SUMS_TS, 0, /5 ?\/ ?5/],
  ["lost points", WRONG, 1, /2 ?\/ ?5.*square\(1\) returned 2, expected 1/s],
  ["a compile error", `${SUMS_TS}}`, 1, /Sums\.ts:3/],
])("%s is told on standard output and in the exit code", async ([, source, exitCode, says]) => {
  const run = await check(source, "--no-cache");
  expect(run).toMatchObject({ exitCode, stdout: expect.stringMatching(says), stderr: "" });
  expect(run.stdout).not.toContain("\u001b");
});

test.for([
  [[], /Name a command/],
  [["chekc"], /Did you mean check/],
  [["check", "nowhere.java"], /nowhere\.java/],
  [["check", ".", "--format", "pdf"], /pdf.*json/s],
  [["check", ".", "--colour"], /colour/],
  [["check", ".", "--spec", "yahtze-game"], /Did you mean.*yahtzee-game/],
  [["check", "."], /no built-in spec.*--spec/],
  [["grade", ".", "--spec", "yahtzee-game"], /out/],
  [["grade", ".", "--spec", "yahtzee-game", "--out", "inside"], /inside the class's folder/],
  [["grade", ".", "--spec", "yahtzee-game", "--out", "../unused", "--jobs", "0"], /--jobs is "0"/],
])("%j exits with 2 and says what to mend", async ([args, says]) => {
  const run = await rollgrade(args, { cwd: folderOf({ "Sums.ts": SUMS_TS }) });
  expect(run).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringMatching(says) });
  expect(run.stderr).not.toMatch(/^\s+at /m);
});

test.for([
  [["check", "Sums.ts"], "spec.yaml"],
  [["export", "student"], "spec.yaml"],
  [["export", "gradescope"], "Sums.ts"],
])("%j does not write over the spec or its reference", async ([args, out]) => {
  const spec =
    "class: Sums\nreference: Sums.ts\nmethods: [public static int twice(int n)]\nrubric: { twice: { points: 1, call: twice(2) } }";
  const cwd = folderOf({ "spec.yaml": spec, "Sums.ts": SUMS_TS });
  const run = await rollgrade([...args, "--spec", ".", "--out", out], { cwd });
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("could replace your work") });
});

test("every format gives the same mark, fault and exit code", async () => {
  const printed = {};
  for (const format of ["text", "json", "html", "junit", "gradescope"]) {
    const { exitCode, stdout } = await check(WRONG, "--format", format);
    expect([exitCode, stdout], format).toEqual([1, expect.stringContaining("returned 2, expected 1")]);
    printed[format] = stdout;
  }
  expect(JSON.parse(printed.json)).toMatchObject({
    ...{ formatVersion: 1, id: expect.any(String), status: "graded", score: 2, maxScore: 5, deductions: [] },
    checks: [
      { id: "twice", status: "passed", score: 2, maxScore: 2, message: "" },
      { id: "square", status: "failed", score: 0, maxScore: 3, location: { file: "Sums.ts", line: 2 } },
    ],
  });
  expect(JSON.parse(printed.gradescope).score).toBe(2);
  expect(printed.html).toMatch(/^<!doctype html>.*"mark">2<small> \/ 5/is);
  expect(printed.junit).toMatch(/^<\?xml.*failures="1"/s);
});

test.for([
  ["yahtzee-game", "YahtzeeGame.ts", 60],
  ["yahtzee-class", "Yahtzee.ts", 40],
])("without --spec, %s is picked for its own files", async ([name, file, score]) => {
  const result = await checked(inProject(`fixtures/${name}/bases/typescript/${file}`));
  expect(result).toMatchObject({ assignment: { name }, score, maxScore: score });
});

test("--watch grades again when the file is saved", async () => {
  const path = join(folderOf({ "Sums.ts": WRONG }), "Sums.ts");
  const watcher = rollgrade(["check", path, "--spec", sumsSpec(), "--watch"]);
  let printed = "";
  watcher.stdout.on("data", (text) => {
    printed += text;
  });
  await eventually(() => expect(printed).toMatch(/2 ?\/ ?5/));
  writeFileSync(path, SUMS_TS);
  await eventually(() => expect(printed).toMatch(/5 ?\/ ?5/));
});

test("grading a Node program twice gives the same Result", async () => {
  const grade = () => checked(inProject("fixtures/sample-class/student-06"), ["--no-cache"]);
  const first = await grade();
  expect(first.score).toBeLessThan(60);
  expect(await grade()).toEqual(first);
});

describe.runIf(hasJdk())("in Java", () => {
  const right = readText(inProject("fixtures/yahtzee-game/bases/plain/YahtzeeGame.java"));

  test.for([
    ["program12.zip", ["program12/YahtzeeGame.java", "__MACOSX/program12/._YahtzeeGame.java"], []],
    ["program12.zip", ["YahtzeeGame.java"], ["packaging"]],
    ["homework.zip", ["program12/YahtzeeGame.java"], ["packaging"]],
  ])("%s holding %j has the deductions %j", async ([name, paths, deductions]) => {
    const zip = await zipOf(Object.fromEntries(paths.map((path) => [path, right])));
    const { stdout, exitCode } = await rollgrade(["check", name, "--format", "json"], {
      cwd: folderOf({ [name]: zip }),
    });
    const result = JSON.parse(stdout);
    expect(result.deductions.map(({ id }) => id)).toEqual(deductions);
    expect([result.score, exitCode]).toEqual(deductions.length > 0 ? [58, 1] : [60, 0]);
  });

  test("grading twice gives the same Result, also where the fault is in the dice", async () => {
    const folder = folderOf({ "YahtzeeGame.java": edited(right, "Math.random() * 6", "Math.random() * 5") });
    const first = await checked(folder, ["--no-cache"]);
    expect(lostIn(first)).toContain("roll");
    expect(await checked(folder, ["--no-cache"])).toEqual(first);
  });
});

test("--out writes the page that its name asks for, in ASCII, and never over the work", async () => {
  const cwd = folderOf({ "Sums.ts": `${WRONG}// Łódź 🎲` });
  const checkTo = (out) => rollgrade(["check", "Sums.ts", "--spec", sumsSpec(), "--out", out], { cwd });
  expect(await checkTo("feedback.html")).toMatchObject({ exitCode: 1, stdout: "" });
  const page = readText(cwd, "feedback.html");
  expect(page).toMatch(/^\p{ASCII}+$/u);
  expect(page).toContain("&#321;&#243;d&#378; &#127922;");
  // A browser reads no character references in a style sheet.
  expect(page.match(/<style>.*<\/style>/s)[0]).not.toContain("&#");
  expect((await checkTo("Sums.ts")).exitCode).toBe(2);
  expect(readText(cwd, "Sums.ts")).toContain(WRONG);
});

test.runIf(existsSync("/dev/full"))("a report that cannot be written is a failure", async () => {
  const args = ["check", folderOf({ "Sums.ts": SUMS_TS }), "--spec", sumsSpec(), "--format", "json"];
  const stdout = openSync("/dev/full", "w");
  const run = spawnSync(process.execPath, [inProject("bin/rollgrade.js"), ...args], {
    stdio: ["ignore", stdout, "pipe"],
  });
  closeSync(stdout);
  expect([run.status, String(run.stderr)]).toEqual([3, "Cannot write the standard output: the disk is full.\n"]);
});
