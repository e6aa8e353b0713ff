import type { Expression, MethodKey, Step, Value } from "../../model/protocol.ts";
import { parseKey } from "../../model/signature.ts";
import { plainValueOf } from "./values.ts";

const MAX_CHARS = 160;

/** As a first Java course writes it. */
export function showValue(value: Value): string {
  const shown = Array.isArray(value)
    ? `{${value.slice(0, MAX_CHARS).map(showValue).join(", ")}}`
    : JSON.stringify(value);
  return shown.length > MAX_CHARS ? `${shown.slice(0, MAX_CHARS)}...` : shown;
}

export function showStep({ save, expression }: Step, inputs: Value[], className: string): string {
  const show = (part: Expression): string => {
    if ("variable" in part) return part.variable;
    if ("field" in part) return `${show(part.on)}.${part.field}`;
    if ("each" in part) return show(part.of);
    if (!("call" in part)) return showValue(plainValueOf(part, inputs));
    const { className: owner, name } = parseKey(part.call);
    const args = name === "main" ? "" : part.args.map(show).join(", ");
    if (name === "new") return `new ${owner}(${args})`;
    return `${part.on ? `${show(part.on)}.` : owner === className ? "" : `${owner}.`}${name}(${args})`;
  };
  return save ? `${save} = ${show(expression)}` : show(expression);
}

export function showMethod(key: MethodKey): string {
  const { className, name } = parseKey(key);
  return name === "new" ? `the ${className} constructor` : name;
}

export function listed(words: string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words.join("");
}
