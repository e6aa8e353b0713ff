import { asOperator, operand } from "./operators.ts";
import { type Declared, parseKey, showSignature } from "./signature.ts";
import { type Expression, isPlain, type MethodKey, plainValueOf, type Step } from "./steps.ts";
import { hasTag, type Value } from "./values.ts";

/** How names and values are written in messages to the students of one language. */
export interface Notation {
  /** The student's name for a method of the spec. */
  method(name: string): string;
  signature(declared: Declared, className: string): string;
  /** What a program may throw where a spec asks for this exception, if the language has another name for it. */
  exception?(name: string): string | undefined;
  /** What stands before the name of a class to construct it. */
  construct: string;
  /** A call on an object, where the language has a function or an operator for it. */
  shorthand?(name: string, object: string, args: string[]): string | undefined;
  words: Record<"null" | "true" | "false", string>;
  /** What a method that gives no value is said to have returned. */
  nothing: string;
  listBrackets: [string, string];
  /** What a student is told about output. */
  printing: { errorStream: string; withLineBreak: string; withoutLineBreak: string };
}

/** As a spec is written. Hints are matched against this form, whatever the language of the submission. */
export const SPEC_NOTATION: Notation = {
  method: (name) => name,
  signature: showSignature,
  construct: "new ",
  words: { null: "null", true: "true", false: "false" },
  nothing: "nothing",
  listBrackets: ["{", "}"],
  printing: { errorStream: "System.err", withLineBreak: "println", withoutLineBreak: "print" },
};

const MAX_CHARS = 160;

export function showValue(value: Value, notation: Notation = SPEC_NOTATION): string {
  const shown = spell(value, notation);
  return shown.length > MAX_CHARS ? `${shown.slice(0, MAX_CHARS)}...` : shown;
}

function spell(value: Value, notation: Notation): string {
  const all = (values: Value[]): string =>
    values
      .slice(0, MAX_CHARS)
      .map((element) => showValue(element, notation))
      .join(", ");
  if (value === null || typeof value === "boolean") return notation.words[`${value}`];
  // A whole number of this size would be tagged, so this one is a real that has lost its last digits.
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) return value.toExponential();
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return notation.listBrackets.join(all(value));
  if (hasTag(value, "set")) return value.set.length > 0 ? `the set {${all(value.set)}}` : "an empty set";
  if (hasTag(value, "tuple")) return `(${all(value.tuple)}${value.tuple.length === 1 ? "," : ""})`;
  if (hasTag(value, "map")) {
    const entries = value.map.slice(0, MAX_CHARS).map((entry) => entry.map((part) => all([part])).join(": "));
    return entries.length > 0 ? `{${entries.join(", ")}}` : "an empty map";
  }
  if (hasTag(value, "made")) return `${notation.construct}${parseKey(value.made).className}(${all(value.args)})`;
  if (hasTag(value, "object")) {
    const shown = Object.entries(value.shows).map(([name, part]) => `${notation.method(name)}() is ${all([part])}`);
    return `${withArticle(value.object)}${shown.length > 0 ? ` whose ${listed(shown)}` : ""}`;
  }
  if (hasTag(value, "thrown")) return withArticle(value.thrown[0] ?? "exception");
  return hasTag(value, "opaque") ? withArticle(value.opaque) : String(Object.values(value)[0]);
}

/** Static methods of `className` go without its name. */
export function showStep(step: Step, inputs: Value[], className: string, notation: Notation = SPEC_NOTATION): string {
  const show = (part: Expression): string => {
    if (isPlain(part)) return showValue(plainValueOf(part, inputs), notation);
    if ("variable" in part) return part.variable;
    if ("field" in part) return showField(part, show);
    if ("each" in part) return show(part.of);
    if ("list" in part) return notation.listBrackets.join(part.list.map(show).join(", "));
    if (!("call" in part)) return "sorted" in part ? `sorted(${show(part.sorted)})` : "";
    const { className: owner, name } = parseKey(part.call);
    const args = name === "main" ? "" : part.args.map(show).join(", ");
    if (name === "new") return `${notation.construct}${owner}(${args})`;
    const shorthand = part.on && notation.shorthand?.(name, show(part.on), part.args.map(show));
    if (shorthand) return shorthand;
    return `${part.on ? `${operand(show(part.on))}.` : owner === className ? "" : `${owner}.`}${notation.method(name)}(${args})`;
  };
  return step.save ? `${step.save} = ${show(step.expression)}` : show(step.expression);
}

export function showField(
  { field, on, args }: Extract<Expression, { field: string }>,
  show: (part: Expression) => string,
): string {
  return (args && asOperator(field, show(on), args.map(show))) ?? `${operand(show(on))}.${field}`;
}

export function showMethod(key: MethodKey, notation: Notation = SPEC_NOTATION): string {
  const { className, name } = parseKey(key);
  return name === "new" ? `the ${className} constructor` : notation.method(name);
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

export function listed(words: string[], conjunction = "and"): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}` : words.join("");
}
