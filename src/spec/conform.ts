import { Mistake } from "../model/errors.ts";
import { showValue } from "../model/notation.ts";
import { ANY, kindOf, showType, typeInside, type ValueType } from "../model/value-type.ts";
import { hasTag, numberIn, realNumber, type Value, wholeNumber } from "../model/values.ts";

const BITS: Record<string, number> = { byte: 8, short: 16, int: 32, integer: 32, long: 64 };

/** A value as YAML gives it, before any type is known. A mapping is a map. */
export function fromYaml(written: unknown): Value {
  if (Array.isArray(written)) return written.map(fromYaml);
  if (typeof written !== "object" || written === null) return (written ?? null) as Value;
  return { map: Object.entries(written).map(([key, value]) => [key, fromYaml(value)]) };
}

/**
 * Gives a written value its declared type: a list becomes a set, and a name an enum's constant. One that does not fit
 * is a mistake, since one language would round or refuse it where another would take it.
 */
export function conform(value: Value, type: ValueType, what: string): Value {
  const fitted = fit(value, type);
  if (fitted !== undefined) return fitted;
  const fix = showType(type).startsWith("String")
    ? "Put quotes round it."
    : 'Change the value, or the type under "methods".';
  throw new Mistake(`${Array.isArray(value) ? JSON.stringify(value) : showValue(value)} does not fit ${what}. ${fix}`);
}

/** Undefined if the value is not of the type. It is the very same value if nothing in it had to change. */
export function fit(value: Value, type: ValueType): Value | undefined {
  const kind = kindOf(type);
  if (value === null) return /^[a-z]/.test(type.name) && kind !== "void" ? undefined : null;
  if (kind === "whole") return fitWhole(value, type);
  if (kind === "real")
    return /^(NaN|-?Infinity)$/.test(String(value)) || numberIn(value) !== undefined
      ? realNumber(numberIn(value) ?? Number(value))
      : undefined;
  if (kind === "boolean") return typeof value === "boolean" ? value : undefined;
  if (kind === "character")
    return /^.$/s.test(typeof value === "object" ? "" : String(value)) ? String(value) : undefined;
  if (kind === "text") return typeof value === "string" ? value : undefined;
  // A Scanner is written as the text that it reads.
  if (kind === "named") return type.name !== "Scanner" && typeof value === "string" ? { enum: value } : value;
  if (kind === "map") return fitMap(value, type);
  if (kind === "any" || kind === "void") return value;

  const elements =
    hasTag(value, "set") && kind === "set"
      ? value.set
      : hasTag(value, "tuple") && kind === "tuple"
        ? value.tuple
        : value;
  if (!Array.isArray(elements)) return type.name === "Collection" && hasTag(value, "set") ? value : undefined;
  const fitted = elements.map((element, at) => fit(element, typeInside(type, kind === "tuple" ? at : 0)));
  if (!fitted.every((element) => element !== undefined)) return undefined;
  if (kind === "tuple") return { tuple: fitted };
  if (kind === "set")
    return { set: [...new Map(fitted.map((element) => [JSON.stringify(element), element])).values()] };
  return fitted.every((element, at) => element === elements[at]) ? value : fitted;
}

function fitWhole(value: Value, { name, unbounded }: ValueType): Value | undefined {
  const bits = unbounded ? undefined : BITS[name.toLowerCase()];
  if (typeof value === "number")
    return Number.isInteger(value) && (!bits || (value >= -(2 ** (bits - 1)) && value < 2 ** (bits - 1)))
      ? value
      : undefined;
  // YAML leaves a number as text where it is too long to be held exactly.
  const digits = hasTag(value, "int")
    ? value.int
    : typeof value === "string" && /^-?\d{16,}$/.test(value)
      ? value
      : undefined;
  return digits && (!bits || BigInt.asIntN(bits, BigInt(digits)) === BigInt(digits)) ? wholeNumber(digits) : undefined;
}

function fitMap(value: Value, type: ValueType): Value | undefined {
  if (Array.isArray(value) && value.length === 0) return { map: [] };
  if (!hasTag(value, "map")) return undefined;
  const [keyType = ANY, valueType = ANY] = type.args;
  // YAML's keys are always text.
  const keyOf = (key: Value): Value | undefined =>
    fit(key, keyType) ?? (Number.isFinite(Number(key)) ? fit(Number(key), keyType) : undefined);
  const map = value.map.map(([key, held]) => [keyOf(key), fit(held, valueType)]);
  return map.flat().includes(undefined) ? undefined : { map: map as [Value, Value][] };
}
