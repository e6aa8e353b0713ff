import { sorted, type Value } from "./values.ts";

/** `Class.method/arity`, with `new` for a constructor. An overload with as many parameters as another ends in `#2`. */
export type MethodKey = string;

export type Expression =
  | { value: Value }
  /** The case's value from that domain. */
  | { input: number }
  | { variable: string }
  | { call: MethodKey; on?: Expression; args: Expression[] }
  /** An array of objects, each constructed from one element. */
  | { each: MethodKey; of: Expression }
  | { list: Expression[] }
  /** With `args`, the call of one of Python's special methods that the spec does not list, such as `__call__`. */
  | { field: string; on: Expression; args?: Expression[] }
  | { sorted: Expression }
  /** A list of texts, such as a command line. The harness fills it in, so a runner never meets it. */
  | { words: Template[] };

export interface Step {
  save?: string;
  expression: Expression;
}

/** Text with places for a case's values. A value that is a list and stands alone gives an entry for each element. */
export type Template = string | { input: number } | (string | { input: number })[];

/** The outermost call of a step. */
export function calledIn(step: Step | undefined): MethodKey | undefined {
  return step && "call" in step.expression ? step.expression.call : undefined;
}

function innerExpressions(expression: Expression): Expression[] {
  if ("call" in expression) return expression.on ? [expression.on, ...expression.args] : expression.args;
  if ("each" in expression) return [expression.of];
  if ("field" in expression) return [expression.on, ...(expression.args ?? [])];
  if ("sorted" in expression) return [expression.sorted];
  return "list" in expression ? expression.list : [];
}

/** An expression and all that are inside it. */
export function expressionsIn(expression: Expression): Expression[] {
  return [expression, ...innerExpressions(expression).flatMap(expressionsIn)];
}

/** Every method that these steps call, in their arguments too. */
export function callsIn(steps: Step[]): MethodKey[] {
  return steps
    .flatMap(({ expression }) => expressionsIn(expression))
    .flatMap((part) => ("call" in part ? [part.call] : []));
}

/** Whether the harness can work out its value, since it runs no student code. */
export function isPlain(expression: Expression): boolean {
  return expressionsIn(expression).every((part) => !("call" in part || "each" in part || "variable" in part));
}

/** The value of a plain expression; null for any other. */
export function plainValueOf(expression: Expression, inputs: Value[]): Value {
  if ("value" in expression) return expression.value;
  if ("input" in expression) return inputs[expression.input] ?? null;
  if (!isPlain(expression)) return null;
  if ("words" in expression) return expression.words.flatMap((word) => fillIn(word, inputs));
  if ("list" in expression) return expression.list.map((element) => plainValueOf(element, inputs));
  return "sorted" in expression ? sorted([plainValueOf(expression.sorted, inputs)].flat()) : null;
}

export function argumentsOf(expression: Expression | undefined, inputs: Value[]): Value[] {
  return expression && "call" in expression ? expression.args.map((arg) => plainValueOf(arg, inputs)) : [];
}

export function fillIn(template: Template, inputs: Value[]): string[] {
  if (typeof template === "string") return [template];
  if (Array.isArray(template)) return [template.map((piece) => fillIn(piece, inputs).join(" ")).join("")];
  return [inputs[template.input] ?? null].flat().map(asTyped);
}

/** A value as a person would type it. */
function asTyped(value: Value): string {
  if (Array.isArray(value)) return value.map(asTyped).join(" ");
  return typeof value === "object" && value ? String(Object.values(value)[0]) : String(value);
}
