import { chmodSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** What must not outlive the grader. An exit handler cannot wait, so each of these is synchronous. */
const pending = new Set<() => void>();
let swept = false;

/** Runs `tidy` when the returned function is called or when the grader exits, whichever is first. */
export function untilExit(tidy: () => void): () => void {
  if (pending.size === 0) process.once("exit", tidyAll);
  const once = (): void => {
    if (!pending.delete(once)) return;
    if (pending.size === 0) process.off("exit", tidyAll);
    tidy();
  };
  pending.add(once);
  return once;
}

function tidyAll(): void {
  // Newest first, so that a process is ended before its folder is removed.
  for (const tidy of [...pending].reverse()) tidy();
}

export interface Scratch {
  path: string;
  remove(): void;
}

export function scratchFolder(mode = 0o700): Scratch {
  if (!swept) sweepAfterKilledRuns();
  const path = mkdtempSync(join(tmpdir(), `rollgrade-scratch-${process.pid}-`));
  chmodSync(path, mode);
  return { path, remove: untilExit(() => removeFolder(path)) };
}

export function removeFolder(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Another user's, or still held open on Windows; a later run's sweep gets it.
  }
}

function sweepAfterKilledRuns(): void {
  swept = true;
  for (const name of readdirSync(tmpdir())) {
    const owner = /^rollgrade-scratch-(\d+)-/.exec(name)?.[1];
    if (owner && !isRunning(Number(owner))) removeFolder(join(tmpdir(), name));
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
