// Measures the speed and the memory in docs/figures.md, and holds them to their targets.
// `npm run bench -- class check` runs only those parts.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import pLimit from "p-limit";
import { recordedPack } from "../dist/src/author/export/pack.js";
import { readFixtures } from "../dist/src/author/verify/fixtures.js";
import { findJdk } from "../dist/src/languages/java/jdk.js";
import { loadSpec } from "../dist/src/spec/load.js";
import { peakMemory } from "./memory.js";
import { machineSeconds, mainThreadSeconds } from "./processor.js";

const PARTS = ["class", "check", "python", "c", "gradescope", "scale"];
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
  if (wanted.includes("gradescope")) await measureGradescope();
  if (wanted.includes("c")) await measureC();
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
  const before = machineSeconds();
  let onMainThread = 0;
  const first = await seconds(async () => {
    onMainThread = await grade(folder, SPEC, "--no-cache");
  });
  const inAll = machineSeconds() - before;
  const again = await seconds(() => grade(folder, SPEC));
  const reweighted = join(work, "reweighted.yaml");
  writeFileSync(reweighted, `extends: ${SPEC}\nrubric:\n  flow: { points: 10 }\n  chance: { points: 1 }\n`);
  const points = await seconds(() => grade(folder, reweighted));
  faster("`grade --no-cache`, 100 submissions, against the plain script", first, plain, 4);
  faster("The same with `--no-locate`", unlocated, plain, 6);
  const share = (100 * onMainThread) / inAll;
  rows.push([
    "The main thread's share of the processor time",
    against(onMainThread, inAll),
    `${share.toFixed(1)}%`,
    "at most 6%",
    share <= 6,
  ]);
  faster("`grade` again, nothing changed", again, first, 10);
  faster("`grade` again, only points changed", points, first, 10);
}

async function measureCheck() {
  const file = join(work, "YahtzeeGame.java");
  const right = readFileSync(join("fixtures", SPEC, "bases", "plain", "YahtzeeGame.java"), "utf8");
  const [javac, check] = [[], []];
  // A comment of its own makes each a program that has not been seen, as a student's next try is.
  for (let turn = 0; turn < 9; turn++) {
    writeFileSync(file, `${right}// ${turn}\n`);
    javac.push(await seconds(() => execa(jdk.tool("javac"), ["-d", join(work, "classes"), file])));
    check.push(await seconds(() => rollgrade(["check", file, "--spec", SPEC, "--isolation", "require"])));
  }
  const [bare, ours] = [javac, check].map((times) => times.sort((a, b) => a - b)[4]);
  const measure = "A student's next `check`, against a bare `javac`";
  rows.push([
    measure,
    against(ours, bare),
    `${(ours / bare).toFixed(2)} times as long`,
    "at most 1.1",
    ours / bare <= 1.1,
  ]);
}

/** Grades single hand-ins from the pack that the autograder holds, the weakest and the greediest among them. */
async function measureGradescope() {
  const handIns = [
    ["yahtzee-game", "right: plain Java"],
    ["yahtzee-game", "wrong: stubs"],
    ["yahtzee-game", "runaway: a memory hog"],
    ["yahtzee-game", "python-right: plain functions with a main guard"],
    ["yahtzee-class", "right: plain Java"],
    ["yahtzee-class", "wrong: stubs that only throw"],
  ];
  for (const [spec, name] of handIns) {
    const [pack, folder] = [join(work, `${spec}.pack`), mkdtempSync(join(work, "hand-in-"))];
    if (!existsSync(pack)) writeFileSync(pack, await recordedPack(await loadSpec(spec), {}));
    const { submission } = (await readFixtures(join("fixtures", spec))).find((fixture) => fixture.name === name);
    for (const { path, text } of submission.sources) writeFileSync(join(folder, path), text);
    const [before, stop] = [machineSeconds(), peakMemory(10)];
    await rollgrade(["check", folder, "--spec", pack, "--format", "gradescope", "--no-cache"], { reject: false });
    const [peakMB, used] = [stop(), machineSeconds() - before];
    rows.push([
      `Gradescope, \`${spec}\`, ${name}`,
      `${used.toFixed(1)} s of processor time`,
      `${peakMB} MB`,
      "under 768 MB",
      peakMB < 768,
    ]);
  }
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

async function measureC() {
  const spec = join("examples", "lap-times");
  const file = join(work, "laps.c");
  const times = [];
  for (let turn = 0; turn < 9; turn++) {
    writeFileSync(file, `${readFileSync(join(spec, "reference", "laps.c"), "utf8")}// ${turn}\n`);
    times.push(await seconds(() => rollgrade(["check", file, "--spec", spec, "--isolation", "require"])));
  }
  const median = times.sort((a, b) => a - b)[4];
  rows.push(["`check`, one right C program", "", `${median.toFixed(2)} s`, "under 1.5 s", median < 1.5]);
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
  const growth = large.peakMB / small.peakMB;
  const peaks = `${large.peakMB} MB against ${small.peakMB} MB`;
  rows.push([
    "The same, peak memory of all processes",
    peaks,
    `${growth.toFixed(2)} times`,
    "at most 1.5",
    growth <= 1.5,
  ]);
}

async function timedWithMemory(count) {
  const folder = writeClass(count);
  const stop = peakMemory();
  const each = (await seconds(() => grade(folder, SPEC, "--no-cache", "--no-locate"))) / count;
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

/** Gives the processor time of the main thread. */
async function grade(folder, spec, ...flags) {
  const out = join(work, "graded");
  const run = rollgrade(["grade", folder, "--spec", spec, "--out", out, "--isolation", "require", ...flags]);
  const stop = mainThreadSeconds(run.pid);
  await run.finally(stop);
  const { submissions } = JSON.parse(readFileSync(join(out, "results.json"), "utf8"));
  if (submissions.some(({ status }) => status !== "graded")) throw new Error("A submission was not graded.");
  return stop();
}

function rollgrade(args, options = {}) {
  return execa(process.execPath, [join("bin", "rollgrade.js"), ...args], {
    env: { ROLLGRADE_CACHE: join(work, "cache") },
    ...options,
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
