import type { Value } from "../../../model/protocol.ts";
import { Case, Missing } from "./case.ts";

const MAX_DEPTH = 4;
const MAX_LENGTH = 10_000;

/** A copy that JSON can hold. An object with one field is that field's value. */
export function plain(value: unknown, depth = 0): Value {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "boolean" || value === null) return value;
  if (value === undefined) return null;
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object") {
    if (String(value).length > Case.now.load.outputBytes) throw Case.now.stop("output");
    return String(value);
  }
  if (depth === MAX_DEPTH) return "...";
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const list = value as unknown[];
    if (list.length > MAX_LENGTH) throw Case.now.stop("output");
    const copy: Value[] = [];
    for (let at = 0; at < list.length; at++) copy.push(plain(list[at], depth + 1));
    return copy;
  }
  const fields = Object.entries(value).map(([name, field]): [string, Value] => [name, plain(field, depth + 1)]);
  return fields.length === 1 ? (fields[0]?.[1] ?? null) : Object.fromEntries(fields);
}

export function json(value: unknown): string {
  return JSON.stringify(plain(value));
}

/** The student's code may change what it is given, and the next case needs it whole. */
export function copy(value: unknown): unknown {
  return Array.isArray(value) ? value.map(copy) : value;
}

/** The named field or, where the student chose another name, the first that holds an array. */
export function fieldName(object: object, name: string): string {
  const found =
    [name, `#${name}`, `_${name}`].find((key) => key in object) ??
    Object.keys(object).find((key) => Array.isArray(Reflect.get(object, key)));
  if (found === undefined) throw new Missing(name);
  return found;
}
