import type { CaseSet } from "../../model/spec.ts";
import { callsIn, type MethodKey, type Step } from "../../model/steps.ts";

/** Holds the place of a step that is not run, so that the others keep their numbers. */
const NO_STEP: Step = { expression: { value: null } };

export function withoutSteps(set: CaseSet, leftOut: number[] = []): CaseSet {
  if (leftOut.length === 0) return set;
  const gone = new Set(leftOut);
  return { ...set, steps: set.steps.map((step, at) => (gone.has(at) ? NO_STEP : step)) };
}

/** The numbers of the drawn steps that are still in a sequence. */
export function mixedSteps({ steps, mixedFrom = steps.length }: CaseSet): number[] {
  return steps.flatMap(({ expression, save }, at) =>
    at >= mixedFrom && (save || !("value" in expression)) ? [at] : [],
  );
}

export function mixedMethods(set: CaseSet): MethodKey[] {
  return [...new Set(callsIn(set.steps.slice(set.mixedFrom ?? set.steps.length)))];
}
