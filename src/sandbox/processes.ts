import { readdirSync, readFileSync } from "node:fs";

/** What Linux tells of running processes. Other systems tell nothing, and there each list is empty. */

export interface Usage {
  pid: number;
  threads: number;
  processorMs: number;
  /** Its resident memory, less what is mapped from files. */
  memoryBytes: number;
}

const MS_PER_CLOCK_TICK = 10;

/** A file of /proc, or nothing if its process has ended. */
export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "latin1");
  } catch {
    return "";
  }
}

/** The fields of a `stat` file from the state on. The name before them may hold spaces and brackets. */
export function statOf(path: string): string[] {
  const stat = readProc(`${path}/stat`);
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

export function threadsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map((thread) => `${pid}/task/${thread}`);
  } catch {
    return [];
  }
}

/** These processes and their living descendants. The walk ends soon after `most`, since a forking program has no end. */
export function familyOf(roots: number[], most = Number.POSITIVE_INFINITY): number[] {
  const family = new Set(roots);
  for (const pid of family) {
    if (family.size > most) break;
    for (const thread of threadsOf(pid))
      for (const child of readProc(`${thread}/children`).match(/\d+/g) ?? [])
        if (statOf(child)[0] !== "Z") family.add(Number(child));
  }
  return [...family];
}

export function usageOf(pid: number): Usage {
  const stat = statOf(String(pid));
  const field = (at: number): number => Number(stat[at] ?? 0);
  const kilobytes = /^RssAnon:\s*(\d+)/m.exec(readProc(`${pid}/status`))?.[1] ?? 0;
  return {
    pid,
    threads: field(17),
    processorMs: (field(11) + field(12)) * MS_PER_CLOCK_TICK,
    memoryBytes: Number(kilobytes) * 1024,
  };
}

/** The processor time of a process and its living descendants. */
export function processorMs(pid: number | undefined): number {
  return familyOf(pid ? [pid] : []).reduce((total, member) => total + usageOf(member).processorMs, 0);
}
