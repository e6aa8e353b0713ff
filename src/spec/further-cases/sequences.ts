import { range, spread } from "../../model/domains.ts";
import { itemOf } from "../../model/result.ts";
import { isProgram, keyOf, parseKey, type Signature } from "../../model/signature.ts";
import { methodsOf, type Spec, type View, viewsOf } from "../../model/spec.ts";
import { calledIn, type Expression, type Step } from "../../model/steps.ts";
import { typeInside } from "../../model/value-type.ts";
import { mentionsClass } from "./arguments.ts";
import { distinct, type Form, type Planned, parameterOf, type Reader, type Slot } from "./form.ts";
import { isTested } from "./tested.ts";

const MAX_CALLS = 3;
const MAX_OF_A_LENGTH = 60;
const MAX_NESTING = 2;

interface Sequence {
  calls: Signature[];
  /** The methods that take nothing and return something, which show what the last call has done to its object. */
  looks: Signature[];
  /** A second object is made and used meanwhile, which must not change the first. */
  hasTwin?: boolean;
}

/**
 * Forms that are made from the signatures alone: each method by itself and, where there is state, after one or two
 * other calls. They reach methods and states that no case of the spec does. `known` are the forms of its own cases.
 */
export function formsOfSignatures(planned: Planned, known: Form[], keepsStaticState: boolean): Form[] {
  const { spec } = planned;
  const usable = spec.methods.filter((method) => !isProgram(method.key) && isComparedExactly(method, spec));
  const statics = usable.filter(({ modifiers }) => modifiers.includes("static"));
  const called = new Set(known.flatMap(({ set }) => (set.steps.length === 1 ? [calledIn(set.steps[0])] : [])));
  const sequences: Sequence[] = [
    ...statics.filter(({ key }) => !called.has(key)).map((method) => [method]),
    ...(keepsStaticState ? continuations([], statics).filter(({ length }) => length > 1) : []),
    ...spec.methods.filter((method) => isProgram(method.key) && !isTested(method, spec)).map((main) => [main]),
  ].map((calls) => ({ calls, looks: [] }));
  for (const maker of usable.filter(({ name }) => name === "new")) {
    const own = methodsOf(parseKey(maker.key).className, spec).filter(
      (method) => usable.includes(method) && method.name !== "new" && !statics.includes(method),
    );
    const getters = own.filter(({ takes, returns }) => takes.length === 0 && returns !== "void");
    const tested = getters.filter((getter) => isTested(getter, spec));
    const looks = tested.length > 0 ? tested : getters;
    for (const calls of continuations([maker], own)) {
      const isLook = (method: Signature | undefined): boolean => getters.some((getter) => getter === method);
      const sequence = { calls, looks: isLook(calls.at(-1)) ? [] : looks };
      if (calls.length <= MAX_CALLS || !calls.some(isLook)) sequences.push(sequence);
      if (calls.length === 2) sequences.push({ ...sequence, hasTwin: true });
    }
  }
  const forms = range(MAX_CALLS + 2)
    .flatMap((length) =>
      spread(
        sequences.filter(({ calls }) => calls.length === length),
        MAX_OF_A_LENGTH,
      ),
    )
    .flatMap((sequence) => formOf(sequence, planned, known) ?? []);
  // A new item changes the spec's total, so it is the last resort.
  const makesItem = ({ readers }: Form): number => Number(readers.some(({ isNewItem }) => isNewItem));
  return forms.sort((a, b) => makesItem(a) - makesItem(b));
}

/** The start, followed in every way by up to three of the methods. */
function continuations(start: Signature[], methods: Signature[], most = MAX_CALLS): Signature[][] {
  if (most === 0) return [];
  return methods.flatMap((next) => [[...start, next], ...continuations([...start, next], methods, most - 1)]);
}

/** Where a spec leaves a method some freedom, a case that demanded the reference's own answer would be unfair. */
function isComparedExactly({ key }: Signature, { checks, caseSets, dice }: Spec): boolean {
  const isFree = ({ subject, checker, contains, matches, set }: View): boolean =>
    subject === key && Boolean(checker ?? contains ?? matches ?? caseSets[set]?.distribution);
  return !checks.flatMap(viewsOf).some(isFree) && !dice?.randomMethods.some((randomMethod) => randomMethod.key === key);
}

/** Undefined if a method takes something that cannot be made. */
function formOf({ calls, looks, hasTwin }: Sequence, planned: Planned, known: Form[]): Form | undefined {
  const { spec } = planned;
  const slots: Slot[] = [];
  let canBeMade = true;
  const slotFor = ({ name, type }: Pick<Slot, "name" | "type">): Expression => {
    const same = known.flatMap((form) => form.slots).filter((slot) => slot.name === name);
    const seen = distinct(same.flatMap((slot) => slot.seen));
    canBeMade &&= seen.length > 0 || Boolean(type && !mentionsClass(type));
    return {
      input: slots.push({ kind: "argument", name, type, seen, isBounded: same.some((slot) => slot.isBounded) }) - 1,
    };
  };
  const callOf = ({ key, takes }: Signature, on: Expression | undefined, depth: number): Expression => {
    const args = takes.map((type, at): Expression => {
      if (isProgram(key)) return { value: [] };
      const parameter = parameterOf(key, at, planned);
      const maker = spec.methods.findLast(
        (other) => other.name === "new" && parseKey(other.key).className === type.name,
      );
      if (maker && depth < MAX_NESTING) return callOf(maker, undefined, depth + 1);
      const each = keyOf(typeInside(type).name, "new", 1);
      return spec.givenCalls.includes(each) ? { each, of: slotFor({ name: parameter.name }) } : slotFor(parameter);
    });
    return { call: key, on, args };
  };
  const stepOn = (variable: string, method: Signature): Step =>
    method.name === "new"
      ? { save: variable, expression: callOf(method, undefined, 0) }
      : { expression: callOf(method, method.modifiers.includes("static") ? undefined : { variable }, 0) };
  const steps = [
    ...calls.flatMap((method) => (hasTwin ? ["it", "other"] : ["it"]).map((variable) => stepOn(variable, method))),
    ...looks.map((method) => stepOn("it", method)),
  ];
  if (!canBeMade) return undefined;
  // No other item may pay for a fault in a method that has no check.
  const subject = calls.find((method) => method.name !== "new" && !isTested(method, spec)) ?? calls.at(-1);
  return {
    set: { place: "", steps, noun: "cases", generated: [], literal: { values: [] } },
    slots,
    readers: readersOf(subject as Signature, steps, spec),
    draws: false,
  };
}

/**
 * The case goes to a check of the method, or else to one that calls it, and is read as strictly as that check's own.
 * Without either, the method gets an item.
 */
function readersOf({ key, name }: Signature, steps: Step[], { checks, caseSets }: Spec): Reader[] {
  const views = checks
    .filter(({ points }) => points > 0)
    .flatMap((check) => viewsOf(check).map((view) => ({ ...view, check: check.id })));
  const own = views.filter(({ subject }) => subject === key);
  const calling = views.filter(({ set, steps: ats }) => ats.some((at) => calledIn(caseSets[set]?.steps[at]) === key));
  const like = (own.length > 0 ? own : calling).find(({ element }) => element === undefined);
  // A check of one element would compare only that element of every step.
  if (!like && own.length > 0) return [];
  const all = range(steps.length);
  const view: View = {
    set: -1,
    subject: key,
    steps: all,
    compared: all.filter((at) => !steps[at]?.save),
    anyOf: false,
    silent: false,
    exact: like?.exact ?? false,
    output: like?.output,
    arguments: like?.arguments,
  };
  if (like) return [{ check: like.check, view }];
  return [{ check: checks.some(({ id }) => itemOf(id) === name) ? `${name}Cases` : name, isNewItem: true, view }];
}
