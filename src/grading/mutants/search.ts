import type { Reader } from "../../spec/further-cases/form.ts";
import type { Effort, FurtherCases, FurtherSet } from "../../spec/further-cases/further-cases.ts";
import { STRANGENESS } from "../../spec/further-cases/likeness.ts";
import type { Mismatch, Pair } from "../compare/comparison.ts";
import { explain } from "../describe/explain.ts";
import type { CaseRunner } from "../observe/case-runner.ts";
import { costlyMismatch, pairsThatDiffer } from "./screen.ts";

/** A further case in which a program would lose a point. */
export interface Witness {
  strangeness: number;
  pair: Pair;
  mismatch: Mismatch;
  reader: Reader;
}

export const AUDIT_EFFORT: Effort = { calls: 1500, scripts: 4000, draws: 3000, sequences: 200 };

/** Of all a program's witnesses, the first of those most like the spec's own cases. The search ends early once `isLate`. */
export async function likeliestWitness(
  runner: CaseRunner,
  further: FurtherCases,
  isLate = (): boolean => false,
): Promise<Witness | undefined> {
  let best: Witness | undefined;
  const isLikelier = (strangeness: number): boolean => strangeness < (best?.strangeness ?? Infinity);
  for (const set of further.readBy()) {
    if (isLate()) break;
    for await (const witness of witnessesIn(set, runner, isLikelier)) best = witness;
    if (best && (best.strangeness === STRANGENESS.within || hasOverrun(runner))) break;
  }
  return best;
}

export async function* witnessesIn(
  further: FurtherSet,
  runner: CaseRunner,
  isWanted: (strangeness: number) => boolean = () => true,
): AsyncGenerator<Witness> {
  const planned = await further.planned();
  if (!planned) return;
  for (const reader of further.readers) {
    for (const pair of await pairsThatDiffer(runner, { set: further.set, planned }, reader.view)) {
      const strangeness = further.strangenessAt(pair.at);
      const mismatch = isWanted(strangeness) && (await fairMismatch(pair));
      if (mismatch) yield { strangeness, pair, mismatch, reader };
    }
  }
}

/** A search ends there once it has a witness, since each further overrun would cost as much again. */
export function hasOverrun(runner: CaseRunner): boolean {
  return runner.bed.session.overruns.count > 0;
}

/** What the program does, in the words that a student would read. */
export function differenceIn({ mismatch, pair }: Witness): string {
  return explain(mismatch, { ...pair, seen: pair.actual }).text;
}

/** A mismatch that a case of its own would show again, and that the reference itself does not have. */
async function fairMismatch(pair: Pair): Promise<Mismatch | undefined> {
  const mismatch = await costlyMismatch(pair);
  if (!mismatch || (mismatch.kind === "problem" && mismatch.problem.kind === "slow")) return undefined;
  return (await costlyMismatch({ ...pair, actual: pair.expected })) ? undefined : mismatch;
}
