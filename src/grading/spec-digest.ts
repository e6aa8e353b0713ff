import type { Spec } from "../model/spec.ts";
import { digest } from "../support/digest.ts";

/** It changes with anything in a spec that can change what is seen of a submission. */
export function digestOfSpec(spec: Spec): string {
  return digest(withoutPoints(spec));
}

/** Changing a check's points cannot change what is found, unless it turns a note into a scored check. */
function withoutPoints({
  checks,
  habits,
  deductions,
  caseSets,
  title,
  name,
  handIn,
  signatureCosts,
  fixtures,
  ...rest
}: Spec): unknown {
  return {
    ...rest,
    caseSets: caseSets.map(({ place, ...set }) => set),
    checks: checks.map((check) => ({ ...check, points: check.points > 0 })),
    habits: habits.map(({ method, first }) => [method, first]),
    deductions: Object.keys(deductions),
  };
}
