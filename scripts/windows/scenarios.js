// Started by ./run, which has set up Wine and installed the tarball in C:\work\plain.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, cpSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, win32 } from "node:path";
import { execa } from "execa";
import { HOLD, PROGRAMS, REFERENCE, SCORES, SPEC } from "./programs.js";

const WORK = join(process.env.WINEPREFIX, "drive_c", "work");
const SAMPLE = ["grade", "sample-class", "--spec", "yahtzee-game", "--out"];
const JAVA_HOME = "C:\\toolchains\\Library\\lib\\jvm";
const COMMAND_MS = 240_000;

/** `home` holds the package, the cache and the hand-ins. Windows' old code page has the é, but not the Ł. */
const PLACES = [
  { home: "plain", temp: "temp" },
  { home: "Łukasz Café", temp: "Temp Żółć" },
];

const wanted = process.argv.slice(2);
const results = [];
cpSync("fixtures/sample-class", join(WORK, "plain", "sample-class"), { recursive: true });
write(join(WORK, "plain", "sums", "spec.yaml"), SPEC);
write(join(WORK, "plain", "sums", "Sums.js"), REFERENCE);
for (const { home, temp } of PLACES) {
  if (home !== "plain") cpSync(join(WORK, "plain"), join(WORK, home), { recursive: true });
  mkdirSync(join(WORK, temp));
}
let linuxGrades;

await Promise.all(
  PLACES.map(async (place) => {
    await scenario(place, "doctor", doctor);
    for (const program of PROGRAMS) {
      for (const kind of Object.keys(SCORES))
        await scenario(place, `a ${kind} ${program.file}`, () => check(place, program, kind));
    }
    await scenario(place, "the sample class", gradeSampleClass);
    await scenario(place, "a regrade with grades.csv held open", regradeLocked);
  }),
);
const passed = results.filter(Boolean).length;
console.log(`${passed} of ${results.length} scenarios passed under Wine.`);
if (passed === 0 || passed < results.length) process.exitCode = 1;

async function scenario(place, what, run) {
  const name = `${what} in ${place.home}`;
  if (wanted.length > 0 && !wanted.some((part) => name.includes(part))) return;
  const start = Date.now();
  try {
    await run(place);
    console.log(`ok      ${name} (${Math.round((Date.now() - start) / 1000)} s)`);
    results.push(true);
  } catch (error) {
    console.log(`FAILED  ${name}\n${error.message}`);
    results.push(false);
  }
}

async function doctor(place) {
  const stdout = await rollgrade(place, ["doctor"], 0);
  assert.ok(stdout.includes(onWindows(place.home, "cache")), stdout);
  assert.equal(stdout.match(/graded correctly/g)?.length, PROGRAMS.length, stdout);
}

async function check(place, program, kind) {
  // As Notepad saves it.
  write(join(WORK, place.home, kind, program.file), program.around(program[kind]).replaceAll("\n", "\r\n"));
  const args = ["check", onWindows(place.home, kind, program.file), "--spec", "sums", "--format", "json"];
  const stdout = await rollgrade(place, args, kind === "right" ? 0 : 1);
  const { status, score } = JSON.parse(stdout);
  assert.deepEqual([status, score], ["graded", SCORES[kind]], stdout);
  assert.equal(stdout.includes("time limit"), kind === "runaway", stdout);
}

async function gradeSampleClass(place) {
  linuxGrades ??= gradeOnLinux();
  const [expected] = await Promise.all([linuxGrades, rollgrade(place, [...SAMPLE, "graded"], 0)]);
  assert.equal(readFileSync(join(WORK, place.home, "graded", "grades.csv"), "utf8"), expected);
}

async function regradeLocked(place) {
  const grade = (program) => {
    write(join(WORK, place.home, "class", "student-01", "Sums.js"), program);
    return ["grade", "class", "--spec", "sums", "--out", "locked"];
  };
  const out = join(WORK, place.home, "locked");
  const contents = () =>
    ["grades.csv", "results.json", "report.html"].map((name) => readFileSync(join(out, name), "utf8"));
  await rollgrade(place, grade(REFERENCE), 0);
  const before = contents();

  // A JVM holds a file as a spreadsheet does: others may read it, but not replace it.
  write(join(WORK, place.home, "Hold.java"), HOLD);
  const java = `${JAVA_HOME}\\bin\\java.exe`;
  const holder = spawn("wine", [java, "Hold.java", "locked/grades.csv"], {
    cwd: join(WORK, place.home),
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    await once(holder.stdout, "data", { signal: AbortSignal.timeout(COMMAND_MS) });
    await rollgrade(place, grade(REFERENCE.replace("2 *", "3 *")), 2);
  } finally {
    holder.kill();
  }
  assert.match(readFileSync(join(WORK, place.home, "stderr.txt"), "utf8"), /(?=.*grades\.csv).*close/is);
  assert.deepEqual(contents(), before);
}

async function gradeOnLinux() {
  const out = join(WORK, "graded on Linux");
  await execa(process.execPath, [join(process.cwd(), "bin", "rollgrade.js"), ...SAMPLE, out], { cwd: "fixtures" });
  return readFileSync(join(out, "grades.csv"), "utf8");
}

/** Runs the installed command under Wine, which must end with this exit code, and gives its standard output. */
async function rollgrade({ home, temp }, args, expectedCode) {
  // Wine sets TEMP and PATH from its registry, so the environment is changed from inside.
  const env = {
    TEMP: onWindows(temp),
    TMP: onWindows(temp),
    PATH: "C:\\toolchains;C:\\toolchains\\Library\\bin;C:\\windows\\system32",
    JAVA_HOME,
    ROLLGRADE_CACHE: onWindows(home, "cache"),
  };
  const setEnv = `data:text/javascript,${encodeURIComponent(`Object.assign(process.env, ${JSON.stringify(env)})`)}`;
  const bin = onWindows(home, "node_modules", "rollgrade", "bin", "rollgrade.js");
  // Under Wine, node.exe cannot use a Unix pipe.
  const files = ["stdin", "stdout", "stderr"].map((name) => join(WORK, home, `${name}.txt`));
  const stdio = files.map((file) => openSync(file, "w+"));
  const wine = spawn("wine", ["C:\\toolchains\\node.exe", "--import", setEnv, bin, ...args], {
    cwd: join(WORK, home),
    stdio,
    timeout: COMMAND_MS,
  });
  const [code, signal] = await once(wine, "exit").finally(() => stdio.map((file) => closeSync(file)));
  const [, stdout, stderr] = files.map((file) => readFileSync(file, "utf8"));
  assert.equal(code, expectedCode, `It ended with ${code ?? signal}.\n${stdout}${stderr}`);
  return stdout;
}

function onWindows(...path) {
  return win32.join("C:\\work", ...path);
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
