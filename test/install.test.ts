import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { packageRoot } from "../src/support/places.ts";
import { writeFiles } from "./lms-samples.ts";
import { hasBubblewrap, hasJdk, hasLandlock } from "./machine.ts";

const SAMPLE_CLASS = join(packageRoot, "fixtures", "sample-class");
const EXAMPLE = join(packageRoot, "examples", "guessing-game");
const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;
const hasJava = hasJdk();

const home = mkdtempSync(join(tmpdir(), "rg-install-"));
const checkout = join(home, "checkout");
const project = join(home, "Łukasz's café tools");
const installed = join(project, "node_modules", "rollgrade");
const env = {
  ROLLGRADE_CACHE: join(home, "a caché"),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
};
const run = (program, args, options) =>
  execa(program, args, { cwd: home, ...options, env: { ...env, ...options?.env } });
const rollgrade = (args, from = project) =>
  run(join(from, "node_modules", ".bin", "rollgrade"), args, { reject: false });
let installedFiles = [];

beforeAll(async () => {
  // Packing builds, and other tests are running the dist/ of this checkout.
  const notSource = ["node_modules", "dist", ".git", "graded"].map((name) => join(packageRoot, name));
  cpSync(packageRoot, checkout, { recursive: true, filter: (path) => !notSource.includes(path) });
  const git = (...args) =>
    run("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: checkout });
  await git("init");
  await git("add", ".");
  await git("commit", "--no-gpg-sign", "--no-verify", "--message", "Copy the checkout");
  symlinkSync(join(packageRoot, "node_modules"), join(checkout, "node_modules"), "junction");
  await run("npm", ["pack", "--pack-destination", home], { cwd: checkout });
  rmSync(join(checkout, "node_modules"));

  await install(
    join(
      home,
      readdirSync(home).find((name) => name.endsWith(".tgz")),
    ),
    project,
  );
  installedFiles = filesIn(installed);
  setWritable(project, false);
  chmodSync(home, 0o755);
});

afterAll(() => {
  if (existsSync(project)) setWritable(project, true);
  rmSync(home, { recursive: true, force: true });
});

describe("a read-only install of the tarball, in a path with spaces and accents", () => {
  test.for([
    ["TypeScript", "student-05", 60],
    ["Java", "student-02", 57],
  ])("checks %s", async ([language, student, score], { skip }) => {
    skip(language === "Java" && !hasJava);
    const { stdout, stderr, exitCode } = await rollgrade(["check", join(SAMPLE_CLASS, student), "--format", "json"]);
    expect(exitCode, stderr).toBe(score === 60 ? 0 : 1);
    expect(JSON.parse(stdout)).toMatchObject({ status: "graded", score, maxScore: 60 });
  });

  test.skipIf(!hasJava)("has all that each language needs", async () => {
    const { stdout, exitCode } = await rollgrade(["doctor"]);
    expect(exitCode, stdout).toBe(0);
  });

  test.skipIf(!hasJava)("grades a class of both, and writes nothing into itself", async () => {
    const out = join(home, "graded work");
    const { exitCode, stderr } = await rollgrade(["grade", SAMPLE_CLASS, "--spec", "yahtzee-game", "--out", out]);
    expect(exitCode, stderr).toBe(0);
    const { submissions } = JSON.parse(readFileSync(join(out, "results.json"), "utf8"));
    expect(submissions.map(({ score }) => score)).toEqual([60, 57, 59, 0, 60, 55, 57]);
    expect(readFileSync(join(out, "report.html"), "utf8")).toContain("student-07");
    // Permissions do not hold root back.
    expect(filesIn(installed)).toEqual(installedFiles);
  });

  test("can be imported, with the reference and their types", async () => {
    const input = `
      import { check } from "rollgrade";
      import { YahtzeeGame } from "rollgrade/reference";
      const { score } = await check(${JSON.stringify(join(SAMPLE_CLASS, "student-05"))});
      console.log(JSON.stringify([score, YahtzeeGame.smallStraight([1, 2, 2, 3, 4])]));`;
    expect((await run("node", ["--input-type=module"], { cwd: project, input })).stdout).toBe("[60,30]");
    expect(installedFiles).toEqual(expect.arrayContaining(["dist/src/index.d.ts", "dist/reference/index.d.ts"]));
  });

  test("holds no Java solution, no fixture and no test", () => {
    const java = installedFiles.filter((path) => /\.(java|class|jar)$/.test(path));
    const handedOut = java.filter((path) => !path.startsWith("src/languages/java/"));
    expect(handedOut.map((path) => basename(path))).toEqual(["Dice.java", "RandomNumber.java", "TestGame.java"]);
    for (const path of java)
      expect(readFileSync(join(installed, path), "utf8")).not.toMatch(/class (Yahtzee|Guessing)/);
    expect(installedFiles.filter((path) => /^(fixtures|examples|test)\/|\.test\./.test(path))).toEqual([]);
  });
});

test("an install from a git URL builds itself, and checks", async () => {
  const folder = join(home, "from git");
  await install(`git+${pathToFileURL(checkout)}`, folder);
  const { stdout, stderr } = await rollgrade(["check", join(SAMPLE_CLASS, "student-05")], folder);
  expect(stdout, stderr).toMatch(/^60\/60/);
});

describe.skipIf(!hasJava || process.platform !== "linux")("the autograder that the install exports", () => {
  const root = join(home, "autograder");
  const resultsPath = join(root, "results", "results.json");

  beforeAll(async () => {
    const zipPath = join(home, "autograder.zip");
    const { exitCode, stderr } = await rollgrade(["export", "gradescope", "--spec", EXAMPLE, "--out", zipPath]);
    expect(exitCode, stderr).toBe(0);
    for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(readFileSync(zipPath)))).getEntries()) {
      writeFiles(join(root, "source"), { [entry.filename]: await entry.getData(new Uint8ArrayWriter()) });
      chmodSync(join(root, "source", entry.filename), entry.executable ? 0o755 : 0o644);
    }
    cpSync(join(root, "source", "run_autograder"), join(root, "run_autograder"));
    // Without apt-get, a script that overlooked this machine's JDK or Node fails instead of installing another.
    await run(join(root, "source", "setup.sh"), [], { cwd: root, env: { PATH: pathWithout("apt-get", "bwrap") } });
  });

  async function autograde(name, text, PATH) {
    for (const folder of ["submission", "results"]) rmSync(join(root, folder), { recursive: true, force: true });
    writeFiles(join(root, "submission"), { [name]: text });
    await run(join(root, "run_autograder"), [], { cwd: root, env: { PATH } });
    const results = JSON.parse(readFileSync(resultsPath, "utf8"));
    expect(results.output_format).toBe("text");
    expect(results.tests.reduce((total, { score = 0 }) => total + score, 0)).toBe(results.score);
    return results;
  }

  const source = (path) => readFileSync(join(EXAMPLE, path), "utf8");
  const withoutFloor = source("reference/GuessingGame.java").replace(
    "Math.max(10, 120 - 20 * tries)",
    "120 - 20 * tries",
  );

  test.for([
    ["with", () => process.env.PATH, "the bubblewrap sandbox"],
    [
      "without",
      () => pathWithout("bwrap"),
      hasLandlock() ? "the Landlock sandbox" : isRoot ? "a separate user" : "no sandbox",
    ],
  ])("grades both languages %s bubblewrap", async ([has, path, isolation], { skip }) => {
    skip(has === "with" && !hasBubblewrap());
    const right = await autograde("GuessingGame.ts", source("fixtures/typescript/GuessingGame.ts"), path());
    const wrong = await autograde("GuessingGame.java", withoutFloor, path());
    expect([right.score, wrong.score]).toEqual([10, 9]);
    expect(wrong.tests.filter(({ status }) => status === "failed")).toMatchObject([
      { name: "prize (hidden checks)", visibility: "after_published", score: 0, max_score: 1 },
    ]);
    for (const { output } of [right, wrong]) expect(output).toContain(`Isolation: ${isolation}`);
  });

  test.skipIf(!isRoot)("shuts the student's user out of the spec and the results", async () => {
    await autograde("GuessingGame.java", withoutFloor, pathWithout("bwrap"));
    const asNobody = async (call, ...args) => {
      const script = `try { fs.${call}(...${JSON.stringify(args)}); "allowed" } catch (error) { error.code }`;
      return (await run(process.execPath, ["--print", script], { uid: NOBODY, gid: NOBODY })).stdout;
    };
    expect(await asNobody("readFileSync", join(root, "run_autograder"))).toBe("allowed");
    expect(await asNobody("readFileSync", join(root, "source", "spec.pack"))).toBe("EACCES");
    expect(await asNobody("readdirSync", join(root, "grader", "node_modules", "rollgrade", "reference"))).toBe(
      "EACCES",
    );
    expect(await asNobody("writeFileSync", resultsPath, "{}")).toBe("EACCES");
    expect(await asNobody("writeFileSync", join(root, "results", "other.json"), "{}")).toBe("EACCES");
  });
});

async function install(what, folder) {
  writeFiles(folder, { "package.json": "{}" });
  await run("npm", ["install", what], { cwd: folder });
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .sort();
}

function setWritable(folder, writable) {
  for (const name of ["", ...readdirSync(folder, { recursive: true })]) {
    const stats = lstatSync(join(folder, name));
    if (!stats.isSymbolicLink()) chmodSync(join(folder, name), writable ? stats.mode | 0o200 : stats.mode & ~0o222);
  }
}

/** A PATH with every program of this one but those named, which share their folder with others. */
function pathWithout(...programs) {
  return process.env.PATH.split(delimiter)
    .map((folder) => {
      if (!programs.some((program) => existsSync(join(folder, program)))) return folder;
      const links = mkdtempSync(join(home, "bin-"));
      for (const name of readdirSync(folder))
        if (!programs.includes(name)) symlinkSync(join(folder, name), join(links, name));
      return links;
    })
    .join(delimiter);
}
