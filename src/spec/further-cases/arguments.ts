import type { Allowed } from "../../model/allowed.ts";
import { range, spread } from "../../model/domains.ts";
import { ANY, kindOf, typeInside, type ValueType } from "../../model/value-type.ts";
import { hasTag, partsOfValue, sorted, type Value } from "../../model/values.ts";
import { fit } from "../conform.ts";
import { nearMisses } from "../inputs/dialogues.ts";
import { generateValues, sizeOf } from "../inputs/generated.ts";
import { limitOf } from "./allowed.ts";
import { Chance } from "./chance.ts";
import { distinct, type Slot } from "./form.ts";
import { Likeness, STRANGENESS, textsIn } from "./likeness.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface Candidate {
  value: Value;
  strangeness: number;
}

const MAX_CANDIDATES = 600;
const MAX_VARIED = 6;
const MAX_GAP = 200;
const REDRAWN = 100;
/** A loop up to a larger constant of the reference, such as a modulus, would only run out of time. */
const MAX_CONSTANT = 10_000_000;

/** Values to pass in a slot, those most like the spec's own first. */
export function candidateArguments(slot: Slot, vocabulary: Vocabulary, allowed?: Allowed): Candidate[] {
  if (holdsTuplesAsLists(slot.seen)) {
    const seen = slot.seen.map(partsOfValue);
    const hasLists = slot.seen.some(Array.isArray);
    return candidateArguments({ ...slot, type: undefined, seen }, vocabulary, allowed).map((one, at) =>
      hasLists && at % 2 === 0 ? one : { ...one, value: { tuple: one.value as Value[] } },
    );
  }
  const type = slot.type && kindOf(slot.type) !== "any" ? slot.type : guessedType(slot.seen);
  const likeness = new Likeness(slot.seen);
  const limit = limitOf(slot.name, type, allowed);
  const made = [...valuesFor(type, slot.seen, likeness, vocabulary), ...(limit?.values ?? [])];
  const ordered = made.map((value) => (likeness.isSorted && Array.isArray(value) ? sorted(value) : value));
  const fitting = distinct(ordered).filter((value) => fit(value, type) !== undefined && (limit?.admits(value) ?? true));
  const candidates = fitting
    .map((value) => ({ value, strangeness: limit ? STRANGENESS.within : likeness.strangenessOf(value) }))
    .filter(
      ({ value, strangeness }) =>
        limit || !slot.isBounded || (strangeness === STRANGENESS.within && usesOnly(likeness.letters, value)),
    )
    .sort((a, b) => a.strangeness - b.strangeness || sizeOf(a.value) - sizeOf(b.value));
  return spread(candidates, MAX_CANDIDATES);
}

/** Tuples of several lengths are no records, and are varied as lists are. */
function holdsTuplesAsLists(seen: Value[]): boolean {
  const isTuple = (value: Value): boolean => hasTag(value, "tuple");
  const lengths = new Set(seen.map((value) => partsOfValue(value).length));
  return lengths.size > 1 && seen.some(isTuple) && seen.every((value) => isTuple(value) || Array.isArray(value));
}

/** The numbers at which the reference may change its course, and those next to them. */
export function boundaries(numbers: number[], { numbers: constants }: Vocabulary, step: number): number[] {
  const [low = 0, high = 0] = [numbers[0], numbers.at(-1)];
  const marks = [0, low, high, ...constants.flatMap((one) => (Math.abs(one) > MAX_CONSTANT ? [] : [one, -one]))];
  const around = marks.flatMap((mark) => [0, 1, -1, step, -step].map((by) => Number((mark + by).toPrecision(12))));
  const multiples = marks.flatMap((mark) => (mark > 0 ? [2 * mark, 3 * mark] : []));
  return distinct([...around, ...multiples]).filter((number) => step < 1 || Number.isInteger(number));
}

function valuesFor(type: ValueType, seen: Value[], likeness: Likeness, vocabulary: Vocabulary): Value[] {
  const kind = kindOf(type);
  const some = spread(seen, MAX_VARIED);
  if (mentionsClass(type)) return seen;
  const generated = [...some, ...generateValues(type, {})];
  const { numbers, letters, lengths } = likeness;
  if (kind === "whole" || kind === "real") {
    const [from = 0, to = 0] = [numbers[0], numbers.at(-1)];
    const between = generateValues(type, { from, to, sample: MAX_GAP });
    return [...generated, ...between, ...boundaries(numbers, vocabulary, kind === "real" ? 0.01 : 1)];
  }
  const ownLetters = distinct([...letters, ...vocabulary.texts.filter(({ length }) => length <= 12).join("")]);
  if (kind === "character") return [...generated, ...ownLetters.flatMap(neighbours)];
  if (kind === "text") {
    const texts = [...textsIn(some), ...vocabulary.texts];
    return [
      ...generated,
      ...texts.flatMap((text) => [text, text.toUpperCase(), text.toLowerCase(), text + text]),
      ...distinct(ownLetters.flatMap(neighbours)),
      ...spread(
        textsIn(some).flatMap((text) => nearMisses(text.slice(0, 40), ownLetters)),
        150,
      ),
      ...(ownLetters.length > 0 ? generateValues(type, { letters: ownLetters.join("") }) : []),
    ];
  }
  if (kind !== "list") return generated;

  const inner = typeInside(type);
  const seenInside = distinct(seen.flatMap((value) => (Array.isArray(value) ? value : [])));
  const elements = distinct(valuesFor(inner, seenInside, new Likeness(seenInside), vocabulary));
  const length = lengths.length > 0 ? `${lengths[0]}..${lengths.at(-1)}` : undefined;
  const listsOf = (choices: Value[], ofLength?: string): Value[] =>
    choices.length > 0 && choices.every((choice) => typeof choice !== "object")
      ? generateValues(type, { of: choices, length: ofLength })
      : [];
  const marks = kindOf(inner) === "whole" || kindOf(inner) === "real" ? boundaries(numbers, vocabulary, 1) : [];
  return [
    ...generated,
    ...listsOf(seenInside, length),
    ...listsOf(seenInside),
    ...listsOf(marks),
    ...redrawn(seenInside, lengths.at(-1) ?? 0),
    ...[...marks, ...spread(elements, 40)].map((element) => [element]),
    ...spread(
      some.flatMap((list) => (Array.isArray(list) ? variations(list, spread([...marks, ...elements], 12)) : [])),
      200,
    ),
  ];
}

/** Lists of the spec's own elements, each at most once, in other orders. */
function redrawn(elements: Value[], longest: number): Value[][] {
  return range(elements.length > 1 ? REDRAWN : 0).map((seed) => {
    const chance = new Chance(seed);
    return chance.some(elements, 2 + chance.below(longest));
  });
}

/** The list in reverse, and with one element dropped, repeated, changed or added. */
function variations(list: Value[], elements: Value[]): Value[][] {
  const places = spread([...list.keys()], MAX_VARIED);
  return [
    list.toReversed(),
    ...places.map((at) => list.toSpliced(at, 1)),
    ...places.map((at) => list.toSpliced(at, 0, list[at] ?? null)),
    ...elements.flatMap((element) => [[...list, element], ...places.map((at) => list.with(at, element))]),
  ];
}

function neighbours(letter: string): string[] {
  return [0, 1, -1].map((by) => String.fromCharCode(letter.charCodeAt(0) + by)).filter((one) => /^[ -~]$/.test(one));
}

function usesOnly(letters: string[], value: Value): boolean {
  return textsIn(value).every((text) => [...text].every((letter) => letters.includes(letter)));
}

export function mentionsClass(type: ValueType): boolean {
  return kindOf(type) === "named" || type.args.some(mentionsClass);
}

/** For a slot whose parameter does not say, as where each value is passed to a constructor. */
function guessedType(values: Value[]): ValueType {
  const named = (name: string, ...args: ValueType[]): ValueType => ({ name, args });
  if (values.length === 0) return ANY;
  if (values.every(Array.isArray)) return named("[]", guessedType(values.flat()));
  if (values.every(Number.isInteger)) return named("int");
  const [kind, ...others] = new Set(values.map((value) => typeof value));
  const names: Partial<Record<string, string>> = { number: "double", string: "String", boolean: "boolean" };
  return named((others.length === 0 && names[kind ?? ""]) || "Unknown");
}
