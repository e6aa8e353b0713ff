import { caseCount, inputsAt, range } from "../model/domains.ts";
import type { Batch, BatchEnd } from "../model/protocol.ts";
import { type Expression, isPlain, plainValueOf, type Step } from "../model/steps.ts";
import type { Value } from "../model/values.ts";

/** A batch of fewer than one in this many of its set's cases is sent only their inputs. */
const SPARSE_FROM = 20;

/** Every submission is sent the same large lists and mostly answers with the same lines, so each is spelt once. */
const spelt = new WeakMap<object, string>();

function once(value: object, spell: () => string): string {
  if (!spelt.has(value)) spelt.set(value, spell());
  return spelt.get(value) ?? "";
}

/** The request for a batch. */
export function encode({ domains, steps, ...rest }: Batch): string {
  const count = caseCount(domains);
  const few = rest.cases && rest.cases.length * SPARSE_FROM < count ? rest.cases.map(({ at }) => at) : undefined;
  const json = (values: Value[], domain: number): string => {
    if (!few) return once(values, () => JSON.stringify(values));
    const stride = caseCount(domains.slice(domain + 1));
    const used = few.map((at) => Math.floor(at / stride) % values.length);
    return sparse(values.length, used, (at) => values[at] ?? null);
  };
  const derived: string[] = [];
  const derive = (expression: Expression): Expression => {
    const valueAt = (at: number): Value => plainValueOf(expression, inputsAt(domains, at));
    const list = few ? sparse(count, few, valueAt) : derivedFrom(domains, expression, () => range(count).map(valueAt));
    return { input: domains.length + derived.push(list) - 1 };
  };
  const lowered = steps.map((step): Step => ({ ...step, expression: lower(step.expression, derive) }));
  const lists = `"domains":[${domains.map(json).join()}],"derived":[${derived.join()}]`;
  return `{"run":{${lists},${JSON.stringify({ steps: lowered, ...rest }).slice(1)}}`;
}

/** A list that has only the values at some places. Reading thousands of others would cost more than running a few cases. */
function sparse(length: number, places: number[], valueAt: (at: number) => Value): string {
  let [text, next] = ["", 0];
  for (const at of [...new Set(places)].sort((a, b) => a - b)) {
    text += `${"0,".repeat(at - next)}${JSON.stringify(valueAt(at))},`;
    next = at + 1;
  }
  return `[${(text + "0,".repeat(Math.max(0, length - next))).slice(0, -1)}]`;
}

/** Works out whatever runs no student code, such as a sorted copy of an input, so that no runner has to. */
function lower(expression: Expression, derive: (plain: Expression) => Expression): Expression {
  if ("value" in expression || "input" in expression || "variable" in expression) return expression;
  if (isPlain(expression)) return derive(expression);
  const inner = (part: Expression): Expression => lower(part, derive);
  if ("call" in expression)
    return { ...expression, on: expression.on && inner(expression.on), args: expression.args.map(inner) };
  if ("each" in expression) return { ...expression, of: inner(expression.of) };
  if ("field" in expression) return { ...expression, on: inner(expression.on), args: expression.args?.map(inner) };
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
