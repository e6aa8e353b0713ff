import { range } from "../../../model/domains.ts";
import { hasTag, sorted, type Value } from "../../../model/values.ts";
import type { Clues } from "../clues.ts";
import type { Chance } from "./chance.ts";
import { isNumber, Shapes } from "./shapes.ts";

const LONGEST_LIST = 9;

type Change = (place: string, text: string) => string;

/** Makes rows of arguments that are like the examples of one method, however deeply their collections are nested. */
export class Rows {
  private readonly shapes: Shapes;
  /** By their place in a row, the lists that the examples hold. */
  private readonly lists = new Map<string, Value[][]>();
  private readonly examples: Value[][];
  private readonly clues: Clues;
  private readonly chance: Chance;

  constructor(examples: Value[][], clues: Clues, chance: Chance) {
    this.examples = examples;
    this.clues = clues;
    this.chance = chance;
    this.shapes = new Shapes(clues, chance);
    for (const row of examples) for (const [at, value] of row.entries()) this.learn(String(at), value);
  }

  near(row: Value[]): Value[] {
    const changed = this.withOneChanged(row, (place, text) => this.shapes.near(place, text), false);
    return this.keepsRelations(changed) ? changed : row;
  }

  bold(row: Value[], daring: number): Value[] {
    return this.withOneChanged(row, (_, text) => this.shapes.bold(text, daring), true);
  }

  private withOneChanged(row: Value[], change: Change, isBold: boolean): Value[] {
    const at = this.chance.between(0, row.length - 1);
    return row.map((value, n) => (n === at ? this.changed(String(at), value, change, isBold) : value));
  }

  private learn(place: string, value: Value): void {
    if (typeof value === "number" || typeof value === "string") this.shapes.learn(place, String(value));
    if (Array.isArray(value)) this.lists.set(place, [...(this.lists.get(place) ?? []), value]);
    for (const [inner, part] of this.partsOf(place, value)) this.learn(inner, part);
  }

  /** The parts of a record each have a place of their own, and those of any other collection share one. */
  private partsOf(place: string, value: Value): [place: string, part: Value][] {
    if (hasTag(value, "map"))
      return value.map.map(([key, held]) => [
        `${place}{${typeof key === "string" && this.clues.ownWords.has(key.toLowerCase()) ? key : ""}}`,
        held,
      ]);
    const parts = Array.isArray(value) ? value : hasTag(value, "set") ? value.set : [];
    if (hasTag(value, "tuple")) return value.tuple.map((part, at) => [`${place}.${at}`, part]);
    return parts.map((part, at) => [`${place}.${isRecord(parts) ? at : ""}`, part]);
  }

  private changed(place: string, value: Value, change: Change, isBold: boolean): Value {
    if (typeof value === "boolean") return !value;
    if (typeof value === "string") return change(place, value);
    if (typeof value === "number") {
      const text = change(place, String(value));
      // A number that the code suggests must still be whole where all the examples are.
      const isWhole = this.shapes.seenAt(place).every((seen) => !seen.includes("."));
      return isNumber(text) && !(isWhole && text.includes(".")) ? Number(text) : value;
    }
    const parts = this.partsOf(place, value);
    const at = this.chance.between(0, parts.length - 1);
    const held = parts.map(([inner, part], n) => (n === at ? this.changed(inner, part, change, isBold) : part));
    if (hasTag(value, "tuple")) return { tuple: held };
    if (hasTag(value, "map")) return { map: value.map.map(([key], n) => [key, held[n] ?? null]) };
    if (hasTag(value, "set")) return { set: [...new Map(held.map((one) => [JSON.stringify(one), one])).values()] };
    if (!Array.isArray(value) || isRecord(value)) return Array.isArray(value) ? held : value;
    if (isBold && this.chance.fraction() < 0.1) return [];
    const list = this.chance.fraction() < 0.5 ? held : this.rearranged(place, value, held[at]);
    if (this.hasNewTies(place, list)) return value;
    return this.clues.needsSorted ? sorted(list) : list;
  }

  /** The list with an element moved or, where its length is free, with one dropped or with `extra` added. */
  private rearranged(place: string, list: Value[], extra: Value | undefined): Value[] {
    const { chance } = this;
    const seen = this.lists.get(place) ?? [];
    const from = chance.between(0, list.length - 1);
    const rest = list.toSpliced(from, 1);
    const withAdded = (others: Value[], added: Value | undefined): Value[] =>
      added === undefined ? others : others.toSpliced(chance.between(0, others.length), 0, added);
    const isGrid = list.some((row) => Array.isArray(row) && row.length === list.length);
    const isNamedLength = list.length > 2 && this.clues.numbers.includes(list.length);
    const isFixed =
      seen.every(({ length }) => length === list.length) && (place.includes(".") || isGrid || isNamedLength);
    return chance.pick([
      withAdded(rest, list[from]),
      ...(isFixed || rest.length === 0 ? [] : [rest]),
      ...(isFixed || list.length >= LONGEST_LIST ? [] : [withAdded(list, extra), withAdded(list, extra)]),
    ]);
  }

  /** Which of two equal elements wins is seldom in a handout, unless one of its examples has a tie. */
  private hasNewTies(place: string, list: Value[]): boolean {
    const column = (some: Value[], at: number): string[] =>
      some.map((element) => JSON.stringify(this.partsOf("", element)[at]?.[1] ?? element));
    const hasTie = (some: Value[], at: number): boolean => new Set(column(some, at)).size < some.length;
    const width = Math.max(1, ...list.map((element) => this.partsOf("", element).length));
    const seen = this.lists.get(place) ?? [];
    return range(width).some((at) => hasTie(list, at) && !seen.some((other) => hasTie(other, at)));
  }

  /** Two lists that are equally long in every example stay so, and two numbers that are always in order stay so. */
  private keepsRelations(row: Value[]): boolean {
    const relations = [
      (a?: Value, b?: Value) => Array.isArray(a) && Array.isArray(b) && a.length === b.length,
      (a?: Value, b?: Value) => this.examples.length > 1 && typeof a === "number" && typeof b === "number" && a <= b,
    ];
    const pairs = range(row.length).flatMap((a) => range(row.length).map((b) => [a, b] as const));
    return relations.every((holds) =>
      pairs.every(([a, b]) => holds(row[a], row[b]) || !this.examples.every((one) => holds(one[a], one[b]))),
    );
  }
}

/** A list such as ["Rex", 4], whose places each mean something else. */
function isRecord(list: Value[]): boolean {
  return new Set(list.filter((part) => part !== null).map((part) => typeof part)).size > 1;
}
