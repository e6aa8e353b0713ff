import type { Notation } from "../../model/notation.ts";
import { ANY, kindOf, typeInside, type ValueType } from "../../model/value-type.ts";
import { hasTag, partsOfValue, type Value } from "../../model/values.ts";

/** A value as an argument of a step, in the style of the reference's language. */
export function literal(value: Value, notation: Notation, type: ValueType = ANY): string {
  const kind = kindOf(type);
  const [open, close] = notation.listBrackets;
  const parts = partsOfValue(value).map((part, at) =>
    literal(part, notation, typeInside(type, kind === "map" ? at % 2 : kind === "tuple" ? at : 0)),
  );
  if (value === null || typeof value === "boolean") return notation.words[`${value}`];
  if (typeof value === "string")
    return kind === "character" && /^\w$/.test(value) ? `'${value}'` : JSON.stringify(value);
  // The way a number is written chooses between overloads.
  if (typeof value === "number")
    return `${value}${kind === "real" && /^-?\d+$/.test(`${value}`) ? ".0" : type.name === "long" ? "L" : ""}`;
  if (Array.isArray(value)) return `${open}${parts.join(", ")}${close}`;
  if (hasTag(value, "tuple")) return `(${parts.join(", ")})`;
  if (hasTag(value, "set")) return open === "[" ? `set([${parts.join(", ")}])` : `Set.of(${parts.join(", ")})`;
  if (hasTag(value, "enum")) return `${type.name}.${value.enum}`;
  if (!hasTag(value, "map")) return String(Object.values(value)[0]);
  const entries = value.map.map((_, at) => `${parts[2 * at]}: ${parts[2 * at + 1]}`);
  return entries.length > 0 ? `{${entries.join(", ")}}` : "Map.of()";
}

/** A call on the object `it`, by its operator or function where the language has one. */
export function callOnIt(name: string, args: string[], notation: Notation): string {
  return notation.shorthand?.(name, "it", args) ?? `it.${name}(${args.join(", ")})`;
}
