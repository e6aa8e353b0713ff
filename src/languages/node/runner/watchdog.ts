import { performance } from "node:perf_hooks";
import type { Batch } from "../../../model/protocol.ts";
import { realProcess } from "../guard/real-process.ts";
import { Case } from "./case.ts";

const TICKS_PER_LOOK = 8;
const LOOK_EVERY_MS = 20;
const LOOKS_PER_HEARTBEAT = 25;
const MAX_UNCOUNTED_MS = 1;

const collectGarbage = globalThis.gc;
const wallMs = performance.now.bind(performance);
let look: (now: Case) => void = () => {};
let ticks = 0;
let nextLookMs = 0;
let uncountedMs = 0;

/** Called in each of the student's loops and functions. Nothing else can interrupt them. */
export function tick(): void {
  const now = Case.now;
  if (++ticks % TICKS_PER_LOOK !== 0 || wallMs() < nextLookMs) return;
  nextLookMs = wallMs() + LOOK_EVERY_MS;
  look(now);
}

/** Loading the modules again for each case is the grader's choice, so it does not count towards a batch's limit. */
export function uncounted<T>(load: () => T): T {
  const startMs = wallMs();
  const loading = load();
  uncountedMs += Math.min(MAX_UNCOUNTED_MS, wallMs() - startMs);
  return loading;
}

export function earn({ eachMicros }: Batch): void {
  uncountedMs += eachMicros / 1000;
}

/** Holds a batch to its limits, in processor time, so that a busy machine costs nothing. */
export function watch({ caseMs, batchMs }: Batch, memoryBytes: number, heartbeat: () => void): void {
  const batchStartMs = processorMs();
  uncountedMs = 0;
  let seen: Case | undefined;
  let caseStartMs = 0;
  let looks = 0;
  look = (now) => {
    const usedMs = processorMs();
    if (now !== seen) [seen, caseStartMs] = [now, usedMs];
    if (++looks % LOOKS_PER_HEARTBEAT === 0) heartbeat();
    if (holdsMoreThan(memoryBytes)) throw now.stop("memory");
    // A heap that is nearly full spends its time collecting, and which limit comes first must not be chance.
    if (usedMs - caseStartMs >= caseMs) throw now.stop(holdsMoreThan(memoryBytes * 0.6) ? "memory" : "time");
    if (usedMs - batchStartMs - uncountedMs >= batchMs) throw now.stop("slow");
  };
}

/** Garbage is not held, however long Node leaves it lying. */
function holdsMoreThan(bytes: number): boolean {
  const isOver = (): boolean => {
    const { heapUsed, external } = realProcess.memoryUsage();
    return heapUsed + external > bytes;
  };
  if (!isOver()) return false;
  collectGarbage?.();
  return isOver();
}

function processorMs(): number {
  const { user, system } = realProcess.cpuUsage();
  return (user + system) / 1000;
}
