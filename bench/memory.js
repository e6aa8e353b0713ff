import { readdirSync, readFileSync } from "node:fs";

/** Samples the resident memory of all of this process's descendants, on Linux. The returned function gives the peak in MB. */
export function peakMemory(everyMs = 100) {
  let peakKB = 0;
  const timer = setInterval(() => {
    peakKB = Math.max(peakKB, descendantsKB(process.pid));
  }, everyMs);
  return () => {
    clearInterval(timer);
    return Math.round(peakKB / 1024);
  };
}

function descendantsKB(pid) {
  const children = read(() => readdirSync(`/proc/${pid}/task`), []).flatMap((task) =>
    read(() => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8"), "")
      .split(" ")
      .filter(Boolean),
  );
  const residentKB = (child) =>
    Number(/VmRSS:\s*(\d+)/.exec(read(() => readFileSync(`/proc/${child}/status`, "utf8"), ""))?.[1] ?? 0);
  return children.reduce((total, child) => total + residentKB(child) + descendantsKB(child), 0);
}

/** A process may end between being listed and being read. */
function read(attempt, gone) {
  try {
    return attempt();
  } catch {
    return gone;
  }
}
