import { parseKey } from "./signature.ts";
import type { MethodKey } from "./steps.ts";
import { type Call, hasTag, type Made, type Value } from "./values.ts";

/**
 * Names a call by its arguments, after those that its object was constructed from and the steps done to it since.
 * Packs store answers under these names, so the form must not change.
 */
export function callName({ method, on, args }: Call, givenCalls: MethodKey[]): string {
  const plain = (value: Value): Value => {
    if (Array.isArray(value)) return value.map(plain);
    if (!hasTag(value, "made")) return value;
    return givenCalls.includes(value.made) && value.args.length === 1 ? plain(value.args[0] ?? null) : biography(value);
  };
  const list = (values: Value[]): string => JSON.stringify(values.map(plain));
  const biography = ({ made, args: from, since = [] }: Made): string => {
    const { className } = parseKey(made);
    const steps = since.map((step) => {
      const role = hasTag(step.on, "opaque") ? ">" : `<${list([step.on ?? null])}`;
      return role + step.method + list(step.args);
    });
    return (className === parseKey(method).className ? "" : className) + list(from) + steps.join("");
  };
  return (hasTag(on, "made") ? biography(on) : on === undefined ? "" : "?") + list(args);
}
