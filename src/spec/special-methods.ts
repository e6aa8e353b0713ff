import { Mistake } from "../model/errors.ts";
import { methodsOf, type Spec } from "../model/spec.ts";
import { expressionsIn, isPlain } from "../model/steps.ts";
import { resolveCall, type Scope, type Typed } from "./scope.ts";

/** The special methods that every language has, by the names that they have in a spec. */
const SHARED: Record<string, string[]> = {
  str: ["toString", "__repr__"],
  eq: ["equals"],
  hash: ["hashCode"],
  len: ["size"],
  contains: ["contains"],
};

/** What an operator or a function such as `len` means: one of the spec's methods, or else whatever Python makes of it. */
export function callSpecial(name: string, object: Typed, args: Typed[], scope: Scope): Typed {
  const listed = (SHARED[name] ?? [`__${name}__`]).find((method) => hasMethod(object, method, scope));
  if (listed) return resolveCall(object.type ?? "", listed, args, object.expression, scope);
  const [other] = args;
  if (other && hasMethod(other, `__r${name}__`, scope)) return callSpecial(`r${name}`, other, [object], scope);
  if ([object, ...args].every(({ expression }) => isPlain(expression)))
    throw new Mistake("a step does not work out plain values. Write the result.");
  return { expression: { field: `__${name}__`, on: object.expression, args: args.map(({ expression }) => expression) } };
}

export function hasMethod({ type = "" }: Typed, method: string, scope: Scope): boolean {
  return methodsOf(type, scope).some(({ name }) => name === method);
}

/** The place of the first step that only Python can carry out. */
export function firstPythonStep({ caseSets }: Pick<Spec, "caseSets">): string | undefined {
  return caseSets.find(({ steps }) =>
    steps.some(({ expression }) => expressionsIn(expression).some((part) => "field" in part && part.args)),
  )?.place;
}
