import { Mistake } from "../model/errors.ts";
import { methodsOf } from "../model/spec.ts";
import { isPlain } from "../model/steps.ts";
import { kindOf } from "../model/value-type.ts";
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
  const isSimple = ({ expression, type = "Object" }: Typed): boolean =>
    isPlain(expression) || ["whole", "real", "boolean"].includes(kindOf({ name: type }));
  if ([object, ...args].every(isSimple))
    throw new Mistake(
      "an operator in a step is for objects. A step does no arithmetic, and its own result is compared.",
    );
  return {
    expression: { field: `__${name}__`, on: object.expression, args: args.map(({ expression }) => expression) },
  };
}

export function hasMethod({ type = "" }: Typed, method: string, scope: Scope): boolean {
  return methodsOf(type, scope).some(({ name }) => name === method);
}
