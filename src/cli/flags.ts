import type { Argv } from "yargs";
import type { GraderOptions } from "../grading/grader.ts";
import { UsageError } from "../model/errors.ts";
import type { TextOptions } from "../report/text.ts";

export const EXIT = { done: 0, pointsLost: 1, usage: 2, graderFailed: 3 } as const;

/** Of a flag that is given twice, the last counts. */
export const PARSING = { "duplicate-arguments-array": false, "dot-notation": false, "parse-positional-numbers": false };

/** Lets a command take these flags more than once, each time with one value. */
export function withRepeatable<T>(flags: Argv<T>, repeatable: string[]): Argv<T> {
  const keepLast = (given: Record<string, unknown>): void => {
    for (const [name, value] of Object.entries(given)) {
      if (Array.isArray(value) && name !== "_" && !repeatable.includes(name)) given[name] = value.at(-1);
    }
  };
  return flags.parserConfiguration({ ...PARSING, "duplicate-arguments-array": true }).middleware(keepLast, true);
}

export const specFlag = {
  type: "string",
  requiresArg: true,
  describe: "A built-in spec's name, or the path of a spec or a student pack",
} as const;

export const graderFlags = {
  cache: { type: "boolean", default: true, describe: "Reuse stored results; --no-cache grades afresh" },
  locate: {
    type: "boolean",
    default: true,
    describe: "Find the line of each fault; --no-locate looks only where that can change the mark",
  },
  isolation: {
    choices: ["auto", "require", "guard"],
    default: "auto",
    describe: "Use the system's sandbox if one works, insist on one, or go without",
  },
  "run-as": {
    type: "string",
    requiresArg: true,
    describe: "Without bubblewrap, run student code under this user id, or a range of them (needs root)",
  },
} as const;

export const jobsFlag = {
  type: "string",
  requiresArg: true,
  describe: "How many to grade at once",
  defaultDescription: "the cores",
} as const;

interface GraderFlags {
  cache: boolean;
  locate?: boolean;
  isolation: GraderOptions["isolation"];
  runAs?: string;
  jobs?: string;
}

export function graderOptions({ cache, locate, isolation, runAs, jobs }: GraderFlags): GraderOptions {
  return {
    cache,
    locate,
    isolation,
    runAs: usersIn(runAs),
    jobs: wholeNumber("--jobs", jobs, 1),
    onSlowStart: say,
  };
}

function usersIn(typed: string | undefined): GraderOptions["runAs"] {
  const [, from, to] = /^(\d+)-(\d+)$/.exec(typed ?? "") ?? [];
  const first = wholeNumber("--run-as", from ?? typed, 1);
  const last = first && wholeNumber("The end of --run-as", to, first);
  return first && last ? [first, last] : first;
}

export function wholeNumber(flag: string, typed: string | undefined, least: number): number | undefined {
  if (typed === undefined) return undefined;
  if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) < 2 ** 31) return Number(typed);
  throw new UsageError(`${flag} is "${typed}". It must be a whole number from ${least} to ${2 ** 31 - 1}.`);
}

/** For progress and remarks, which stay out of the results on standard output. */
export function say(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function textOptions(): TextOptions {
  const { isTTY, columns } = process.stdout;
  return isTTY ? { colour: process.stdout.hasColors(), width: Math.min(120, columns || 100) } : { colour: false };
}
