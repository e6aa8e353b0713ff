import { readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;

/** The processor time that the whole machine has used, on Linux. Ended sandboxes are in no process's own account. */
export function machineSeconds() {
  const [user, nice, system, , , irq, softIrq] = readFileSync("/proc/stat", "utf8").split(/\s+/).slice(1).map(Number);
  return (user + nice + system + irq + softIrq) / TICKS_PER_SECOND;
}

/** Samples the processor time of a process's main thread. The returned function gives the last reading. */
export function mainThreadSeconds(pid) {
  let seconds = 0;
  const timer = setInterval(() => {
    try {
      const fields = readFileSync(`/proc/${pid}/task/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
      seconds = (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
    } catch {
      // The process has ended.
    }
  }, 50);
  return () => {
    clearInterval(timer);
    return seconds;
  };
}
