import { statSync } from "node:fs";
import { readProc, statOf, threadsOf } from "../processes.ts";

/**
 * - `reads`: a thread is blocked in a read of standard input.
 * - `mayRead`: all threads are asleep, in calls that could be waits for input, such as `poll`.
 * - `asleep`: all threads are asleep for another reason.
 */
export type Activity = "busy" | "reads" | "mayRead" | "asleep";

/** The numbers of system calls. `reads` are read and readv; `polls` are the forms of poll, select and epoll_wait. */
const CALLS: Record<string, { reads: number[]; polls: number[] }> = {
  x64: { reads: [0, 19], polls: [7, 23, 232, 270, 271, 281, 441] },
  arm64: { reads: [63, 65], polls: [22, 72, 73, 441] },
};
const calls = CALLS[process.arch];

let lastRead = "";

/** What the threads of these processes are doing, as Linux shows it. */
export function activityOf(pids: number[], inputInode: number | undefined): Activity {
  const all = new Set(pids.flatMap(threadsOf).map((thread) => activityOfThread(thread, inputInode)));
  return (["reads", "busy", "mayRead", "asleep"] as const).find((activity) => all.has(activity)) ?? "busy";
}

/** The state is read first: a thread that has just been given its line is awake, though still inside its read. */
function activityOfThread(thread: string, inputInode: number | undefined): Activity {
  if (!["S", "T", "Z"].includes(statOf(thread)[0] ?? "")) return "busy";
  const [call = "", descriptor] = readProc(`${thread}/syscall`).split(" ");
  if (call.startsWith("running")) return "busy";
  if (!calls || call === "" || calls.polls.includes(Number(call))) return "mayRead";
  return calls.reads.includes(Number(call)) && isInput(thread, Number(descriptor), inputInode)
    ? readOf(thread)
    : "asleep";
}

/** A terminal hands a line over a moment after it is typed, so a read counts once for each time its thread falls asleep. */
function readOf(thread: string): Activity {
  const read = `${thread} ${/^voluntary_ctxt_switches:.*/m.exec(readProc(`${thread}/status`))?.[0] ?? performance.now()}`;
  const isNew = read !== lastRead && statOf(thread)[0] === "S";
  lastRead = isNew ? read : lastRead;
  return isNew ? "reads" : "asleep";
}

function isInput(thread: string, descriptor: number, inputInode: number | undefined): boolean {
  if (inputInode === undefined) return descriptor === 0;
  try {
    return statSync(`/proc/${thread}/fd/${descriptor}`).ino === inputInode;
  } catch {
    return false;
  }
}
