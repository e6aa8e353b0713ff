import type { Signature } from "../../model/signature.ts";
import { type Spec, subjectsOf, type View, viewsOf } from "../../model/spec.ts";
import { callsIn } from "../../model/steps.ts";

/** Whether a check with points is about the method, or calls it. */
export function isTested({ key }: Signature, { checks, caseSets }: Spec): boolean {
  const calls = ({ set, steps }: View): boolean =>
    callsIn(steps.flatMap((at) => caseSets[set]?.steps[at] ?? [])).includes(key);
  return checks.some((check) => check.points > 0 && (subjectsOf(check).includes(key) || viewsOf(check).some(calls)));
}
