import { inputsAt, spread } from "../../model/domains.ts";
import type { Plan, PlannedSet } from "../../model/plan.ts";
import { parseKey } from "../../model/signature.ts";
import { type CaseSet, CHECKER_INPUTS, type Spec, signatureOf, type View, viewsOf } from "../../model/spec.ts";
import { type Expression, expressionsIn, fillIn, isPlain, plainValueOf, type Step } from "../../model/steps.ts";
import { typeInside, type ValueType } from "../../model/value-type.ts";
import type { Value } from "../../model/values.ts";
import { boundsOf } from "../inputs/generated.ts";
import { isDemand } from "./free-wording.ts";

/** A case with a slot in place of each of its values, so that it can be run on others. Slot `n` is domain `n`. */
export interface Form {
  set: Omit<CaseSet, "domains">;
  slots: Slot[];
  /** The ways in which checks look at it. */
  readers: Reader[];
  /** The reference draws at random in it. */
  draws: boolean;
}

export interface Slot {
  /** A `script` is a list of lines: what is typed, a command line, or the text of a file. */
  kind: "argument" | "script" | "fixed";
  /** The parameter that it is passed to, as `method.parameter`. */
  name?: string;
  type?: ValueType;
  /** The values that the spec has here. */
  seen: Value[];
  /** They were generated within bounds of the author's choosing. */
  isBounded?: boolean;
}

export interface Reader {
  /** The id of the check. */
  check: string;
  /** No check with points calls the method, so the case would make an item of its own. */
  isNewItem?: boolean;
  view: View;
}

export interface Planned {
  spec: Spec;
  plan: Plan;
}

const MAX_SEEN = 400;

/** The forms of the spec's own cases. Cases that differ only in their values share one. */
export function formsOfCases(planned: Planned): Form[] {
  const forms = new Map<string, Form>();
  for (const check of planned.spec.checks.filter(({ points }) => points > 0)) {
    for (const view of viewsOf(check)) {
      const set = planned.spec.caseSets[view.set] as CaseSet;
      // A part of a sequence has no meaning by itself.
      if (set.distribution || view.steps.length < set.steps.length) continue;
      const form = formOf(view, planned);
      if (!form) continue;
      const identity = JSON.stringify([{ ...form.set, place: "", seed: 0 }, view.checker]);
      const known = forms.get(identity) ?? form;
      forms.set(identity, known);
      for (const [at, slot] of known.slots.entries())
        slot.seen = distinct([...slot.seen, ...(form.slots[at]?.seen ?? [])]);
      known.draws ||= form.draws;
      const general = generalised(view);
      if (!known.readers.some((reader) => JSON.stringify(reader.view) === JSON.stringify(general)))
        known.readers.push({ check: check.id, view: general });
    }
  }
  return [...forms.values()];
}

export function distinct<T extends Value>(values: T[]): T[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

/** Undefined where a checker is given values that the case has too, since those would not change with the case's. */
function formOf(view: View, planned: Planned): Form | undefined {
  const set = planned.spec.caseSets[view.set] as CaseSet;
  const { expected, cases, assumesFormula } = planned.plan.sets[view.set] as PlannedSet;
  const ats = spread(
    [...expected.keys()].filter((at) => expected[at]),
    MAX_SEEN,
  );
  // A checker may name the case's variables, so there they keep their numbers.
  const slots: Slot[] = view.checker ? set.domains.map((seen) => ({ kind: "fixed", seen })) : [];
  const slotOfDomain = new Map(slots.map((_, at) => [at, at]));
  const add = (slot: Omit<Slot, "seen">, valueIn: (inputs: Value[], at: number) => Value): { input: number } => ({
    input: slots.push({ ...slot, seen: distinct(ats.map((at) => valueIn(inputsAt(set.domains, at), at))) }) - 1,
  });

  const opened = (part: Expression, parameter: Pick<Slot, "name" | "type">): Expression => {
    if ("input" in part) {
      const input = slotOfDomain.get(part.input) ?? slots.length;
      const seen = spread(set.domains[part.input] ?? [], MAX_SEEN);
      slots[input] = { kind: "argument", ...parameter, seen, isBounded: hasChosenBounds(set, part.input) };
      slotOfDomain.set(part.input, input);
      return { input };
    }
    if ("sorted" in part) return { sorted: opened(part.sorted, parameter) };
    if ("words" in part) return { words: [add({ kind: "script" }, (inputs) => plainValueOf(part, inputs))] };
    if (isPlain(part)) return add({ kind: "argument", ...parameter }, (inputs) => plainValueOf(part, inputs));
    if ("each" in part) return { ...part, of: opened(part.of, { name: parameter.name }) };
    if ("field" in part) return { ...part, on: opened(part.on, {}) };
    if ("list" in part)
      return { list: part.list.map((one) => opened(one, { type: parameter.type && typeInside(parameter.type) })) };
    if (!("call" in part)) return part;
    const { name } = parseKey(part.call);
    const args = part.args.map((arg, at) =>
      name === "main" && !("words" in arg) ? arg : opened(arg, parameterOf(part.call, at, planned)),
    );
    return { ...part, on: part.on && opened(part.on, {}), args };
  };
  const steps = set.steps.map((step): Step => ({ ...step, expression: opened(step.expression, {}) }));

  const script = (linesIn: (inputs: Value[], at: number) => string[]): { input: number } =>
    add({ kind: "script" }, linesIn);
  const typed = (_: Value[], at: number): string[] => cases?.[at]?.input ?? [];
  const reads = ats.some((at) => typed([], at).length > 0);
  const files = Object.entries(set.files ?? {}).map(([name, text]) => [
    name,
    script((inputs) => fillIn(text, inputs).join("\n").split("\n")),
  ]);
  const draws = Boolean(assumesFormula ?? cases?.some(({ rolls }) => rolls.length > 0));
  const told = view.checker ? expressionsIn(view.checker.expression) : [];
  const isToldValues = told.some((part) => "value" in part || ("input" in part && part.input >= CHECKER_INPUTS.length));
  if (isToldValues && slots.length > set.domains.length) return undefined;
  const { domains, ...rest } = set;
  return {
    set: {
      ...rest,
      name: undefined,
      noun: "cases",
      steps,
      input: reads ? [script(typed)] : set.input && [],
      files: set.files && Object.fromEntries(files),
      // Only the observers of `anyOf` need the steps after a crash.
      keepGoing: view.anyOf,
      faces: undefined,
      seed: draws ? 1 : undefined,
      generated: [],
      literal: { values: [] },
    },
    slots,
    readers: [],
    draws,
  };
}

function hasChosenBounds({ generated }: CaseSet, domain: number): boolean {
  const bounds = generated?.find((one) => one.domain === domain)?.bounds;
  return bounds !== undefined && JSON.stringify(bounds) !== JSON.stringify(boundsOf({}));
}

export function parameterOf(key: string, at: number, { spec }: Planned): Pick<Slot, "name" | "type"> {
  const signature = signatureOf(spec, key);
  const { className, name } = parseKey(key);
  const parameter = signature?.parameters[at]?.name;
  return { name: parameter && `${name === "new" ? className : name}.${parameter}`, type: signature?.takes[at] };
}

/** What a view asks of the output of one case cannot be asked of another, so there the numbers in it are compared. */
function generalised(view: View): View {
  return {
    ...view,
    set: -1,
    contains: undefined,
    matches: undefined,
    message: undefined,
    comparesExitCode: undefined,
    output: isDemand(view) ? { ...view.output, compare: "numbers", prompts: "ignore" } : view.output,
  };
}
