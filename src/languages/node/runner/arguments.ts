import { kindOf, typeInside, type ValueType } from "../../../model/value-type.ts";
import { hasTag, type Value } from "../../../model/values.ts";

/** A value from the harness that has not been given to the student's code yet, and so has no type. */
export class Data {
  readonly value: Value | unknown[];

  constructor(value: Value | unknown[]) {
    this.value = value;
  }
}

/** The enums that the program declares, by name. */
export const enums = new Map<string, Record<string, unknown>>();

/** Makes a value into what the student's code expects. `written` is the student's own annotation, if there is one. */
export function make(given: unknown, type: ValueType, written = ""): unknown {
  if (!(given instanceof Data)) return given;
  const value = given.value as Value;
  const inner = (part: unknown, at = 0): unknown =>
    make(part instanceof Data || isLive(part) ? part : new Data(part as Value), typeInside(type, at));
  if (typeof value === "number") return type.name === "BigInteger" || written === "bigint" ? BigInt(value) : value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((element) => inner(element));
  if (hasTag(value, "int"))
    return kindOf(type) === "real" || written === "number" ? Number(value.int) : BigInt(value.int);
  if (hasTag(value, "real")) return Number(value.real);
  if (hasTag(value, "set")) return new Set(value.set.map((element) => inner(element)));
  if (hasTag(value, "tuple")) return value.tuple.map(inner);
  if (hasTag(value, "enum")) return enums.get(type.name)?.[value.enum] ?? value.enum;
  if (!hasTag(value, "map")) return null;
  const entries = value.map.map((entry) => entry.map(inner) as [PropertyKey, unknown]);
  return written === "object" || type.name === "Record" ? Object.fromEntries(entries) : new Map(entries);
}

/** Makes a collection hold what a stand-in says. */
export function overwrite(argument: unknown, contents: Value, type: ValueType): void {
  const made = make(new Data(contents), type);
  if (Array.isArray(argument) && Array.isArray(made)) argument.splice(0, argument.length, ...made);
  else if ((argument instanceof Set || argument instanceof Map) && (made instanceof Set || made instanceof Map)) {
    argument.clear();
    for (const [key, value] of made.entries()) argument instanceof Set ? argument.add(key) : argument.set(key, value);
  }
}

/** An object that a step constructed, in a list of the step's. */
function isLive(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value) && value.constructor !== Object;
}
