import { chmodSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";

/** What must not outlive the grader: a file or folder, or a process. A negative id stands for a group of processes. */
export type Leftover = { path: string } | { pid: number };

/** Whichever of these is called first counts. */
export interface Watched {
  tidy(): void;
  keep(): void;
}

/** An exit handler cannot wait, so each of these is synchronous. */
const atExit = new Set<() => void>();
/** In a worker thread, where exit handlers do not run: the way to the main thread, whose handler does. */
let mainThread: MessagePort | undefined;
let count = 0;
let swept = false;

/** Tidies the leftover away when the grader exits, unless that has been settled before. */
export function untilExit(leftover: Leftover): Watched {
  const id = count++;
  mainThread?.postMessage([id, leftover]);
  const cancel = onExit(() => tidyAway(leftover));
  const keep = (): boolean => {
    const wasPending = cancel();
    if (wasPending) mainThread?.postMessage([id]);
    return wasPending;
  };
  return { keep, tidy: () => void (keep() && tidyAway(leftover)) };
}

export function reportLeftovers(port: MessagePort): void {
  mainThread = port;
}

/** Takes over a worker thread's leftovers. The returned function tidies them away, once the thread has ended. */
export function adoptLeftovers(port: MessagePort, stopThread: () => void): () => void {
  const adopted = new Map<number, Leftover>();
  const note = ([id, leftover]: [number, Leftover?]): unknown =>
    leftover ? adopted.set(id, leftover) : adopted.delete(id);
  port.on("message", note).unref();
  const tidy = (): void => {
    cancel();
    stopThread();
    for (let unread = receiveMessageOnPort(port); unread; unread = receiveMessageOnPort(port)) note(unread.message);
    for (const leftover of [...adopted.values()].reverse()) tidyAway(leftover);
    adopted.clear();
  };
  const cancel = onExit(tidy);
  return tidy;
}

/** The returned function takes the handler back, and says whether it was still there. */
function onExit(handler: () => void): () => boolean {
  if (atExit.size === 0) process.once("exit", tidyAll);
  atExit.add(handler);
  return () => {
    const wasThere = atExit.delete(handler);
    if (atExit.size === 0) process.off("exit", tidyAll);
    return wasThere;
  };
}

function tidyAll(): void {
  // Newest first, so that a process is ended before its folder is removed.
  for (const handler of [...atExit].reverse()) handler();
}

function tidyAway(leftover: Leftover): void {
  try {
    if ("path" in leftover) removeFolder(leftover.path);
    else process.kill(leftover.pid, "SIGKILL");
  } catch {
    // The process has ended by itself.
  }
}

export interface Scratch {
  path: string;
  remove(): void;
}

export function scratchFolder(mode = 0o700): Scratch {
  if (!swept) sweepAfterKilledRuns();
  const path = mkdtempSync(join(tmpdir(), `rollgrade-scratch-${process.pid}-`));
  chmodSync(path, mode);
  return { path, remove: untilExit({ path }).tidy };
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
