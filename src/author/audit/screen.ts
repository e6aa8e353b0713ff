import type { CaseRunner } from "../../grading/cases/case-runner.ts";
import { compareCase } from "../../grading/compare/compare.ts";
import type { Mismatch, Pair } from "../../grading/compare/comparison.ts";
import { AS_WRITTEN } from "../../grading/stand-ins/modes.ts";
import { type Cases, caseNumbers, casesAt } from "../../grading/testbed.ts";
import { spread } from "../../model/domains.ts";
import { parseKey } from "../../model/signature.ts";
import { type Spec, type View, viewsOf } from "../../model/spec.ts";

/** So many cases of each set catch most mutants, so they are tried before any whole set. */
const FIRST_CASES = 40;

/** Finds a mutant's first failing case. Which method is to blame does not matter, so nothing is stood in for. */
export class Screen {
  private readonly views: View[];
  /** By the method that was edited, the views that have caught its mutants, the latest first. */
  private readonly catchers = new Map<string | undefined, View[]>();

  constructor(spec: Spec) {
    this.views = spec.checks
      .filter(({ points }) => points > 0)
      .flatMap(viewsOf)
      .filter(({ set }) => !spec.caseSets[set]?.distribution);
  }

  /** A mutant that gets through may still lose points for its source, its random numbers or the state that it keeps. */
  async catches(runner: CaseRunner, method: string | undefined): Promise<boolean> {
    const namesakes = this.views.filter(({ subject }) => parseKey(subject).name === method);
    const views = [...new Set([...(this.catchers.get(method) ?? []), ...namesakes, ...this.views])];
    for (const isWhole of [false, true]) {
      for (const view of views) {
        const cases = casesAt(runner.bed, view.set);
        const all = caseNumbers(cases.planned);
        if (isWhole && all.length <= FIRST_CASES) continue;
        const only = isWhole ? undefined : spread(all, FIRST_CASES);
        for (const pair of await pairsThatDiffer(runner, cases, view, only)) {
          if (!(await costlyMismatch(pair))) continue;
          this.catchers.set(method, [...new Set([view, ...(this.catchers.get(method) ?? [])])]);
          return true;
        }
      }
    }
    return false;
  }
}

/** The cases that did not go exactly as the reference's did. */
export async function pairsThatDiffer(runner: CaseRunner, cases: Cases, view: View, only?: number[]): Promise<Pair[]> {
  const { differing } = await runner.run(cases, AS_WRITTEN, { only });
  return differing.flatMap(({ at, expected, seen }) =>
    seen ? [{ bed: runner.bed, cases, view, at, expected, actual: seen, modes: AS_WRITTEN }] : [],
  );
}

/** The difference in a case that fails its check, or brings a deduction. */
export async function costlyMismatch(pair: Pair): Promise<Mismatch | undefined> {
  const { view, bed } = pair;
  const { mismatch, slip } = compareCase(pair);
  if (mismatch) return mismatch;
  if (view.checker) return (await bed.checkers?.judge(view.checker, pair))?.mismatch;
  return slip && bed.spec.deductions[slip.deduction] ? slip.mismatch : undefined;
}
