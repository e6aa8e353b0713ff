import { chmodSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { bareMachine, folderOf, inProject, readText, resultsIn, rollgrade, succeed } from "../../test/cli.ts";
import { hasBubblewrap, hasJdk, tempFolder } from "../../test/machine.ts";
import { findJdk } from "../languages/java/jdk.ts";
import { LANGUAGES, languageNamed } from "../languages/registry.ts";
import { GraderError } from "../model/errors.ts";
import { examineMachine } from "./doctor-findings.ts";

const HOW_TO_GET = /Install a JDK, 17 or later/;
const SAMPLE = inProject("fixtures/sample-class");

test.runIf(hasJdk() && hasBubblewrap())(
  "doctor grades a program in each language, and names its isolation",
  async () => {
    const { stdout } = await succeed(["doctor"]);
    expect(stdout).toContain(`Node ${process.versions.node}`);
    expect(stdout).toMatch(/JDK \d+/);
    const lines = stdout.split("\n");
    for (const { title } of LANGUAGES)
      expect(lines.slice(lines.indexOf(title) + 2).join("\n"), title).toMatch(
        /^.*graded correctly.\n {2}Isolation: (guard\+)?bubblewrap\n/,
      );
  },
);

test.runIf(hasJdk() && process.platform === "linux")("doctor is not content with a JDK that runs nothing", async () => {
  const jdk = await findJdk();
  const JAVA_HOME = folderOf({ release: readText(jdk.home, "release"), "bin/java": "#!/bin/sh\nexit 1\n" });
  chmodSync(join(JAVA_HOME, "bin", "java"), 0o755);
  for (const tool of ["javac", "jar"])
    writeFileSync(join(JAVA_HOME, "bin", tool), `#!/bin/sh\nexec "${jdk.tool(tool)}" "$@"\n`, { mode: 0o755 });
  const { exitCode, stdout } = await rollgrade(["doctor"], { env: { JAVA_HOME, ROLLGRADE_CACHE: tempFolder() } });
  expect([exitCode, stdout]).toEqual([3, expect.stringMatching(/could not be graded.*graded correctly/s)]);
});

test("an optional toolchain that is missing is reported, is no fault, and hides no other", async () => {
  const missing = (name, optional) => {
    const open = () => Promise.reject(new GraderError(`Install ${name}.`));
    return { name, title: name, optional, tiers: ["process"], files: { extensions: [], isSource: () => false }, open };
  };
  const all = LANGUAGES.splice(0, Infinity, missing("Optional", true), missing("Needed", false), languageNamed("node"));
  onTestFinished(() => void LANGUAGES.splice(0, Infinity, ...all));
  const findings = [];
  for await (const { lines, isFault = false } of examineMachine(() => {})) findings.push([lines.join(" "), isFault]);
  expect(findings.slice(0, 3)).toEqual([
    ["Install Optional.", false],
    ["Install Needed.", true],
    [expect.stringContaining("graded correctly"), false],
  ]);
});

describe("without a JDK", () => {
  test("doctor gives the fix for each lack", async () => {
    const { exitCode, stdout } = await rollgrade(["doctor"], { env: bareMachine() });
    expect([exitCode, stdout]).toEqual([3, expect.stringMatching(HOW_TO_GET)]);
    expect(stdout).toMatch(/JavaScript\n.*\n.*graded correctly/);
    expect(stdout).toMatch(process.platform === "linux" ? /apt install bubblewrap/ : /Linux/);
  });

  test("a Java program gets no mark rather than a zero", async () => {
    const check = (...flags) => rollgrade(["check", join(SAMPLE, "student-01"), ...flags], { env: bareMachine() });
    const [json, text] = await Promise.all([check("--format", "json"), check()]);
    expect([json.exitCode, text.exitCode]).toEqual([3, 3]);
    expect(JSON.parse(json.stdout)).toMatchObject({ status: "grader-error", score: null, maxScore: 60 });
    expect(json.stderr).toMatch(HOW_TO_GET);
    expect(text.stdout).toMatch(/JDK/);
    expect(text.stdout).not.toMatch(/0 ?\/ ?60/);
  });

  test("grade still marks the TypeScript submissions, and exits with 3", async () => {
    const out = tempFolder();
    const run = await rollgrade(["grade", SAMPLE, "--spec", "yahtzee-game", "--out", out], { env: bareMachine() });
    expect(run.exitCode).toBe(3);
    expect(resultsIn(out)).toMatchObject({ "student-01": { score: null }, "student-05": { score: 60 } });
    expect(readText(out, "grades.csv")).toContain("student-01,,grader-error,,60");
  });

  test("the script of npm start ends well, says how to get one, and points at the report", async () => {
    const cwd = tempFolder();
    cpSync(SAMPLE, join(cwd, "fixtures", "sample-class"), { recursive: true });
    const { stdout } = await execa(process.execPath, [inProject("scripts/sample.js")], { cwd, env: bareMachine() });
    expect(stdout.replace(/\s+/g, " ")).toMatch(HOW_TO_GET);
    expect(stdout).toMatch(/student-05 +60\/60.*report\.html/s);
  });
});
