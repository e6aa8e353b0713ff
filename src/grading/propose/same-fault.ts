import { isProgram } from "../../model/signature.ts";
import type { Check } from "../../model/spec.ts";
import { reword, typedIn } from "../../model/transcript.ts";
import type { Modes } from "../cases/modes.ts";
import { casesAt, type Testbed } from "../cases/testbed.ts";
import { compareCase } from "../compare/compare.ts";
import type { TextComparison } from "../compare/text.ts";
import type { CaseRunner } from "../observe/case-runner.ts";
import type { CaseFailure } from "../observe/cases-trial.ts";
import type { Failure } from "../observe/trial.ts";
import { type FaultLog, holdsFaults } from "./fault-log.ts";

/**
 * Whether a dialogue in which answers are refused went wrong only in what the last answer does. The method then does
 * the same when it is given that answer alone, so its handling of the refused ones is right.
 */
export async function failsWithoutDialogue(
  runner: CaseRunner,
  failures: CaseFailure[],
  modes: Modes,
): Promise<boolean> {
  for (const view of new Set(failures.map((failure) => failure.view))) {
    const cases = casesAt(runner.bed, view.set);
    const own = failures.filter((failure) => failure.view === view);
    const opening = typedIn(runner.readingStyle.openingOf(view.subject)).length;
    const actsOnLastAnswer = ({ case: { at }, mismatch }: CaseFailure): boolean => {
      const { input = [], rolls = [] } = cases.planned.cases?.[at] ?? {};
      return (
        (mismatch?.kind === "argument" || mismatch?.kind === "value") &&
        rolls.length > 0 &&
        rolls.every(({ lines }) => lines[1] === input.length)
      );
    };
    if (!own.every(actsOnLastAnswer)) return false;
    const setups = own.map(({ case: { setup } }) => {
      const refused = (setup.input?.length ?? 0) - opening - 1;
      return {
        ...setup,
        input: setup.input?.toSpliced(opening, refused),
        levels: setup.levels?.toSpliced(opening, refused),
      };
    });
    const alone = await runner.replay(cases, modes, { cases: setups });
    const [before, now] = [own.map((failure) => failure.case.seen), alone].map((runs) =>
      JSON.stringify(runs.map((seen) => [seen?.values, seen?.after])),
    );
    if (before !== now) return false;
  }
  return failures.some(({ case: { expected } }) => (expected.read ?? 0) > 1);
}

/**
 * The earlier check that has failed for a memory fault, if these cases are right but for a fault on that same line,
 * which the program outlived.
 */
export function paidForMemoryFault(
  failures: CaseFailure[],
  log: FaultLog,
  bed: Testbed,
  modes: Modes,
): Check | undefined {
  const lineOf = ({ mismatch }: Partial<CaseFailure>): string | undefined =>
    mismatch?.kind === "problem" && mismatch.problem.kind === "crash"
      ? mismatch.problem.frames?.[0]?.join()
      : undefined;
  const isOtherwiseRight = ({ view, case: { at, expected, seen } }: CaseFailure): boolean => {
    if (!seen?.problems?.[0]?.survived || view.checker) return false;
    const actual = { ...seen, problems: undefined };
    return !compareCase({ bed, cases: casesAt(bed, view.set), view, at, expected, actual, modes }).mismatch;
  };
  const lines = failures.map(lineOf);
  if (lines.length === 0 || lines.includes(undefined) || !failures.every(isOtherwiseRight)) return undefined;
  const showsAll = (shown: Failure[]): boolean => lines.every((line) => shown.some((one) => lineOf(one) === line));
  return [...log.failures].find(([check, shown]) => holdsFaults(check) && showsAll(shown))?.[0];
}

/**
 * Whether a method's cases are right but for one line whose wording an earlier part already pays for. A program's
 * parts are left alone: each is a test of its whole output, with points of its own.
 */
export function failsOnlyByWording(
  runner: CaseRunner,
  failures: CaseFailure[],
  [paid]: Failure[],
  modes: Modes,
): boolean {
  const { mismatch } = (paid ?? {}) as Partial<CaseFailure>;
  const { expectedLine, actualLine, shape } =
    mismatch?.kind === "output" ? mismatch.text : ({} as Partial<TextComparison>);
  if (!expectedLine || !actualLine || shape) return false;
  return failures.every(({ view, case: { at, expected, seen } }) => {
    if (!seen?.out || isProgram(view.subject)) return false;
    const actual = { ...seen, out: reword(seen.out, [[actualLine, expectedLine]]) };
    return !compareCase({ bed: runner.bed, cases: casesAt(runner.bed, view.set), view, at, expected, actual, modes })
      .mismatch;
  });
}
