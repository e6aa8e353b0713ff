import { caseCount, inputsAt, range } from "../model/domains.ts";
import type { Batch, BatchEnd } from "../model/protocol.ts";
import { type Expression, isPlain, plainValueOf, type Step } from "../model/steps.ts";
import type { Value } from "../model/values.ts";

/** Every submission is sent the same large lists and mostly answers with the same lines, so each is spelt once. */
const spelt = new WeakMap<object, string>();

function once(value: object, spell: () => string): string {
  if (!spelt.has(value)) spelt.set(value, spell());
  return spelt.get(value) ?? "";
}

/** The request for a batch. */
export function encode({ domains, steps, ...rest }: Batch): string {
  const json = (values: Value[]): string => once(values, () => JSON.stringify(values));
  const derived: string[] = [];
  const lowered = steps.map((step): Step => ({ ...step, expression: lower(step.expression, domains, derived) }));
  const lists = `"domains":[${domains.map(json).join()}],"derived":[${derived.join()}]`;
  return `{"run":{${lists},${JSON.stringify({ steps: lowered, ...rest }).slice(1)}}`;
}

/** Works out whatever runs no student code, such as a sorted copy of an input, so that no runner has to. */
function lower(expression: Expression, domains: Value[][], derived: string[]): Expression {
  if ("value" in expression || "input" in expression || "variable" in expression) return expression;
  if (isPlain(expression)) {
    const values = (): Value[] =>
      range(caseCount(domains)).map((at) => plainValueOf(expression, inputsAt(domains, at)));
    return { input: domains.length + derived.push(derivedFrom(domains, expression, values)) - 1 };
  }
  const inner = (part: Expression): Expression => lower(part, domains, derived);
  if ("call" in expression)
    return { ...expression, on: expression.on && inner(expression.on), args: expression.args.map(inner) };
  if ("each" in expression) return { ...expression, of: inner(expression.of) };
  if ("field" in expression) return { ...expression, on: inner(expression.on) };
  if ("list" in expression) return { list: expression.list.map(inner) };
  return "sorted" in expression ? { sorted: inner(expression.sorted) } : expression;
}

const derivations = new WeakMap<Value[][], WeakMap<Expression, string>>();

function derivedFrom(domains: Value[][], expression: Expression, values: () => Value[]): string {
  const known = derivations.get(domains) ?? new WeakMap<Expression, string>();
  derivations.set(domains, known);
  if (!known.has(expression)) known.set(expression, JSON.stringify(values()));
  return known.get(expression) ?? "[]";
}

/** The end of a reply that holds exactly these lines. */
export function endAfter(lines: string[], reply: string): BatchEnd | undefined {
  const text = once(lines, () => `${lines.join("\n")}\n.`);
  return reply.slice(0, text.length) === text ? (JSON.parse(reply.slice(text.length)) as BatchEnd) : undefined;
}
