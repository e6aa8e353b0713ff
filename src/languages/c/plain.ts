import { join } from "node:path";
import type { Ended, PlainProgram, Reported } from "../../model/plain.ts";
import type { Problem } from "../../model/protocol.ts";
import type { SourceText } from "../../model/result.ts";
import { signalIn } from "../process-tier/program.ts";
import { BINARY } from "./compiler.ts";
import { beforeReports, faultIn, framesIn, leakIn, sanitizerEnvironment } from "./sanitizers.ts";

export interface Binary {
  bytes: Uint8Array;
  sources: SourceText[];
  isSanitized: boolean;
  findsLeaks: boolean;
  memoryMB: number;
}

const MEGABYTE = 1024 * 1024;
/** Looking up the lines of a report takes a sanitizer about this long. */
const REPORT_MS = 500;
/** The lines that runtime/runtime.c writes to standard error. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: No program of a student's writes this character.
const OWN_LINE = /\u0005(\w+) ?(.*)\r?\n/g;

export function plainProgram({ bytes, sources, isSanitized, findsLeaks, memoryMB }: Binary): PlainProgram {
  // One leak is enough to tell of, and each report takes time.
  let hasLeaked = false;
  return {
    files: { [BINARY]: bytes },
    command: (folder, args, meter) => ({
      program: join(folder, BINARY),
      args,
      env: {
        // Clang's sanitizers look there for the program that names lines.
        PATH: "/usr/bin:/bin",
        ...sanitizerEnvironment({ findsLeaks: findsLeaks && !meter && !hasLeaked, namesLines: !meter }),
        ...(meter && { ROLLGRADE_METER: `${meter.variant} ${Math.min(Math.floor(meter.maxPasses), 2 ** 30)}` }),
      },
    }),
    startMs: isSanitized ? REPORT_MS : 0,
    // The sanitizers put a margin round each block, and hold freed ones back.
    maxMemoryBytes: (isSanitized ? 3 * memoryMB + 64 : memoryMB) * MEGABYTE,
    problemIn: (ended) => problemIn(ended, sources),
    reportedIn: (ended): Reported => {
      const leak = leakIn(ended, sources);
      hasLeaked ||= Boolean(leak);
      const [sites, passes] = [said("site", ended).map(Number), Number(said("passes", ended).at(-1) ?? 0)];
      const errors = beforeReports(ended.errors.replace(OWN_LINE, ""));
      return { errors, notes: leak && [leak], metered: { sites, passes } };
    },
  };
}

function said(word: string, { errors }: Ended): string[] {
  return [...errors.matchAll(OWN_LINE)].flatMap(([, first, rest = ""]) => (first === word ? [rest] : []));
}

function problemIn(ended: Ended, sources: SourceText[]): Omit<Problem, "step"> | undefined {
  const [missing] = said("missing", ended);
  if (missing) return { kind: "unfit", detail: `the function ${missing} is missing or is not declared as required` };
  if (said("overrun", ended).length > 0) return { kind: "time" };
  const fault = faultIn(ended, sources);
  const isAbort =
    /AddressSanitizer: ABRT/.test(ended.errors) &&
    !/runtime error: |ERROR: AddressSanitizer: (?!ABRT)/.test(ended.errors);
  const signal = signalIn(ended.exit);
  if (fault && !isAbort) return signal ? { ...fault, survived: undefined } : fault;
  return isAbort || signal ? { kind: "crash", ...signal, ...abortIn(ended, sources, isAbort) } : undefined;
}

/** An uncaught exception, a failed `assert` and a failed check of C++'s library all end in an abort. */
function abortIn({ errors }: Ended, sources: SourceText[], isAbort: boolean): Partial<Problem> {
  const frames = framesIn(errors, sources);
  const [, thrown, message] =
    /(?:throwing an instance of '|exception of type )([^'\n]*?)(?:'\n *what\(\): *|: |'?$)(.*)/m.exec(errors) ?? [];
  if (thrown === "std::bad_alloc") return { kind: "memory", detail: undefined, frames };
  if (thrown) return { thrown: { thrown: [thrown], message: message || undefined }, frames };
  const assertion = /Assertion [`'](.*)' failed|Assertion failed: \((.*)\), function/
    .exec(errors)
    ?.slice(1)
    .find(Boolean);
  const line = frames[0] ? `line ${frames[0][1]}` : "it";
  if (assertion && /__n <|__pos <|__builtin_expect/.test(assertion))
    return { detail: `an access outside a container: ${line} uses an index that is not less than its size`, frames };
  if (assertion?.includes("empty()") && errors.includes("include/c++"))
    return { detail: `an access outside a container: ${line} takes an element from one that is empty`, frames };
  if (assertion) return { detail: `a failed assertion: ${assertion}`, frames };
  return isAbort ? { detail: "an abort", frames } : {};
}
