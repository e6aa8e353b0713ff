import type { Roll } from "../../model/plan.ts";
import { sameValue } from "../../model/same-value.ts";
import type { RandomMethod, Spec } from "../../model/spec.ts";
import { argumentsOf, type MethodKey } from "../../model/steps.ts";
import type { Call, Value } from "../../model/values.ts";

export function randomMethodsOf({ dice }: Spec, key?: MethodKey): RandomMethod[] {
  return (dice?.randomMethods ?? []).filter((randomMethod) => key === undefined || randomMethod.key === key);
}

/** The source of one of the reference's rolls. */
export function randomMethodOf({ by, randomMethod }: Roll, spec: Spec): RandomMethod | undefined {
  return randomMethod === undefined ? randomMethodsOf(spec, by)[0] : randomMethodsOf(spec)[randomMethod];
}

/** It is one of `dice.thrownBy`, whose outcomes are the same whatever its arguments. */
export function isDie({ outcomes }: RandomMethod, { dice }: Spec): boolean {
  return outcomes.length === dice?.faces && outcomes.every((outcome, at) => outcome === at + 1);
}

/** The source of randomness that a call is. Its arguments may be its range, so they must be those that were probed. */
export function randomMethodFor({ method, args }: Call, spec: Spec): RandomMethod | undefined {
  const all = randomMethodsOf(spec, method);
  const probedWith = ({ set }: RandomMethod): Value[] => argumentsOf(spec.caseSets[set]?.steps.at(-1)?.expression, []);
  return (
    all.find((randomMethod) => sameValue(probedWith(randomMethod), args)) ??
    all.find((randomMethod) => isDie(randomMethod, spec))
  );
}

/** The face of each outcome; 0 for a value that is none of them. */
export function facesIn(values: Value[], { outcomes }: Pick<RandomMethod, "outcomes">): number[] {
  return values.map((value) =>
    typeof value === "number" && outcomes[value - 1] === value
      ? value
      : outcomes.findIndex((outcome) => sameValue(outcome, value)) + 1,
  );
}

/** Whether a random method needs no answer first, so that a stand-in can roll for it wherever it is called. */
export function rollsUnasked(key: MethodKey, spec: Spec): boolean {
  return randomMethodsOf(spec, key).some(({ set }) => !spec.caseSets[set]?.input?.length);
}
