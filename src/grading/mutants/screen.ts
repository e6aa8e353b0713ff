import { spread } from "../../model/domains.ts";
import type { Plan, PlannedSet } from "../../model/plan.ts";
import { parseKey } from "../../model/signature.ts";
import { type Spec, type View, viewsOf } from "../../model/spec.ts";
import { AS_WRITTEN } from "../cases/modes.ts";
import { type Cases, caseNumbers, casesAt } from "../cases/testbed.ts";
import { compareCase } from "../compare/compare.ts";
import type { Mismatch, Pair } from "../compare/comparison.ts";
import type { CaseRunner } from "../observe/case-runner.ts";

/** So many cases of each set catch most mutants, so they are tried before any whole set. */
const FIRST_CASES = { evenly: 40, answers: 160 };

/** Finds a mutant's first failing case. Which method is to blame does not matter, so nothing is stood in for. */
export class Screen {
  private readonly views: View[];
  private readonly samples: (number[] | undefined)[];
  /** By the method that was edited, the views that have caught its mutants, the latest first. */
  private readonly catchers = new Map<string | undefined, View[]>();

  constructor(spec: Spec, plan: Plan) {
    this.samples = plan.sets.map(sampleOf);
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
        const only = isWhole ? undefined : this.samples[view.set];
        if (isWhole && !this.samples[view.set]) continue;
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

/** A rare answer shows faults that no common one does. Undefined for a set that is small enough to run whole. */
function sampleOf(planned: PlannedSet): number[] | undefined {
  const all = caseNumbers(planned);
  const { evenly, answers } = FIRST_CASES;
  if (all.length <= 2 * (evenly + answers)) return undefined;
  const oneForEachAnswer = [...new Map(all.map((at) => [planned.expected[at], at])).values()];
  return [...new Set([...spread(all, evenly), ...spread(oneForEachAnswer, answers)])];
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
  const { mismatch, deducted } = compareCase(pair);
  if (mismatch) return mismatch;
  if (view.checker) return (await bed.checkers?.judge(view.checker, pair))?.mismatch;
  return deducted && bed.spec.deductions[deducted.deduction] ? deducted.mismatch : undefined;
}
