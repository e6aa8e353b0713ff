import { isProgram } from "../../model/signature.ts";
import { reword, typedIn } from "../../model/transcript.ts";
import type { Modes } from "../cases/modes.ts";
import { casesAt } from "../cases/testbed.ts";
import { compareCase } from "../compare/compare.ts";
import type { TextComparison } from "../compare/text.ts";
import type { CaseRunner } from "../observe/case-runner.ts";
import type { CaseFailure } from "../observe/cases-trial.ts";
import type { Failure } from "../observe/trial.ts";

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
    const opening = typedIn(runner.variants.openingOf(view.subject)).length;
    const actsOnLastAnswer = ({ case: { at }, mismatch }: CaseFailure): boolean => {
      const { input = [], throws = [] } = cases.planned.cases?.[at] ?? {};
      return (
        (mismatch?.kind === "argument" || mismatch?.kind === "value") &&
        throws.length > 0 &&
        throws.every(({ lines }) => lines[1] === input.length)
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
