// Measures the ratios in docs/performance.md. `npm run bench -- class check` runs only those parts.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import pLimit from "p-limit";
import { readFixtures } from "../dist/src/author/verify/fixtures.js";
import { findJdk } from "../dist/src/languages/java/jdk.js";
import { peakMemory } from "./memory.js";

const PARTS = ["class", "check", "python", "scale"];
const SPEC = "yahtzee-game";
const GAMES = ["yes\nno\nn\n", "y\nnnnnn\nynnnnyy\nynynQ\nnnyyy\ny\nnnnyy\n", "y\nyyyyy\nn\n"];

const wanted = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const work = mkdtempSync(join(tmpdir(), "rollgrade-bench-"));
const jdk = await findJdk();
const rows = [];

// Right and faulty programs in the fixtures' own proportions. Runaways would only time the limits.
const fixtures = (await readFixtures(join("fixtures", SPEC))).filter(
  ({ name, expect }) => !/^\S*runaway|sleep|pause/i.test(name) && expect.status === "graded",
);
const programsNamed = (file) =>
  fixtures
    .map(({ submission }) => submission.sources)
    .filter((sources) => sources.length === 1 && file.test(sources[0].path) && /^[\s -~]*$/.test(sources[0].text))
    .map(([{ text }]) => text);
const programs = programsNamed(/^YahtzeeGame\.java$/);

try {
  console.log((await rollgrade(["doctor"])).stdout);
  console.log(`${availableParallelism()} cores, ${cpus()[0].model}; ${programs.length} programs to vary\n`);
  if (wanted.includes("class")) await measureClass();
  if (wanted.includes("check")) await measureCheck();
  if (wanted.includes("python")) await measurePython();
  if (wanted.includes("scale")) await measureScale();
  console.log("| Measure | Times | Result | Must reach | Holds |\n| --- | --- | --- | --- | --- |");
  for (const row of rows) console.log(`| ${row.slice(0, -1).join(" | ")} | ${row.at(-1) ? "yes" : "NO"} |`);
  process.exitCode = rows.every((row) => row.at(-1)) ? 0 : 1;
} finally {
  rmSync(work, { recursive: true, force: true });
}

async function measureClass() {
  const folder = writeClass(100);
  const plain = await seconds(() =>
    pLimit(availableParallelism()).map(readdirSync(folder), (id) => plainScript(join(folder, id))),
  );
  const unlocated = await seconds(() => grade(folder, SPEC, "--no-cache", "--no-locate"));
  const first = await seconds(() => grade(folder, SPEC, "--no-cache"));
  const again = await seconds(() => grade(folder, SPEC));
  const reweighted = join(work, "reweighted.yaml");
  writeFileSync(reweighted, `extends: ${SPEC}\nrubric:\n  flow: { points: 10 }\n  chance: { points: 1 }\n`);
  const points = await seconds(() => grade(folder, reweighted));
  faster("`grade --no-cache`, 100 submissions, against the plain script", first, plain, 3);
  faster("The same with `--no-locate`", unlocated, plain, 6);
  faster("`grade` again, nothing changed", again, first, 10);
  faster("`grade` again, only points changed", points, first, 10);
}

async function measureCheck() {
  const file = join("fixtures", SPEC, "bases", "plain", "YahtzeeGame.java");
  const [javac, check] = [[], []];
  for (let turn = 0; turn < 9; turn++) {
    javac.push(await seconds(() => execa(jdk.tool("javac"), ["-d", join(work, "classes"), file])));
    check.push(await seconds(() => rollgrade(["check", file, "--no-cache", "--isolation", "require"])));
  }
  const [bare, ours] = [javac, check].map((times) => times.sort((a, b) => a - b)[4]);
  const measure = "`check --no-cache`, one submission, against a bare `javac`";
  rows.push([measure, against(ours, bare), `${(ours / bare).toFixed(2)} times as long`, "at most 2", ours / bare <= 2]);
}

async function measurePython() {
  const scripts = programsNamed(/\.py$/);
  const folder = join(work, "class-python");
  for (let n = 0; n < 100; n++) {
    const student = join(folder, `student-${String(n).padStart(4, "0")}`);
    mkdirSync(student, { recursive: true });
    writeFileSync(join(student, "yahtzee_game.py"), `${scripts[(n * 37) % scripts.length]}STUDENT = ${n}\n`);
  }
  const java = await seconds(() => grade(writeClass(100), SPEC, "--no-cache"));
  const python = await seconds(() => grade(folder, SPEC, "--no-cache"));
  faster("`grade --no-cache`, 100 submissions in Python, against 100 in Java", python, java, 1);

  // A comment of its own makes each a program that has not been seen, as a student's next try is.
  const file = join(work, "yahtzee_game.py");
  const right = readFileSync(join("fixtures", SPEC, "bases", "python", "yahtzee_game.py"), "utf8");
  const times = [];
  for (let turn = 0; turn < 9; turn++) {
    writeFileSync(file, `${right}# ${turn}\n`);
    times.push(await seconds(() => rollgrade(["check", file, "--spec", SPEC, "--isolation", "require"])));
  }
  const median = times.sort((a, b) => a - b)[4];
  rows.push(["`check`, one right Python program", "", `${median.toFixed(2)} s`, "under 1 s", median < 1]);
}

async function measureScale() {
  const [small, large] = [await timedWithMemory(300), await timedWithMemory(3000)];
  const ratio = large.each / small.each;
  const times = `${large.each.toFixed(3)} s against ${small.each.toFixed(3)} s`;
  rows.push([
    "3,000 submissions against 300, time a student",
    times,
    `${ratio.toFixed(2)} times`,
    "at most 1.2",
    ratio <= 1.2,
  ]);
  rows.push([
    "3,000 submissions, peak memory of all processes",
    "",
    `${large.peakMB} MB`,
    "under 1,500 MB",
    large.peakMB < 1500,
  ]);
}

async function timedWithMemory(count) {
  const folder = writeClass(count);
  const stop = peakMemory();
  const each = (await seconds(() => grade(folder, SPEC, "--no-cache"))) / count;
  return { each, peakMB: stop() };
}

/** Each file differs from every other in its code, not only in a comment. */
function writeClass(count) {
  const folder = join(work, `class-${count}`);
  for (let n = 0; n < count; n++) {
    const student = join(folder, `student-${String(n).padStart(4, "0")}`);
    const text = programs[(n * 37) % programs.length].replace(
      /\}\s*$/,
      `    static final int STUDENT_${n} = ${n};\n}\n`,
    );
    mkdirSync(student, { recursive: true });
    writeFileSync(join(student, "YahtzeeGame.java"), text);
  }
  return folder;
}

async function plainScript(student) {
  const classes = mkdtempSync(join(work, "plain-"));
  await execa(jdk.tool("javac"), ["-d", classes, join(student, "YahtzeeGame.java")], { reject: false });
  const main =
    readdirSync(classes, { recursive: true }).find((name) => name.endsWith("YahtzeeGame.class")) ?? "YahtzeeGame.class";
  const name = main.slice(0, -".class".length).replace(/[\\/]/g, ".");
  for (const input of GAMES)
    await execa(jdk.tool("java"), ["-cp", classes, name], { input, reject: false, timeout: 2000 });
}

async function grade(folder, spec, ...flags) {
  const out = join(work, "graded");
  await rollgrade(["grade", folder, "--spec", spec, "--out", out, "--isolation", "require", ...flags]);
  const { submissions } = JSON.parse(readFileSync(join(out, "results.json"), "utf8"));
  if (submissions.some(({ status }) => status !== "graded")) throw new Error("A submission was not graded.");
}

function rollgrade(args) {
  return execa(process.execPath, [join("bin", "rollgrade.js"), ...args], {
    env: { ROLLGRADE_CACHE: join(work, "cache") },
  });
}

async function seconds(task) {
  const start = performance.now();
  await task();
  return (performance.now() - start) / 1000;
}

function faster(measure, ours, theirs, least) {
  rows.push([
    measure,
    against(ours, theirs),
    `${(theirs / ours).toFixed(1)} times as fast`,
    `at least ${least}`,
    theirs / ours >= least,
  ]);
}

function against(ours, theirs) {
  return `${ours.toFixed(2)} s against ${theirs.toFixed(2)} s`;
}
