import { GraderError } from "../model/errors.ts";
import { type BatchEnd, LIMITS, type Problem, parseObservation } from "../model/protocol.ts";
import type { MethodKey } from "../model/steps.ts";
import { DISK_FULL } from "./disk.ts";
import type { Exchange } from "./runner.ts";

/** One reply to a batch, taken apart. Without `end`, the runner died first. */
export interface BatchReply {
  lines: string[];
  entered: MethodKey[];
  end?: BatchEnd;
}

export function readBatch({ text, ending }: Exchange, careful: boolean): BatchReply {
  const all = text.split("\n").slice(0, -1).filter(Boolean);
  const lines = careful ? all.filter((line) => !line.startsWith("+")) : all;
  if (ending) return { lines, entered: all.filter((line) => line.startsWith("+")).map((line) => line.slice(1)) };
  const end = JSON.parse(lines.pop()?.slice(1) ?? "") as BatchEnd;
  return { lines, entered: end.entered, end };
}

export function limitIn(line: string | undefined, kinds = LIMITS): Problem | undefined {
  if (!line?.includes('"problems"')) return undefined;
  return parseObservation(line).problems?.find((problem) => kinds.includes(problem.kind));
}

/** What ended a runner that died. A runner names itself in the errors that are its own. */
export function causeOfDeath({ ending, errors }: Exchange): Problem {
  if (errors.includes("rollgrade.runner") && !errors.includes("OutOfMemory"))
    throw new GraderError(`The runner failed: ${errors.trim()}`);
  if (ending === "overfull") return { step: 0, ...DISK_FULL };
  if (ending === "exited") return { step: 0, kind: /out ?of ?memory|invalid size/i.test(errors) ? "memory" : "killed" };
  return { step: 0, kind: ending === "silent" ? "time" : "output" };
}
