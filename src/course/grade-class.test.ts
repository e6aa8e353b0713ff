import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../test/browser.ts";
import { edited, folderOf, inProject, readText, resultsIn, rollgrade, succeed } from "../../test/cli.ts";
import * as lms from "../../test/lms-samples.ts";
import { hasChromium, hasJdk } from "../../test/machine.ts";
import { SUMS_SPEC, SUMS_TS, sumsSpec } from "../../test/small-specs.ts";

const rowsOf = (text, delimiter) => Papa.parse(text.replace(/^\uFEFF/, ""), { delimiter, skipEmptyLines: true }).data;
const withCommas = (cell) => cell.replace(/^(\d+)\.(\d+)$/, "$1,$2");

/** As a spreadsheet in much of Europe saves it: semicolons, decimal commas, and no zeros that it thinks idle. */
function savedAgain(text) {
  const asNumber = (cell) => (/^[\d.]+$/.test(cell) ? withCommas(String(Number(cell))) : cell);
  const rows = rowsOf(text, ",").map((row) => row.map(asNumber));
  return `\uFEFF${Papa.unparse(rows, { delimiter: ";", newline: "\r\n" })}\r\n`;
}

describe.runIf(hasJdk()).for(lms.LMS_FORMATS)("a %s download", (format) => {
  const sources = [1, 2, 3, 4].map((n) => readText(inProject(`fixtures/sample-class/student-0${n}/YahtzeeGame.java`)));
  const marks = [60, 57, 59, 0];

  // gradebook.test.ts fills every LMS's export in each way of saving it, so here they take turns.
  const [save, delimiter] = lms.LMS_FORMATS.indexOf(format) % 2 ? [savedAgain, ";"] : [(text) => text, ","];

  test("fills one column of its gradebook, but for a salvaged mark that waits", async () => {
    const exported = save(readText(lms.sampleGradebook(format)));
    const cwd = folderOf({ "export.csv": exported });
    const download = await lms.writeSampleDownload(cwd, format, sources);
    const bytes = readFileSync(download);
    const flags = ["--out", "graded", "--gradebook", "export.csv", "--column", "Program 12"];
    const { stdout } = await succeed(["grade", download, "--spec", "yahtzee-game", ...flags], { cwd });
    expect(stdout).toContain("(3 filled in)");

    const results = resultsIn(join(cwd, "graded"));
    expect(lms.SAMPLE_STUDENTS.map(({ ids }) => results[ids[format]]?.score)).toEqual([...marks, undefined]);
    const [before, after] = [exported, readText(cwd, "graded", "gradebook.csv")].map((text) => rowsOf(text, delimiter));
    const column = before[0].findIndex((title) => /^(Program 12|Grade$)/.test(title));
    for (const [at, mark] of marks.slice(0, 3).entries()) {
      const cell = after.at(at - 5)[column];
      expect(cell).toMatch(delimiter === ";" ? /^\d+(,\d+)?$/ : /^\d+(\.\d+)?$/);
      expect(Number(cell.replace(",", "."))).toBeCloseTo((mark / 60) * lms.SAMPLE_MAXIMUMS[format], 2);
      before.at(at - 5)[column] = cell;
    }
    expect(after).toEqual(before);
    expect(existsSync(join(cwd, "graded", "feedback.zip"))).toBe(format === "moodle");
    expect([readFileSync(download), readText(cwd, "export.csv")]).toEqual([bytes, exported]);
  });
});

function smallClass() {
  const cwd = folderOf({
    "class/student-01/Sums.ts": SUMS_TS,
    "class/student-02/Sums.ts": edited(SUMS_TS, "n * n", "n + n"),
    "class/student-03/Sums.ts": edited(SUMS_TS, "n * 2", "n * 3"),
    "class/student-04.zip": "cut short",
  });
  const spec = sumsSpec();
  const grade = (...flags) => rollgrade(["grade", "class", "--spec", spec, "--out", "graded", ...flags], { cwd });
  return { cwd, spec, grade, out: join(cwd, "graded") };
}

test("a class gets its four outputs, and one unreadable entry does not stop the run", async () => {
  const { grade, out } = smallClass();
  expect(await grade()).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("Graded 4 of 4") });
  expect(readdirSync(out)).toEqual(expect.arrayContaining(["feedback", "grades.csv", "report.html", "results.json"]));
  expect(JSON.parse(readText(out, "results.json")).formatVersion).toBe(1);
  expect(resultsIn(out)).toMatchObject({ "student-01": { score: 5 }, "student-04": { status: "unreadable" } });
  expect(readText(out, "feedback", "student-02.html")).not.toMatch(/student-0[134]/);
});

test("a salvaged mark, once taken, tells the program's other faults, which can then be waived", async () => {
  const broken = edited(edited(SUMS_TS, "n * n", "n + n"), "n * 2", "(n * 2").replaceAll("\n", "\r\n");
  const cwd = folderOf({ "class/a/Sums.ts": broken });
  const [spec, out] = [sumsSpec(), join(cwd, "graded")];
  const gradeWith = async (...changes) => {
    writeFileSync(join(cwd, "changes.yaml"), `students: { a: [${changes.map((it) => `{ ${it}, reason: Why. }`)}] }`);
    await succeed(["grade", "class", "--spec", spec, "--out", out, "--adjust", "changes.yaml"], { cwd });
    return resultsIn(out).a;
  };
  const taken = await gradeWith("salvage: true");
  const [fault, ...others] = taken.checks.filter(({ status }) => status === "failed");
  expect([taken.score, taken.review, others]).toEqual([5 - fault.maxScore, [], []]);
  expect(taken.sources[0].text).toContain("(n * 2");
  expect(broken.split("\n")[fault.suspect.line - 1]).toContain("n + n");
  const page = readText(out, "feedback", "a.html");
  expect(page).toMatch(/It does not compile.*It was graded as it would be once.*The fault is on line/s);
  expect(page).not.toMatch(/would earn|<b>0:|n \* n/);
  expect(await gradeWith("salvage: true", `waive: ${fault.id}`)).toMatchObject({ score: 5, review: [] });
  expect(await gradeWith("accept: salvage")).toMatchObject({ score: 0, status: "compile-error" });
});

test("a regrade says whose mark changed", async () => {
  const { grade, cwd, spec } = smallClass();
  expect((await grade()).stdout).not.toContain("since the last run");
  expect((await grade()).stdout).toContain("No mark changed");
  writeFileSync(join(cwd, "class", "student-02", "Sums.ts"), SUMS_TS);
  expect((await grade()).stdout).toMatch(/1 mark changed.*\n +student-02: 2\/5 -> 5\/5/);
  writeFileSync(join(spec, "spec.yaml"), edited(edited(SUMS_SPEC, "points: 3", "points: 4"), "points: 2", "points: 1"));
  expect((await grade()).stdout).toMatch(/1 mark changed.*\n +student-03: 3\/5 -> 4\/5/);
});

test("an adjustment counts once in every regrade and shows in the feedback; an unknown student is an error", async () => {
  const { grade, cwd, out } = smallClass();
  const adjust = (id) => {
    writeFileSync(join(cwd, "adjust.yaml"), `students:\n  ${id}:\n    - { add: 1.5, reason: Explained in class. }\n`);
    return grade("--adjust", "adjust.yaml");
  };
  await adjust("student-02");
  expect((await adjust("student-02")).stdout).toContain("No mark changed");
  expect(readText(out, "feedback", "student-02.html")).toContain("Explained in class.");
  expect(await adjust("student-20")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/adjust\.yaml:2.*student-20/),
  });
  expect(resultsIn(out)["student-02"].score).toBe(3.5);
});

test.runIf(hasChromium())("the report that grade writes sorts, searches and opens a student", async () => {
  const { grade, out } = smallClass();
  await grade();
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(out, "report.html")).href);
  const listed = async () => (await page.locator("#students tbody tr:visible a").allTextContents()).join(" ");

  await page.locator("#students thead").getByRole("button", { name: /mark/i }).click();
  expect(await listed()).toBe("student-04 student-02 student-03 student-01");
  await page.fill("#search", "square");
  expect(await listed()).toBe("student-02");
  await page.click("#students tbody tr:visible a");
  await page.getByRole("heading", { level: 1, name: "student-02" }).waitFor();
  expect(await page.innerText("body")).toContain("square(1) returned 2, expected 1");
});

test("several sections are graded as one class, even if nobody reads the output", async () => {
  const cwd = folderOf({ "a/one/Sums.ts": SUMS_TS, "b/two/Sums.ts": SUMS_TS, "007/three/Sums.ts": SUMS_TS });
  const run = rollgrade(["grade", "a", "b", "--spec", sumsSpec(), "007", "--out", "graded"], { cwd, buffer: false });
  run.stdout.destroy();
  run.stderr.destroy();
  expect((await run).exitCode).toBe(0);
  expect(Object.keys(resultsIn(join(cwd, "graded")))).toEqual(["one", "three", "two"]);
});

test("leads on copying follow the hand-ins, known work and starter code, and reach no student", async () => {
  const own = "let at = n - 17, sum = 0;\nwhile (at++ < n - 15) sum += Math.abs(n) * Math.sign(n);\nreturn sum;";
  const odd = edited(SUMS_TS, "return n * 2;", own);
  const cwd = folderOf({
    "class/one/Sums.ts": odd,
    "class/two/Sums.ts": odd.replaceAll("sum ", "total ").replace("sum;", "total;"),
    "class/three/Sums.ts": SUMS_TS,
    "spring/old/Sums.ts": odd,
    "papers/one.pdf": "%PDF",
  });
  const spec = sumsSpec();
  const grade = (...flags) => rollgrade(["grade", "class", "--spec", spec, "--out", "graded", ...flags], { cwd });
  const leads = () => JSON.parse(readText(cwd, "graded", "similarity.json"));

  expect((await grade()).stdout).toMatch(/Most alike.*\n.* one and two\n/);
  const first = leads();
  expect(first).toMatchObject({ pairs: { 0: { a: "one", b: "two" } }, known: [] });
  await grade();
  expect(leads()).toEqual(first);
  await grade("--known", "spring");
  expect(leads().known[0]).toMatchObject({ a: "one", b: "spring/old" });
  expect(readText(cwd, "graded", "report.html")).toContain("spring/old");
  expect(readText(cwd, "graded", "feedback", "one.html")).not.toMatch(/two|spring/);
  await grade("--starter", "spring/old");
  expect(leads().pairs).toEqual([]);
  expect(await grade("--known", "papers")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("no source") });
});

test("a file that brings the parser down costs the class its leads, but no mark", async () => {
  const cwd = folderOf({ "class/one/Sums.ts": SUMS_TS, "old/Noise.java": "{(<".repeat(5000) });
  const flags = ["--spec", sumsSpec(), "--out", "graded", "--known", "old"];
  expect((await succeed(["grade", "class", ...flags], { cwd })).stdout).toContain("old/Noise cannot be parsed");
  expect(resultsIn(join(cwd, "graded")).one.score).toBe(5);
});

test("a wrong reference is the first thing that grade says, and a typed ruling gives the class its points", async () => {
  const cwd = folderOf(Object.fromEntries([1, 2, 3].map((n) => [`class/student-0${n}/Sums.ts`, SUMS_TS])));
  const spec = sumsSpec();
  writeFileSync(join(spec, "Sums.ts"), edited(SUMS_TS, "n * n", "n * n + 1"));
  const grade = () => succeed(["grade", "class", "--spec", spec, "--out", "graded"], { cwd });
  expect((await grade()).stdout).toMatch(/^Check the spec first.*\n.*square.*\n.*square\(.*3 of 3 students give/);
  const [{ question }] = resultsIn(join(cwd, "graded"))["student-01"].doubts;
  writeFileSync(join(cwd, "graded", "adjustments.yaml"), `rulings: { ${question}: { rule: accept } }`);
  expect((await grade()).stdout).toMatch(/^Id.*3 with full marks/s);
});
