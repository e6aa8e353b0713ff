import type { Problem, ProblemKind } from "../../model/protocol.ts";
import type { Location } from "../../model/result.ts";
import type { Limits } from "../../model/spec.ts";

/** What a call did, to follow its name in a sentence. */
export function describeProblem({ kind, detail = "" }: Problem, limits: Limits, place?: Location): string {
  const at = place ? ` at ${place.file}:${place.line}` : "";
  const wording: Record<ProblemKind, string> = {
    crash: `crashed${at} with ${detail.replace(/\.$/, "").replace(/\$(own|init)\b/g, "")}`,
    missing: `could not be run, because ${detail.replace(/\.new\/\d+$/, "'s constructor").replace(/^.*\.|\/\d+$/g, "")} is missing or is not declared as required`,
    refused: `uses ${detail}${at}, which a submission may not`,
    starved: `asked for more input than the script has${at}`,
    exit: `ended the whole program${at} instead of returning`,
    draws: "kept drawing random numbers",
    recursion: "called itself without end, until the stack overflowed",
    output: `printed or returned more than the limit of ${limits.outputKB} KB`,
    pause: `waited for longer than the limit of ${limits.pauseSeconds} s${at}`,
    time: `did not finish within the time limit of ${limits.seconds} s`,
    slow: "was too slow to get through its cases within the time limit",
    memory: `needed more than the limit of ${limits.memoryMB} MB of memory`,
    threads: `left threads running beyond the time limit of ${limits.seconds} s`,
    killed: "killed the process that ran it, twice",
  };
  return wording[kind];
}

const LOOP = "Look for a loop whose condition never becomes false.";
const CLOSED = "Closing any reader of the keyboard ends all input. Look for a close() or a try (...) that ran earlier.";

/** Advice that holds for any assignment. */
export function adviceFor({ kind, detail = "" }: Problem): string | undefined {
  if (kind === "crash") {
    if (/IndexOutOfBounds/.test(detail)) return "The last index is the length minus 1.";
    if (/NullPointer|of (undefined|null)/.test(detail)) return "Something on that line has not been given a value yet.";
    if (/No line found|^NoSuchElementException$|(Scanner|Stream) closed/.test(detail)) return CLOSED;
    return /InputMismatch|NumberFormat/.test(detail) ? "What was typed is not a number." : undefined;
  }
  const advice: Partial<Record<ProblemKind, string>> = {
    time: LOOP,
    output: LOOP,
    slow: "It is called thousands of times. Look for a very long loop, or work that is done again on each pass.",
    memory: "Look for a list or string that grows in an endless loop.",
    recursion: "Each call must come closer to a case that returns without calling again.",
    pause: "Look for a sleep, a timer or a promise that it waits for.",
    exit: "Use return to leave a method.",
    threads: "A program ends only when all of its threads have.",
  };
  return advice[kind];
}
