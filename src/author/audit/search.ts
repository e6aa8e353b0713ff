import type { Mismatch, Pair } from "../../grading/compare/comparison.ts";
import { explain } from "../../grading/describe/explain.ts";
import type { CaseRunner } from "../../grading/observe/case-runner.ts";
import type { Reader } from "../../spec/further-cases/form.ts";
import type { Effort, FurtherCases } from "../../spec/further-cases/further-cases.ts";
import { STRANGENESS } from "../../spec/further-cases/likeness.ts";
import type { MissingCase } from "./findings.ts";
import { costlyMismatch, pairsThatDiffer } from "./screen.ts";
import { writtenCase } from "./written-case.ts";

export interface Difference {
  difference: string;
  missing: MissingCase;
}

export const AUDIT_EFFORT: Effort = { calls: 1500, scripts: 4000, draws: 3000 };

/** Of the further cases in which a program would lose a point, the first of those most like the spec's own. */
export async function differenceOf(runner: CaseRunner, further: FurtherCases): Promise<Difference | undefined> {
  let best: { strangeness: number; pair: Pair; mismatch: Mismatch; reader: Reader } | undefined;
  for (const one of further.readBy()) {
    const planned = await one.planned();
    if (!planned) continue;
    for (const reader of one.readers) {
      for (const pair of await pairsThatDiffer(runner, { set: one.set, planned }, reader.view)) {
        const strangeness = one.strangenessAt(pair.at);
        const mismatch = strangeness < (best?.strangeness ?? Infinity) && (await fairMismatch(pair));
        if (mismatch) best = { strangeness, pair, mismatch, reader };
      }
    }
    // Each further overrun would cost as much again.
    if (best && (best.strangeness === STRANGENESS.within || runner.bed.session.overruns.count > 0)) break;
  }
  if (!best) return undefined;
  const { view, ...place } = best.reader;
  return {
    difference: explain(best.mismatch, { ...best.pair, seen: best.pair.actual }).text,
    missing: { ...place, case: writtenCase(best.pair, place.check) },
  };
}

/** A mismatch that a case of its own would show again, and that the reference itself does not have. */
async function fairMismatch(pair: Pair): Promise<Mismatch | undefined> {
  const mismatch = await costlyMismatch(pair);
  if (!mismatch || (mismatch.kind === "problem" && mismatch.problem.kind === "slow")) return undefined;
  return (await costlyMismatch({ ...pair, actual: pair.expected })) ? undefined : mismatch;
}
