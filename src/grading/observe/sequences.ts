import { parseObservation } from "../../model/protocol.ts";
import type { View } from "../../model/spec.ts";
import { calledIn, callsIn, type MethodKey, type Step } from "../../model/steps.ts";
import type { Modes } from "../cases/modes.ts";
import { mixedMethods, mixedSteps, withoutSteps } from "../cases/sequences.ts";
import { type Cases, casesAt, type Testbed } from "../cases/testbed.ts";
import { compareCase } from "../compare/compare.ts";
import type { Mismatch, Pair } from "../compare/comparison.ts";
import { type Explanation, explain } from "../describe/explain.ts";
import type { CaseRunner } from "./case-runner.ts";

const MAX_TRIES = 120;

/** A whole class shares these, by the set that they came from and the methods that were left out. */
const replanned = new WeakMap<Cases, Map<string, Promise<Cases>>>();

/**
 * A view's cases, to be run under these stand-ins. No stand-in can do a method's work on the student's own object, so
 * a sequence goes without the steps of the faulty methods instead, if what is left of it can still show a fault.
 */
export async function casesUnder(
  modes: Modes,
  view: View,
  bed: Testbed,
): Promise<{ cases: Cases; spared: MethodKey[] }> {
  const whole = casesAt(bed, view.set);
  const { set } = whole;
  const callsAt = (at: number): MethodKey[] => callsIn([set.steps[at] as Step]);
  const spared = mixedMethods(set).filter((key) => modes.has(key));
  if (!bed.reference || spared.length === 0) return { cases: whole, spared: [] };
  const known = replanned.get(whole) ?? new Map<string, Promise<Cases>>();
  const leftOut = mixedSteps(set).filter((at) => callsAt(at).some((key) => spared.includes(key)));
  const planning = known.get(spared.join()) ?? bed.reference.plan(withoutSteps(set, leftOut));
  replanned.set(whole, known.set(spared.join(), planning));
  const cases = await planning;
  return showsChange(cases) ? { cases, spared } : { cases: whole, spared: [] };
}

/** Whether some step gives different answers in the course of the run, so that the object is seen to change. */
function showsChange({ set, planned }: Cases): boolean {
  const { values, out } = parseObservation(planned.expected[0]);
  const steps = mixedSteps(set);
  const distinct = (of: (at: number) => unknown): number => new Set(steps.map((at) => JSON.stringify(of(at)))).size;
  return Boolean(out) || distinct((at) => [set.steps[at], values[at]]) > distinct((at) => set.steps[at]);
}

/**
 * Explains a failed sequence by as few of its steps as still fail. It takes out ever smaller stretches, and lets the
 * reference judge each shorter run. Undefined without a live reference.
 */
export async function shortestFailure(
  runner: CaseRunner,
  pair: Pair,
  mismatch: Mismatch,
): Promise<Explanation | undefined> {
  const { bed, modes, view } = pair;
  const { reference } = bed;
  const { set } = pair.cases;
  if (!reference) return undefined;
  const all = mixedSteps(set);
  let kept = all.filter((at) => at <= mismatch.step);
  let found: Explanation | undefined;
  const stillFails = async (steps: number[]): Promise<boolean> => {
    const cases = await reference.plan(
      withoutSteps(
        set,
        all.filter((at) => !steps.includes(at)),
      ),
    );
    const [one] = (await runner.run(cases, modes)).differing;
    if (!one?.seen || one.seen.unsure) return false;
    const shorter = { ...pair, cases, expected: one.expected, actual: one.seen };
    const { mismatch: again, difference } = compareCase(shorter);
    if (!again) return false;
    kept = mixedSteps(cases.set).filter((at) => at <= again.step);
    found = { ...explain(again, { bed, cases, view, at: 0, setup: one.setup, seen: one.seen }), difference };
    return true;
  };

  // Whole methods go first, since most of them only look at the object.
  const methodAt = (at: number): MethodKey | undefined => calledIn(set.steps[at]);
  for (const method of new Set(kept.map(methodAt)))
    await stillFails(kept.filter((at, place) => methodAt(at) !== method || place === kept.length - 1));
  let tries = 0;
  for (let size = Math.ceil(kept.length / 2); size > 0; size = size > 2 ? Math.ceil(size / 2) : size - 1)
    for (let from = 0; from < kept.length - 1 && tries++ < MAX_TRIES; )
      if (!(await stillFails(kept.toSpliced(from, Math.min(size, kept.length - 1 - from))))) from += size;
  return found;
}
