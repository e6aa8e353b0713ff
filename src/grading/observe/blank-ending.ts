import type { CaseSetup } from "../../model/protocol.ts";
import { compareCase } from "../compare/compare.ts";
import type { Comparison, Pair } from "../compare/comparison.ts";
import type { CaseRunner } from "./case-runner.ts";

/**
 * Blank lines at the end of an .in file may be the answer that ends a dialogue, or may have been left there by accident.
 * So a program that crashes on them is run again without them. Undefined unless it is then right.
 */
export async function withoutBlankEnding(
  runner: CaseRunner,
  pair: Pair,
  setup: CaseSetup,
): Promise<Comparison | undefined> {
  const { cases, view, actual, modes } = pair;
  const { input = [] } = setup;
  const length = input.findLastIndex((line) => line.trim() !== "") + 1;
  const isFromFile = cases.set.endOfInput && cases.set.literal.prints !== undefined && !view.checker;
  if (!isFromFile || (actual.read ?? 0) <= length || actual.problems?.[0]?.kind !== "crash") return undefined;
  const [again] = await runner.replay(cases, modes, { cases: [{ ...setup, input: input.slice(0, length) }] });
  const comparison = again && compareCase({ ...pair, actual: again });
  return comparison?.mismatch ? undefined : comparison;
}
