import { familyOf, usageOf } from "../processes.ts";
import type { JobLimits, Stop } from "./protocol.ts";

const MAX_PROCESSES = 64;
const MAX_THREADS = 200;
/** A longer gap between two looks means that the machine was busy or asleep, which is not the program's doing. */
const LONGEST_GAP_MS = 50;
/** Where processor time cannot be read, a program gets this many times as much time by the clock. */
const CLOCK_FACTOR = 5;

export const SEES_PROCESSES = process.platform === "linux";

/** Inside bubblewrap, a process whose parent has ended passes to process 1. Under Landlock it passes to the supervisor. */
const ANCESTOR = process.pid === 2 ? 1 : process.pid;

/** The supervisor itself, and the gatekeeper if there is one. */
const THERE_AT_START = new Set(familyOf([ANCESTOR]));

/** Every process that the supervisor has started, directly or not. */
export function startedProcesses(): number[] {
  return familyOf([ANCESTOR], MAX_PROCESSES + THERE_AT_START.size).filter((pid) => !THERE_AT_START.has(pid));
}

/** Holds one job to its limits on time, memory and processes. */
export class Watch {
  /** For how long nothing has been printed, typed or computed. */
  quietMs = 0;
  private readonly limits: JobLimits;
  /** The time of a process still counts once it has ended. */
  private readonly processorMsOf = new Map<number, number>();
  private clockMs = 0;
  private asleepMs = 0;
  private lookedAt = performance.now();

  constructor(limits: JobLimits) {
    this.limits = limits;
  }

  /** The limit that the processes have passed, if any. `wasActive` says that they have printed or read since the last look. */
  look(pids: number[], isAsleep: boolean, wasActive: boolean): Stop | undefined {
    const { limits } = this;
    const now = performance.now();
    const gapMs = Math.min(now - this.lookedAt, LONGEST_GAP_MS);
    this.lookedAt = now;
    this.clockMs += gapMs;
    if (isAsleep) this.asleepMs += gapMs;
    this.quietMs = wasActive || (SEES_PROCESSES && !isAsleep) ? 0 : this.quietMs + gapMs;
    if (!SEES_PROCESSES) return this.clockMs > limits.processorMs * CLOCK_FACTOR ? { kind: "time" } : undefined;

    if (pids.length > MAX_PROCESSES || this.processorMsOf.size > MAX_PROCESSES * 100)
      return { kind: "threads", detail: `started more than ${MAX_PROCESSES} processes` };
    const usages = pids.map(usageOf);
    for (const { pid, processorMs } of usages)
      this.processorMsOf.set(pid, Math.max(processorMs, this.processorMsOf.get(pid) ?? 0));
    if (sum(usages.map(({ threads }) => threads)) > MAX_THREADS)
      return { kind: "threads", detail: `started more than ${MAX_THREADS} threads` };
    if (sum(usages.map(({ memoryBytes }) => memoryBytes)) > limits.memoryBytes) return { kind: "memory" };
    if (sum([...this.processorMsOf.values()]) > limits.processorMs) return { kind: "time" };
    return this.quietMs > limits.pauseMs || this.asleepMs > limits.asleepMs ? { kind: "pause" } : undefined;
  }
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
