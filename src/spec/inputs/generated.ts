import { range } from "../../model/domains.ts";
import { Mistake } from "../../model/errors.ts";
import { fractionOf, seededLevel } from "../../model/levels.ts";
import type { Bounds } from "../../model/spec.ts";
import { kindOf, showType, typeInside, type ValueType } from "../../model/value-type.ts";
import { partsOfValue, sorted, type Value } from "../../model/values.ts";
import { fromYaml } from "../conform.ts";
import type { WrittenInput } from "../schema.ts";
import { parseRange } from "./listed.ts";

const USUAL_COUNT = 100;
const USUAL = { from: -100, to: 100, minLength: 0, maxLength: 8, maxText: 12 };
const MAX_COLUMNS = 4;
const LONG_TEXT = 300;
const TEXTS = [
  "",
  "a",
  "Z",
  "ab",
  "aa",
  "aba",
  "Abba",
  "level",
  "Hello",
  "a b",
  "two words",
  "the cat and the hat",
  "7",
  "x1, y2!",
];
const LETTERS = "aabceeiostuyzABEZ  019.,!";

export function boundsOf({ from, to, length }: WrittenInput): Bounds {
  const lowest = from ?? Math.min(USUAL.from, (to ?? 0) + USUAL.from);
  return {
    from: lowest,
    to: to ?? Math.max(USUAL.to, lowest + USUAL.to),
    minLength: lengthsOf(length)?.[0] ?? USUAL.minLength,
  };
}

/**
 * Values of a type: its boundaries and awkward cases, then seeded ones, the smallest first. They are the same in
 * every run and every release, since marks depend on them.
 */
export function generateValues(type: ValueType, input: WrittenInput, most = USUAL_COUNT): Value[] {
  const count = input.sample ?? Math.min(most, USUAL_COUNT);
  const generator = new Generator(input);
  const left = new Set((input.except ?? []).map((value) => JSON.stringify(fromYaml(value))));
  const found = new Map<string, Value>();
  const add = (made: Value): void => {
    const value = input.order === "sorted" && Array.isArray(made) ? sorted(made) : made;
    if (found.size < count && !left.has(JSON.stringify(value))) found.set(JSON.stringify(value), value);
  };
  // A few values should not all be edge cases.
  generator
    .edges(type)
    .slice(0, Math.ceil(count * 0.7))
    .forEach(add);
  for (let tries = 0; tries < 20 * count && found.size < count; tries++) add(generator.value(type, 0));
  if (found.size === 0) throw new Mistake("This gives no values. Widen it.");
  return [...found.values()].sort((a, b) => sizeOf(a) - sizeOf(b));
}

class Generator {
  private readonly input: WrittenInput;
  private readonly bounds: Bounds;
  private readonly choices: Value[] | undefined;
  private drawn = 0;

  constructor(input: WrittenInput) {
    this.input = input;
    this.bounds = boundsOf(input);
    this.choices = typeof input.of === "string" ? parseRange(input.of) : input.of?.map(fromYaml);
    if (this.bounds.from > this.bounds.to) throw new Mistake('"from" is greater than "to".');
  }

  edges(type: ValueType): Value[] {
    const { from, to } = this.bounds;
    const kind = kindOf(type);
    const isScalar = !["list", "set", "map", "tuple"].includes(kind);
    if (this.choices && isScalar) return this.choices;
    if (kind === "whole" || kind === "any")
      return [0, 1, -1, 2, from, to, 3, from + 1, to - 1, 10].filter((n) => n >= from && n <= to);
    if (kind === "real") return [0, 1, -1.5, 0.5, from, to, 2, 0.1, 2.5].filter((n) => n >= from && n <= to);
    const [least, greatest] = this.lengths(kind === "text" ? LONG_TEXT : USUAL.maxLength);
    if (kind === "text") {
      const usual = this.input.letters ? [] : TEXTS.filter(({ length }) => length >= least && length <= greatest);
      return [this.text(least), ...usual, this.text(greatest)];
    }
    if (kind !== "list") return isScalar || kind === "tuple" ? [] : [this.collection(type, least, 0)];
    const list = (length: number): Value[] =>
      this.collection(type, Math.max(least, Math.min(greatest, length)), 0) as Value[];
    const singles = this.edges(typeInside(type))
      .filter((edge) => !(isGrid(type) && partsOfValue(edge).length === 0))
      .slice(0, 6)
      .map((edge) => list(1).map(() => edge));
    const [some, twins] = [sorted(list(5)), list(3)];
    const negative = some.map((value) =>
      typeof value === "number" && !this.choices && -Math.abs(value) >= from ? -Math.abs(value) : value,
    );
    return [
      list(least),
      ...singles.slice(0, 2),
      some,
      some.toReversed(),
      twins.map(() => twins[0] ?? null),
      negative,
      list(2),
      list(greatest),
      ...singles.slice(2),
    ];
  }

  value(type: ValueType, depth: number): Value {
    const { from, to } = this.bounds;
    const kind = kindOf(type);
    if (kind === "tuple") return { tuple: type.args.map((part) => this.value(part, depth + 1)) };
    if (kind === "list" || kind === "set" || kind === "map")
      return this.collection(
        type,
        depth > 0 ? this.between(0, 3) : this.between(...this.lengths(USUAL.maxLength)),
        depth,
      );
    if (this.choices) return this.pick(this.choices);
    if (kind === "boolean") return this.between(0, 1) === 1;
    if (kind === "character") return this.text(1);
    if (kind === "text")
      return depth > 0 && !this.input.letters
        ? this.pick(TEXTS)
        : this.text(depth > 0 ? this.between(1, 4) : this.between(...this.lengths(USUAL.maxText)));
    if (kind === "real")
      return Math.min(to, Math.max(from, Math.round((from + this.fraction() * (to - from)) * 100) / 100));
    if (kind === "named" || kind === "void")
      throw new Mistake(`The grader cannot make up values of ${showType(type)}. List them under "of".`);
    // Half of the numbers are small, so that equal ones meet.
    const near = Math.min(to, Math.max(from, 0));
    return this.fraction() < 0.5
      ? this.between(Math.max(from, near - 5), Math.min(to, near + 10))
      : this.between(from, to);
  }

  private collection(type: ValueType, length: number, depth: number): Value {
    if (isGrid(type)) return this.grid(typeInside(type), length, depth);
    const elements: Value[] = [];
    const mayRepeat = kindOf(type) === "list" && this.fraction() < 0.5;
    for (let tries = 0; elements.length < length && tries < 20 * length; tries++) {
      const element =
        mayRepeat && elements.length > 0 && this.fraction() < 0.35
          ? this.pick(elements)
          : this.value(typeInside(type), depth + 1);
      if (kindOf(type) === "list" || !elements.some((other) => JSON.stringify(other) === JSON.stringify(element)))
        elements.push(element);
    }
    if (kindOf(type) === "map")
      return { map: elements.map((key) => [key, this.value(typeInside(type, 1), depth + 1)]) };
    return kindOf(type) === "set" ? { set: elements } : elements;
  }

  /** Nearly every assignment on a two-dimensional array takes its rows to be equally long, and not empty. */
  private grid(row: ValueType, height: number, depth: number): Value {
    const [least, greatest] = this.lengths(MAX_COLUMNS);
    const width = this.between(Math.max(1, least), Math.max(1, greatest));
    return range(height).map(() => this.collection(row, width, depth + 1));
  }

  private lengths(usual: number): [number, number] {
    return lengthsOf(this.input.length) ?? [USUAL.minLength, usual];
  }

  private text(length: number): string {
    const letters = [...(this.input.letters ?? LETTERS)];
    return range(length)
      .map(() => this.pick(letters))
      .join("");
  }

  private pick<T>(choices: T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  private between(from: number, to: number): number {
    return Math.ceil(from) + Math.floor(this.fraction() * (Math.floor(to) - Math.ceil(from) + 1));
  }

  private fraction(): number {
    return fractionOf(seededLevel(this.input.seed ?? 0, this.drawn++));
  }
}

function isGrid(type: ValueType): boolean {
  return type.name === "[]" && typeInside(type).name === "[]";
}

export function lengthsOf(length: WrittenInput["length"]): [number, number] | undefined {
  const all = typeof length === "string" ? parseRange(length) : [length];
  return all[0] === undefined ? undefined : [all[0], all.at(-1) ?? 0];
}

export function sizeOf(value: Value): number {
  if (typeof value === "number") return Math.log1p(Math.abs(value)) / 10 + (value < 0 ? 0.01 : 0);
  if (typeof value === "string") return value.length;
  return partsOfValue(value).reduce<number>((sum, part) => sum + 1 + sizeOf(part), 0);
}
