import { isConstructor } from "../../../model/signature.ts";
import { type Spec, signatureOf, viewsOf } from "../../../model/spec.ts";
import { calledIn, type MethodKey } from "../../../model/steps.ts";
import type { Testbed } from "../../cases/testbed.ts";

const changers = new WeakMap<Spec, Set<MethodKey>>();

/**
 * Whether a method is there to change its object: it returns nothing, or the spec looks at it through other methods.
 * A stand-in cannot do that, since it does not know the fields of the student's object.
 */
export function changesItsObject(key: MethodKey, spec: Spec): boolean {
  if (!changers.has(spec)) {
    const isSeenThroughOthers = (method: MethodKey): boolean =>
      spec.checks.flatMap(viewsOf).some(({ set, compared, subject, steps }) => {
        const called = (at: number): MethodKey | undefined => calledIn(spec.caseSets[set]?.steps[at]);
        return (
          subject === method &&
          steps.some((at) => called(at) === method && compared.includes(at)) &&
          compared.some((at) => called(at) !== method)
        );
      });
    const methods = spec.methods.filter(
      ({ key: own, modifiers, returns }) =>
        !isConstructor(own) && !modifiers.includes("static") && (returns === "void" || isSeenThroughOthers(own)),
    );
    changers.set(spec, new Set(methods.map((method) => method.key)));
  }
  return changers.get(spec)?.has(key) ?? false;
}

/** A constructor with one parameter is stood in for by storing its argument, if it is known in which field. */
export function fieldFilledBy(key: MethodKey, { spec, program }: Testbed): string | undefined {
  const [only, ...more] = isConstructor(key) ? (signatureOf(spec, key)?.parameters ?? []) : [];
  return only && more.length === 0 && (Object.hasOwn(program.fields, only.name) || only.type.endsWith("[]"))
    ? only.name
    : undefined;
}
