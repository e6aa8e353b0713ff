import { sameValue } from "../../model/same-value.ts";
import { hasTag, numberIn, sorted, type Value } from "../../model/values.ts";

/**
 * Compares a value with one that a pack of the first release recorded as loose JSON. Undefined where that form has
 * lost what it would take to tell, as with maps and most objects.
 */
export function sameAsUntyped(recorded: Value, actual: Value): boolean | undefined {
  if (hasTag(actual, "object"))
    return Object.values(actual.shows).some((shown) => sameAsUntyped(recorded, shown)) || undefined;
  if (hasTag(actual, "map") || hasTag(actual, "opaque")) return undefined;
  if (hasTag(actual, "set"))
    return Array.isArray(recorded) ? sameAsUntyped(sorted(recorded), sorted(actual.set)) : undefined;
  if (hasTag(actual, "real")) return recorded === actual.real || recorded === null;
  if (hasTag(actual, "int")) return Number(recorded) === numberIn(actual);
  if (!Array.isArray(recorded)) return sameValue(recorded, actual);
  const elements = hasTag(actual, "tuple") ? actual.tuple : actual;
  if (!Array.isArray(elements) || elements.length !== recorded.length) return false;
  const verdicts = recorded.map((element, at) => sameAsUntyped(element, elements[at] ?? null));
  return verdicts.includes(false) ? false : verdicts.every(Boolean) || undefined;
}
