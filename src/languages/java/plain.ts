import type { PlainProgram } from "../../model/plain.ts";
import type { Problem, ProblemKind } from "../../model/protocol.ts";
import type { Jvm } from "./jvm.ts";

const PROGRAM_FILE = ".rollgrade-program";
const PROBLEM_SIGN = "\u0005problem\u0005";
/** A program could write the sign itself, so only those kinds of problem are believed that can earn it nothing. */
const KINDS: ProblemKind[] = ["crash", "refused", "unfit", "missing", "starved", "recursion", "memory", "pause"];

/** The runner's PlainRun starts the program, which it is given in the form of a Load with one binding, `main`. */
export function plainProgram(load: object, jvm: Jvm, memoryMB: number): PlainProgram {
  return {
    files: { [PROGRAM_FILE]: `${JSON.stringify(load)}\n` },
    command: (folder, words) => jvm.command(folder, memoryMB, ["rollgrade.runner.PlainRun", PROGRAM_FILE, ...words]),
    announcesReads: true,
    problemIn: ({ exit, errors }) => {
      const at = errors.lastIndexOf(PROBLEM_SIGN);
      return exit === 1 && at >= 0 ? parseProblem(errors.slice(at + PROBLEM_SIGN.length)) : undefined;
    },
  };
}

function parseProblem(text: string): Omit<Problem, "step"> | undefined {
  try {
    const { kind, detail, thrown, frames } = JSON.parse(text) as Problem;
    return KINDS.includes(kind) ? { kind, frames, detail, thrown } : undefined;
  } catch {
    // The program wrote the sign itself, and it is ordinary text on standard error.
    return undefined;
  }
}
