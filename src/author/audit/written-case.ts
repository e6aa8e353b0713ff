import { setupOf } from "../../grading/cases/setup.ts";
import type { Pair } from "../../grading/compare/comparison.ts";
import type { Witness } from "../../grading/mutants/search.ts";
import { inputsAt } from "../../model/domains.ts";
import { showField } from "../../model/notation.ts";
import { itemOf } from "../../model/result.ts";
import { isProgram, parseKey } from "../../model/signature.ts";
import { CHECKER_INPUTS, type Spec, signatureOf } from "../../model/spec.ts";
import { argumentsOf, calledIn, type Expression, isPlain, plainValueOf, type Step } from "../../model/steps.ts";
import { ANY, kindOf, typeInside, type ValueType } from "../../model/value-type.ts";
import { hasTag, type Value } from "../../model/values.ts";
import type { WrittenCase } from "../../spec/schema.ts";
import type { MissingCase } from "./findings.ts";

export function missingCaseOf({ pair, reader: { view, ...place } }: Witness): MissingCase {
  return { ...place, case: writtenCase(pair, place.check) };
}

/** One case of a set as a spec would write it under this check, so that it is read back as the same case. */
function writtenCase({ bed: { spec }, cases: { set, planned }, view, at, expected }: Pair, check: string): WrittenCase {
  const inputs = inputsAt(set.domains, at);
  const steps = set.steps.map((step) => writeStep(step, inputs, spec));
  const firstCall = view.compared[0] ?? steps.length - 1;
  const [setup, calls] = [steps.slice(0, firstCall), steps.slice(firstCall)];
  const oneOrMore = (texts: string[]): string | string[] | undefined => (texts.length > 1 ? texts : texts[0]);
  const main = set.steps.find((step) => isProgram(calledIn(step)));
  const args = (argumentsOf(main?.expression, inputs)[0] ?? []) as string[];
  const played = planned.cases?.[at];
  const subject = parseKey(view.subject).name;
  const isSubjectPlain = set.steps.every((step) => calledIn(step) === view.subject) || subject === itemOf(check);
  const written: WrittenCase = {
    setup: oneOrMore(setup),
    ...(view.anyOf ? { anyOf: calls } : { call: oneOrMore(calls) }),
    args: args.length > 0 ? args : undefined,
    input: played?.input.length ? played.input : undefined,
    endOfInput: set.endsMidLine ? "midLine" : set.endOfInput,
    files: setupOf(set, at, inputs).files,
    writes: set.writes,
    seed: set.seed === undefined ? undefined : played?.seed,
    mayThrow: expected.values.some((value) => hasTag(value, "thrown")) || undefined,
    judges: isSubjectPlain && !view.anyOf ? undefined : subject,
    checker: view.checker && writeChecker(view.checker, inputs, spec),
    arguments: view.arguments,
    output: view.output,
    silent: view.silent || undefined,
    exact: view.exact || undefined,
    skipUntil: view.skipUntil,
  };
  return JSON.parse(JSON.stringify(written)) as WrittenCase;
}

function writeChecker({ expression }: Step, inputs: Value[], spec: Spec): string {
  const named = (part: Expression): Expression => {
    if ("call" in part) return { ...part, args: part.args.map(named) };
    const variable = "input" in part && CHECKER_INPUTS[part.input];
    return variable ? { variable } : part;
  };
  return writeStep({ expression: named(expression) }, [...CHECKER_INPUTS, ...inputs], { ...spec, className: "" });
}

/** Unlike the notation of messages, this is never cut short, and its spelling chooses the right overload. */
function writeStep({ save, expression }: Step, inputs: Value[], spec: Spec): string {
  const write = (part: Expression, type: ValueType = ANY): string => {
    if (isPlain(part)) return writeValue(plainValueOf(part, inputs), type);
    if ("variable" in part) return part.variable;
    if ("field" in part) return showField(part, (inner) => write(inner));
    if ("each" in part) return write(part.of);
    if ("list" in part) return `{${part.list.map((element) => write(element, typeInside(type))).join(", ")}}`;
    if (!("call" in part)) return "sorted" in part ? `sorted(${write(part.sorted, type)})` : "";
    const { className, name } = parseKey(part.call);
    const takes = signatureOf(spec, part.call)?.takes ?? [];
    const args = isProgram(part.call) ? "" : part.args.map((arg, at) => write(arg, takes[at])).join(", ");
    if (name === "new") return `new ${className}(${args})`;
    return `${part.on ? `${write(part.on)}.` : className === spec.className ? "" : `${className}.`}${name}(${args})`;
  };
  return save ? `${save} = ${write(expression)}` : write(expression);
}

function writeValue(value: Value, type: ValueType): string {
  const all = (values: Value[], typeAt: (at: number) => number): string =>
    values.map((part, at) => writeValue(part, typeInside(type, typeAt(at)))).join(", ");
  if (typeof value === "string" && kindOf(type) === "character" && /^[^'\\\n]$/.test(value)) return `'${value}'`;
  if (typeof value === "number" && /^-?\d+$/.test(String(value)))
    return `${value}${kindOf(type) === "real" ? ".0" : /^long$/i.test(type.name) ? "L" : ""}`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `{${all(value, () => 0)}}`;
  if (hasTag(value, "set")) return `{${all(value.set, () => 0)}}`;
  if (hasTag(value, "tuple")) return `(${all(value.tuple, (at) => at)})`;
  if (hasTag(value, "enum")) return `${type.name}.${value.enum}`;
  if (!hasTag(value, "map")) return String(Object.values(value)[0]);
  const entries = value.map.map((entry) => entry.map((part, at) => writeValue(part, typeInside(type, at))).join(": "));
  return `{${entries.join(", ")}}`;
}
