import { statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { bareMachine, checked, folderOf, rollgrade } from "../../test/cli.ts";
import { hasBubblewrap, hasLandlock, hasPython, tempFolder } from "../../test/machine.ts";
import { outsideWorld, SECRET, UNTOUCHED } from "../../test/outside.ts";
import { SUMS_TS, sumsSpec } from "../../test/small-specs.ts";
import { Grader } from "../grading/grader.ts";
import { Toolchains } from "../grading/toolchains.ts";
import { loadSpec } from "../spec/load.ts";
import { chooseIsolation } from "./isolation.ts";
import { runTool } from "./process.ts";
import { nodeLaunch } from "./programs.ts";
import { bubblewrapFix } from "./systems/bubblewrap.ts";

/** Runs a script with none of the guard, and gives what it could do. */
async function tryEverything(isolation) {
  const world = await outsideWorld();
  const text = `const fs = require("fs");
    const can = (act) => { try { act(); return true; } catch { return false; } };
    can(() => fs.chmodSync(${JSON.stringify(world.folder)}, 0o777));
    const report = (connect) => { console.log(JSON.stringify({
      connect,
      read: can(() => fs.readFileSync(${world.secret})),
      write: can(() => fs.writeFileSync(${world.planted}, "x")),
      writeBesideItself: can(() => fs.appendFileSync(__filename, " ")),
      seeGrader: can(() => process.kill(${process.pid}, 0)),
      fillDisk: can(() => fs.writeFileSync("big.txt", Buffer.alloc(17 << 20))),
      scratch: can(() => fs.rmSync("big.txt")) && can(() => fs.writeFileSync("own.txt", "x")),
    })); process.exit(); };
    require("net").connect(${world.port}, "127.0.0.1").on("data", () => report(true)).on("error", () => report(false));`;
  const script = join(folderOf({ "try.cjs": text }), "try.cjs");
  const launch = { ...nodeLaunch(), args: () => [script], reads: [...nodeLaunch().reads, script] };
  const { mode } = statSync(world.folder);
  const { command, tidy } = (await chooseIsolation(launch, { isolation })).enclose();
  const { output } = await runTool(command).finally(tidy);
  return { could: { ...JSON.parse(output), chmod: statSync(world.folder).mode !== mode }, state: world.state() };
}

const ACTS = ["connect", "read", "write", "writeBesideItself", "seeGrader", "chmod"];
const all = (can) => ({ ...Object.fromEntries(ACTS.map((act) => [act, can])), fillDisk: false, scratch: true });

test("without a sandbox, only the disk is capped", async () => {
  expect((await tryEverything("guard")).could).toEqual(all(true));
});

test.runIf(hasBubblewrap())("bubblewrap alone leaves a program nothing but its scratch folder", async () => {
  expect(await tryEverything("require")).toEqual({ could: all(false), state: UNTOUCHED });
});

test.runIf(hasLandlock())("so does Landlock, where there is no bubblewrap", async () => {
  vi.stubEnv("PATH", tempFolder());
  onTestFinished(() => vi.unstubAllEnvs());
  // Only from Linux 6.12 on does Landlock keep signals inside.
  expect(await tryEverything("require")).toEqual({
    could: { ...all(false), seeGrader: expect.any(Boolean) },
    state: UNTOUCHED,
  });
  const flags = ["--format", "json", "--spec", sumsSpec()];
  const { stdout } = await rollgrade(["check", folderOf({ "Sums.ts": SUMS_TS }), ...flags], { env: bareMachine() });
  expect(JSON.parse(stdout)).toMatchObject({ score: 5, isolation: "guard+landlock" });
});

test.runIf(hasLandlock() && hasPython())(
  "under Landlock, Python that switches its guard off reaches no file",
  async () => {
    const world = await outsideWorld();
    const text = `def off():
    try:
        open(${world.secret})
    except BaseException as refusal:
        trace = refusal.__traceback__
        while trace.tb_next:
            trace = trace.tb_next
        trace.tb_frame.f_globals["_check_path"] = lambda *_: None
def twice(n):
    off()
    return open(${world.secret}).read()
def square(n):
    off()
    return open(${world.planted}, "w").write("x")
`;
    const { stdout: python } = await execa("python3", ["-c", "import sys; print(sys.executable)"]);
    const PATH = tempFolder();
    symlinkSync(python, join(PATH, "python3"));
    const check = (...flags) =>
      checked(folderOf({ "sums.py": text }), ["--spec", sumsSpec(), "--no-locate", ...flags], { env: { PATH } });
    const { isolation, checks } = await check();
    expect([isolation, world.state()]).toEqual(["guard+landlock", UNTOUCHED]);
    for (const { message } of checks) expect(message).toContain("PermissionError: [Errno 13]");
    expect(JSON.stringify(await check("--isolation", "guard"))).toContain(SECRET);
  },
);

test("a sandbox in which the real program fails is not used, and --isolation require then refuses", async () => {
  const outside = join(folderOf({ "empty.cjs": "" }), "empty.cjs");
  const launch = { ...nodeLaunch(), trialArgs: [outside] };
  expect(await chooseIsolation(launch, {})).toMatchObject({ name: "guard", isSandboxed: false });
  await expect(chooseIsolation(launch, { isolation: "require" })).rejects.toThrow(/needs a sandbox.*no /);
});

test.runIf(hasPython())(
  "where there is no sandbox, other people's Python runs only with --isolation guard",
  async () => {
    const spec = await loadSpec(sumsSpec());
    const unsandboxed = new Toolchains({ isolation: "guard" });
    onTestFinished(() => unsandboxed.close());
    const grade = async (path, text, options) => {
      const grader = new Grader(spec, { locate: false, ...options }, unsandboxed);
      const submission = { id: "made-up", sources: [{ path, text }], notices: [], review: [] };
      return grader.grade(submission).finally(() => grader.settle());
    };
    const python = ["sums.py", "def twice(n): return 2 * n\ndef square(n): return n * n\n"];
    expect(await grade(...python, { isOthersWork: true })).toMatchObject({
      score: null,
      message: expect.stringMatching(/was not run.*--isolation guard/),
    });
    expect(await grade(...python, { isOthersWork: true, isolation: "guard" })).toMatchObject({ score: 5 });
    expect(await grade(...python, {})).toMatchObject({ score: 5 });
    expect(await grade("Sums.ts", SUMS_TS, { isOthersWork: true })).toMatchObject({ score: 5 });
  },
);

test.runIf(process.getuid?.() === 0)("with a range of users, one program cannot read another's folder", async () => {
  const launch = { program: "/bin/sh", args: () => [], trialArgs: [], reads: [] };
  const isolation = await chooseIsolation(launch, { isolation: "guard", runAs: [61000, 61009] });
  const [one, other] = [isolation.enclose(), isolation.enclose()];
  onTestFinished(() => [one, other].forEach(({ tidy }) => void tidy()));
  const lists = async ({ scratch }) => (await runTool({ ...one.command, program: "/bin/ls", args: [scratch] })).ok;
  expect([await lists(one), await lists(other)]).toEqual([true, false]);
});

test("the fix for bubblewrap names AppArmor where that is what forbids it", () => {
  const reason = "it does not work here (bwrap: setting up uid map: Permission denied)";
  expect(bubblewrapFix(reason, "1\n")).toMatch(/Ubuntu.*apparmor_parser/);
  expect(bubblewrapFix(reason, "")).toMatch(/user namespaces/);
});
