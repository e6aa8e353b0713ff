import { range } from "../../../model/domains.ts";
import { itemOf } from "../../../model/result.ts";
import { isProgram, keyOf, parseKey, type Signature } from "../../../model/signature.ts";
import { methodsOf, type Spec, subjectsOf, type View, viewsOf } from "../../../model/spec.ts";
import { calledIn, type Expression, type Step } from "../../../model/steps.ts";
import { typeInside } from "../../../model/value-type.ts";
import { mentionsClass } from "./arguments.ts";
import { distinct, type Form, type Planned, parameterOf, type Reader, type Slot } from "./form.ts";

const MAX_SEQUENCES = 150;
const MAX_NESTING = 2;

/**
 * Forms that are made from the signatures alone: each method by itself, and on an object after one or two other
 * calls. They reach methods and states that no case of the spec does. `known` are the forms of the spec's own cases.
 */
export function formsOfSignatures(planned: Planned, known: Form[]): Form[] {
  const { spec } = planned;
  const usable = spec.methods.filter((method) => !isProgram(method.key) && isComparedExactly(method, spec));
  const statics = usable.filter(({ modifiers }) => modifiers.includes("static"));
  const called = new Set(known.flatMap(({ set }) => (set.steps.length === 1 ? [calledIn(set.steps[0])] : [])));
  const sequences = statics
    .filter(({ key }) => !called.has(key))
    .map((method) => ({ calls: [method], looks: [] as Signature[] }));
  for (const maker of usable.filter(({ name }) => name === "new")) {
    const own = methodsOf(parseKey(maker.key).className, spec).filter(
      (method) => usable.includes(method) && method.name !== "new" && !statics.includes(method),
    );
    const looks = own.filter(({ takes, returns }) => takes.length === 0 && returns !== "void");
    const longer = (starts: Signature[][]): Signature[][] =>
      starts.flatMap((start) => own.map((next) => [...start, next]));
    const one = longer([[maker]]);
    const two = longer(one);
    const three = longer(two).filter((calls) => !calls.some((method) => looks.includes(method)));
    // What a last call has done to its object is seen through the methods that take nothing and return something.
    for (const calls of [...one, ...two, ...three])
      sequences.push({ calls, looks: looks.includes(calls.at(-1) as Signature) ? [] : looks });
  }
  return sequences
    .toSorted((a, b) => a.calls.length - b.calls.length)
    .slice(0, MAX_SEQUENCES)
    .flatMap(({ calls, looks }) => formOf(calls, looks, planned, known) ?? []);
}

/** Where a spec leaves a method some freedom, a case that demanded the reference's own answer would be unfair. */
function isComparedExactly({ key }: Signature, { checks, caseSets, dice }: Spec): boolean {
  const isFree = ({ subject, checker, contains, matches, set }: View): boolean =>
    subject === key && Boolean(checker ?? contains ?? matches ?? caseSets[set]?.distribution);
  return !checks.flatMap(viewsOf).some(isFree) && !dice?.throwers.some((thrower) => thrower.key === key);
}

/** Undefined if a method takes something that cannot be made. */
function formOf(calls: Signature[], looks: Signature[], planned: Planned, known: Form[]): Form | undefined {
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
  const steps = [...calls, ...looks].map((method, at): Step => {
    const expression = callOf(method, at > 0 ? { variable: "it" } : undefined, 0);
    return method.name === "new" ? { save: "it", expression } : { expression };
  });
  if (!canBeMade) return undefined;
  const used = spec.checks.flatMap(viewsOf).filter(({ subject }) => calls.some(({ key }) => key === subject));
  const mayThrow = used.some(({ set }) => spec.caseSets[set]?.mayThrow) || undefined;
  return {
    set: { place: "", steps, noun: "cases", generated: [], mayThrow, keepGoing: mayThrow, literal: { values: [] } },
    slots,
    readers: readersOf(calls.at(-1) as Signature, steps, spec),
    draws: false,
  };
}

/** The checks of the method look at the new case as they look at their own. Without any, it gets an item. */
function readersOf({ key, name }: Signature, steps: Step[], { checks }: Spec): Reader[] {
  const all = range(steps.length);
  const base = { set: -1, subject: key, steps: all, compared: all.filter((at) => !steps[at]?.save), anyOf: false };
  const scoring = checks.filter(({ points }) => points > 0);
  const own = scoring.filter((check) => viewsOf(check).length > 0 && subjectsOf(check).includes(key));
  const check = own.find((one) => viewsOf(one).every(({ element }) => element === undefined));
  const like = check && viewsOf(check).find(({ subject }) => subject === key);
  const view = {
    ...base,
    silent: false,
    exact: like?.exact ?? false,
    output: like?.output,
    arguments: like?.arguments,
  };
  if (check) return [{ check: check.id, view }];
  // A check of one element would compare only that element of every step.
  if (own.length > 0) return [];
  return [{ check: checks.some(({ id }) => itemOf(id) === name) ? `${name}Cases` : name, isNewItem: true, view }];
}
