/**
 * A value as every language reports it and is given it. It is JSON, and the commonest kinds are plain JSON, since a
 * batch holds thousands of them. A character is text of one letter; its declared type says that it is a character.
 */
export type Value = null | boolean | number | string | Value[] | Tagged;

export type Tagged =
  /** A whole number beyond what a JSON number holds exactly, in decimal digits. */
  | { int: string }
  | { real: "NaN" | "Infinity" | "-Infinity" }
  | { set: Value[] }
  | { map: [Value, Value][] }
  | { tuple: Value[] }
  | { enum: string }
  /** An object of one of the spec's classes, with what each of its public observers returned. */
  | { object: string; shows: Record<string, Value> }
  | Made
  | Thrown
  /** Something that has no form here, with the name of its type. It equals nothing, not even itself. */
  | { opaque: string };

/** An object that a case's steps constructed, described without running any of its code. */
export interface Made {
  /** The key of the constructor. */
  made: string;
  args: Value[];
  /** The steps that it has taken part in since. There, the object itself is `{ opaque: "this" }`. */
  since?: Call[];
}

export interface Thrown {
  /** The name of its class, then those of the classes that it extends. */
  thrown: string[];
  message?: string;
  /** The program declares this class itself. */
  own?: boolean;
  /** The standard exceptions of a spec that it stands for in its language; `*` is any of them. */
  alike?: string[];
}

/** One call of a method of the spec. */
export interface Call {
  method: string;
  on?: Value;
  args: Value[];
}

/** How an object is written in its own `since`. */
export const ITSELF = { opaque: "this" };

type TagOf<T> = T extends object ? keyof T : never;

export function hasTag<Tag extends TagOf<Tagged>>(
  value: Value | undefined,
  tag: Tag,
): value is Extract<Tagged, Record<Tag, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && tag in value;
}

/** The values directly inside a value. */
export function partsOfValue(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  if (hasTag(value, "set")) return value.set;
  if (hasTag(value, "tuple")) return value.tuple;
  if (hasTag(value, "map")) return value.map.flat();
  if (hasTag(value, "made")) return value.args;
  return hasTag(value, "object") ? Object.values(value.shows) : [];
}

/** The first value that passes the test, at any depth. */
export function findValue(value: Value, test: (part: Value) => boolean): Value | undefined {
  if (test(value)) return value;
  for (const part of partsOfValue(value)) {
    const found = findValue(part, test);
    if (found !== undefined) return found;
  }
  return undefined;
}

export function wholeNumber(digits: string | bigint): Value {
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : { int: BigInt(digits).toString() };
}

export function realNumber(number: number): Value {
  return Number.isFinite(number) ? number : { real: String(number) as "NaN" };
}

/** The nearest JavaScript number to a number of any kind; undefined for any other value. */
export function numberIn(value: Value | undefined): number | undefined {
  if (typeof value === "number") return value;
  if (hasTag(value, "int")) return Number(value.int);
  return hasTag(value, "real") ? Number(value.real) : undefined;
}

/** Numbers by size, and anything else by its characters' codes, as Java and Python order text. */
export function sorted(values: Value[]): Value[] {
  const textOf = (value: Value): string => (typeof value === "string" ? value : JSON.stringify(value));
  return values.toSorted((a, b) => {
    const [x, y] = [numberIn(a), numberIn(b)];
    if (x !== undefined && y !== undefined && x !== y) return x - y;
    return textOf(a) < textOf(b) ? -1 : Number(textOf(a) > textOf(b));
  });
}

/** What is left of `values` once one of each of `taken` is removed. */
export function without(values: Value[], taken: Value[]): Value[] {
  const left = [...values];
  for (const value of taken) if (left.includes(value)) left.splice(left.indexOf(value), 1);
  return left;
}
