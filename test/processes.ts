import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { vi } from "vitest";
import { javaProbe, nodeProbe } from "./small-specs.ts";

/** Processes are found through /proc. */
export const canSeeProcesses = process.platform === "linux";

export const eventually = (look) => vi.waitFor(look, { timeout: 90_000, interval: 50 });

function readProc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

const statOf = (pid) => readProc(pid, "stat").split(") ").at(-1).split(" ");
export const isRunning = (pid) => !["", "Z"].includes(statOf(pid)[0]);

export function descendantsOf(ancestor) {
  const all = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const children = all.map((pid) => ({ pid: Number(pid), parent: Number(statOf(pid)[1]) }));
  const below = (pid) => children.filter((it) => it.parent === pid).flatMap((it) => [it.pid, ...below(it.pid)]);
  return below(ancestor);
}

/** Long enough that a waiting program is never stopped by a limit. */
export const PATIENT = { limits: { seconds: 170, pauseSeconds: 170 } };

/** Programs whose `held` writes down their student and waits to be released, so that no test has to guess at timing. */
export const WAITING = {
  node: (student) =>
    nodeProbe(
      { held: `fs.writeFileSync("waiting", "${student}"); while (!fs.existsSync("go")); return "fine";` },
      'import fs from "node:fs";',
    ),
  java: (student) =>
    javaProbe({
      held: `Files.writeString(Path.of("waiting"), "${student}"); while (!new File("go").exists()); return "fine";`,
    }),
};

/** The runner of this grader that holds a waiting program, other than those already dealt with. */
export function waitingRunner(grader, ...earlier) {
  return eventually(() => {
    for (const pid of descendantsOf(grader.pid)) {
      const student = readProc(pid, "cwd/waiting");
      const isOld = earlier.some((runner) => runner.pid === pid) || existsSync(`/proc/${pid}/cwd/go`);
      if (!student || isOld || readProc(pid, "comm").startsWith("bwrap")) continue;
      return { pid, student, release: () => writeFileSync(`/proc/${pid}/cwd/go`, "") };
    }
    throw new Error("No program is waiting.");
  });
}
