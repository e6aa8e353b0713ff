import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderOf, resultsIn, rollgrade } from "./cli.ts";
import { hasBubblewrap, hasJdk, tempFolder } from "./machine.ts";
import { canSeeProcesses, descendantsOf, eventually, isRunning, PATIENT, WAITING, waitingRunner } from "./processes.ts";
import { from, probeSpec } from "./small-specs.ts";

const check = (files, spec, flags = [], options = {}) =>
  rollgrade(["check", folderOf(files), "--spec", spec, "--format", "json", ...flags], options);

describe.runIf(canSeeProcesses).for([
  ["node", "guard", true],
  ["node", "require", hasBubblewrap()],
  ["java", "guard", hasJdk()],
  ["java", "require", hasJdk() && hasBubblewrap()],
])("%s with --isolation %s", ([language, isolation, isPossible]) => {
  const start = (options) =>
    check(WAITING[language]("one"), probeSpec(["held"], PATIENT), ["--isolation", isolation, "--no-cache"], options);

  test.runIf(isPossible)("a runner that is killed from outside costs the student nothing", async () => {
    const grader = start();
    const killed = await waitingRunner(grader);
    process.kill(killed.pid, "SIGKILL");
    (await waitingRunner(grader, killed)).release();
    expect(JSON.parse((await grader).stdout)).toMatchObject({ status: "graded", score: 1, review: [] });
  });

  test.runIf(isPossible)("Ctrl-C leaves no process and no scratch folder", async () => {
    const TMPDIR = tempFolder();
    const grader = start({ env: { TMPDIR } });
    await waitingRunner(grader);
    const started = descendantsOf(grader.pid);
    if (isolation === "guard") expect(readdirSync(TMPDIR)).not.toEqual([]);
    grader.kill("SIGINT");
    expect(await grader).toMatchObject({ exitCode: 130, stdout: "" });
    await eventually(() => expect(started.filter(isRunning)).toEqual([]));
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
});

test.runIf(canSeeProcesses)("a killed run resumes after the students it had finished, and sweeps up", async () => {
  const course = folderOf({ ...from("a", WAITING.node("a")), ...from("b", WAITING.node("b")) });
  const [out, env] = [tempFolder(), { ROLLGRADE_CACHE: tempFolder(), TMPDIR: tempFolder() }];
  const flags = ["--spec", probeSpec(["held"], PATIENT), "--out", out, "--jobs", "1", "--isolation", "guard"];

  const first = rollgrade(["grade", course, ...flags], { env });
  (await waitingRunner(first)).release();
  const orphan = await waitingRunner(first);
  expect(orphan.student).toBe("b");
  first.kill("SIGKILL");
  await first;
  await eventually(() => expect(isRunning(orphan.pid)).toBe(false));
  expect(existsSync(join(out, "results.json"))).toBe(false);

  const second = rollgrade(["grade", course, ...flags], { env });
  const resumed = await waitingRunner(second);
  expect(resumed.student).toBe("b");
  resumed.release();
  expect((await second).exitCode).toBe(0);
  expect(resultsIn(out)).toMatchObject({ a: { score: 1 }, b: { score: 1 } });
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test.runIf(canSeeProcesses)(
  "a machine that gives no processor time is the grader's fault, and is not stored",
  async () => {
    const spec = probeSpec(["held"], { limits: { ...PATIENT.limits, wallSeconds: 3 } });
    const options = { env: { ROLLGRADE_CACHE: tempFolder() } };
    const starved = check(WAITING.node("one"), spec, [], options);
    const first = await waitingRunner(starved);
    process.kill(first.pid, "SIGSTOP");
    process.kill((await waitingRunner(starved, first)).pid, "SIGSTOP");
    expect(JSON.parse((await starved).stdout)).toMatchObject({ status: "grader-error", score: null });

    const again = check(WAITING.node("one"), spec, [], options);
    (await waitingRunner(again)).release();
    expect(JSON.parse((await again).stdout)).toMatchObject({ status: "graded", score: 1 });
  },
);
