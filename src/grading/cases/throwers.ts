import type { Throw } from "../../model/plan.ts";
import { sameValue } from "../../model/same-value.ts";
import type { Spec, Thrower } from "../../model/spec.ts";
import { argumentsOf, type MethodKey } from "../../model/steps.ts";
import type { Call, Value } from "../../model/values.ts";

export function throwersOf({ dice }: Spec, key?: MethodKey): Thrower[] {
  return (dice?.throwers ?? []).filter((thrower) => key === undefined || thrower.key === key);
}

/** The source of one of the reference's throws. */
export function throwerOf({ by, thrower }: Throw, spec: Spec): Thrower | undefined {
  return thrower === undefined ? throwersOf(spec, by)[0] : throwersOf(spec)[thrower];
}

/** It is one of `dice.thrownBy`, whose outcomes are the same whatever its arguments. */
export function isDie({ outcomes }: Thrower, { dice }: Spec): boolean {
  return outcomes.length === dice?.faces && outcomes.every((outcome, at) => outcome === at + 1);
}

/** The source of randomness that a call is. Its arguments may be its range, so they must be those that were probed. */
export function throwerFor({ method, args }: Call, spec: Spec): Thrower | undefined {
  const all = throwersOf(spec, method);
  const probedWith = ({ set }: Thrower): Value[] => argumentsOf(spec.caseSets[set]?.steps.at(-1)?.expression, []);
  return all.find((thrower) => sameValue(probedWith(thrower), args)) ?? all.find((thrower) => isDie(thrower, spec));
}

/** The face of each outcome; 0 for a value that is none of them. */
export function facesIn(values: Value[], { outcomes }: Pick<Thrower, "outcomes">): number[] {
  return values.map((value) =>
    typeof value === "number" && outcomes[value - 1] === value
      ? value
      : outcomes.findIndex((outcome) => sameValue(outcome, value)) + 1,
  );
}

/** Whether a thrower needs no answer first, so that a stand-in can throw for it wherever it is called. */
export function throwsUnasked(key: MethodKey, spec: Spec): boolean {
  return throwersOf(spec, key).some(({ set }) => !spec.caseSets[set]?.input?.length);
}
