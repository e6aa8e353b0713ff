import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bareMachine, folderOf, rollgrade } from "../../test/cli.ts";
import { hasBubblewrap, tempFolder } from "../../test/machine.ts";
import { outsideWorld, UNTOUCHED } from "../../test/outside.ts";
import { SUMS_TS, sumsSpec } from "../../test/small-specs.ts";
import { openNode } from "../languages/node/node.ts";
import { chooseIsolation } from "./isolation.ts";
import { runTool } from "./process.ts";

/** Runs a script with none of the guard, and gives what it could do. */
async function tryEverything(isolation) {
  const world = await outsideWorld();
  const text = `const fs = require("fs");
    const can = (act) => { try { act(); return true; } catch { return false; } };
    const report = (connect) => { console.log(JSON.stringify({
      connect,
      read: can(() => fs.readFileSync(${world.secret})),
      write: can(() => fs.writeFileSync(${world.planted}, "x")),
      writeBesideItself: can(() => fs.appendFileSync(__filename, " ")),
      seeGrader: can(() => process.kill(${process.pid}, 0)),
      scratch: can(() => fs.writeFileSync("own.txt", "x")),
    })); process.exit(); };
    require("net").connect(${world.port}, "127.0.0.1").on("data", () => report(true)).on("error", () => report(false));`;
  const script = join(folderOf({ "try.cjs": text }), "try.cjs");
  const reads = [...openNode().launch({ memoryMB: 64 }).reads, script];
  const launch = { program: realpathSync(process.execPath), args: () => [script], trialArgs: ["--version"], reads };
  const { command, tidy } = (await chooseIsolation(launch, { isolation })).enclose();
  const { output } = await runTool(command).finally(tidy);
  return { could: JSON.parse(output), state: world.state() };
}

test.runIf(hasBubblewrap())("bubblewrap alone leaves a program nothing but its scratch folder", async () => {
  const acts = ["connect", "read", "write", "writeBesideItself", "seeGrader"];
  const all = (can) => ({ ...Object.fromEntries(acts.map((act) => [act, can])), scratch: true });
  expect((await tryEverything("guard")).could).toEqual(all(true));
  expect(await tryEverything("require")).toEqual({ could: all(false), state: UNTOUCHED });
});

test("without bubblewrap, a run says so, and --isolation require refuses to grade", async () => {
  const [course, out] = [folderOf({ "student-01/Sums.ts": SUMS_TS }), join(tempFolder(), "out")];
  const [flags, options] = [["--spec", sumsSpec()], { env: bareMachine() }];
  const check = (...more) => rollgrade(["check", course, "--format", "json", ...flags, ...more], options);
  expect(JSON.parse((await check()).stdout)).toMatchObject({ score: 5, isolation: "guard" });

  const checking = await check("--isolation", "require");
  expect(JSON.parse(checking.stdout)).toMatchObject({ status: "grader-error", score: null });
  const grading = await rollgrade(["grade", course, "--out", out, ...flags, "--isolation", "require"], options);
  for (const { exitCode, stderr } of [checking, grading])
    expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/needs bubblewrap.*doctor/)]);
  expect(existsSync(out)).toBe(false);
});
