import type { Problem } from "../../model/protocol.ts";
import type { Location } from "../../model/result.ts";
import { isConstructor, type Signature } from "../../model/signature.ts";
import { signatureOf } from "../../model/spec.ts";
import { calledIn, callsIn, type MethodKey } from "../../model/steps.ts";
import { findAll } from "../../syntax/outline.ts";
import { squashed } from "../../syntax/spelling.ts";
import { locationOf, type Testbed } from "../cases/testbed.ts";
import type { Pair } from "../compare/comparison.ts";
import { isLacking } from "./lacking.ts";
import { changesItsObject } from "./stand-ins/objects.ts";

/** The part that methods other than the one under test had in a failed case. */

/** The method that stopped a case before its subject was called, such as a constructor that crashes. */
export function stoppedIn({ step, kind, frames = [] }: Problem, { cases, view, bed }: Pair): MethodKey | undefined {
  const { steps } = cases.set;
  if (kind === "missing") return undefined;
  if (step < steps.findIndex((one) => calledIn(one) === view.subject))
    return signatureOf(bed.spec, calledIn(steps[step]))?.key;
  // One step may both make an object and call the subject on it.
  const wasIn = (key: MethodKey): boolean => frames.some((frame) => isWithin(bed.program.locate([frame]), key, bed));
  const inner = callsIn(steps.slice(step, step + 1)).filter((key) => key !== view.subject && isConstructor(key));
  return wasIn(view.subject) ? undefined : inner.find(wasIn);
}

export function isWithin(place: Location | undefined, method: MethodKey, { program }: Testbed): boolean {
  const home = locationOf(method, program);
  return Boolean(
    place && home && place.file === home.file && place.line >= home.line && place.line <= (home.endLine ?? 0),
  );
}

/** The other methods that a case needed and did not find, among them those that should have prepared its object. */
export function missingFrom({ cases, view, bed }: Pair, problem: Problem | undefined): MethodKey[] {
  const preparing = cases.set.steps.flatMap((step) => calledIn(step) ?? []);
  // A language without a compiler finds out only at the call, and names the method in its error.
  const named = new Set(problem?.thrown?.message?.split(/[^\p{L}\d_$]+/u).map(squashed));
  const called = findAll(bed.program.match.found.get(view.subject)?.method.body, "call").map(([, name]) =>
    squashed(name),
  );
  const isUncallable = ({ key, name }: Signature): boolean =>
    isLacking(key, bed) && named.has(squashed(name)) && called.includes(squashed(name));
  return [
    ...bed.spec.methods.filter(isUncallable).map(({ key }) => key),
    ...(problem?.kind === "missing" ? [signatureOf(bed.spec, problem.detail)?.key ?? []].flat() : []),
    ...preparing.filter(
      (key) => isLacking(key, bed) && (cases.set.mixedFrom !== undefined || changesItsObject(key, bed.spec)),
    ),
  ].filter((key) => key !== view.subject);
}
