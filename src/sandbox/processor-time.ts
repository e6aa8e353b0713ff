import { readFileSync } from "node:fs";

const MS_PER_CLOCK_TICK = 10;

/** The processor time of a process and its descendants. Only Linux tells; elsewhere it is 0. */
export function processorMs(pid: number | undefined): number {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [user, system] = stat
      .slice(stat.lastIndexOf(")") + 2)
      .split(" ")
      .slice(11, 13);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    const own = (Number(user) + Number(system)) * MS_PER_CLOCK_TICK;
    return children.reduce((total, child) => total + processorMs(Number(child)), own);
  } catch {
    return 0;
  }
}
