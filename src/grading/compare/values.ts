import type { Expression, Value } from "../../model/protocol.ts";

/** Two right ways of computing a real number differ in the last places. */
const TOLERANCE = 1e-9;

export function sameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a === "number" && typeof b === "number") {
    return !(Number.isInteger(a) && Number.isInteger(b)) && Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(a));
  }
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((element, at) => sameValue(element, b[at] ?? null));
  return JSON.stringify(a) === JSON.stringify(b);
}

export function sorted(values: Value[]): Value[] {
  return values.toSorted((a, b) =>
    typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(String(b)),
  );
}

/** What is left of `values` once one of each of `taken` is removed. */
export function without(values: Value[], taken: Value[]): Value[] {
  const left = [...values];
  for (const value of taken) if (left.includes(value)) left.splice(left.indexOf(value), 1);
  return left;
}

/** The value of an expression that runs no student code; null for any other. */
export function plainValueOf(expression: Expression, inputs: Value[]): Value {
  if ("value" in expression) return expression.value;
  if ("input" in expression) return inputs[expression.input] ?? null;
  return "sorted" in expression ? sorted(plainValueOf(expression.sorted, inputs) as Value[]) : null;
}

export function argumentsOf(expression: Expression | undefined, inputs: Value[]): Value[] {
  return expression && "call" in expression ? expression.args.map((arg) => plainValueOf(arg, inputs)) : [];
}
