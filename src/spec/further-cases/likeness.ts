import { partsOfValue, sorted, type Value } from "../../model/values.ts";
import { distinct } from "./form.ts";

/** How far a value lies from those that the spec has. The nearest makes the fairest new case. */
export const STRANGENESS = { within: 0, beyond: 1, ofAnotherKind: 2 } as const;

/** With fewer examples than this, what all of them have in common may be chance. */
export const MIN_EXAMPLES = 4;

/** Sums up the values that a spec has in one place. */
export class Likeness {
  readonly numbers: number[];
  readonly lengths: number[];
  readonly letters: string[];
  /** There are many lists, and all are in order, which the method may rely on. */
  readonly isSorted: boolean;
  /** The lists are all in order too, but are so few that this may be chance. */
  private readonly seemsSorted: boolean;
  /** The places in a list's records at which no two records of one list are alike, so that a tie may be left open. */
  private readonly keys: number[];

  constructor(seen: Value[]) {
    this.numbers = rising(seen.flatMap(numbersIn));
    this.lengths = rising(seen.flatMap(lengthOf));
    this.letters = distinct(seen.flatMap(textsIn).flatMap((text) => [...text]));
    const varied = seen.filter((value) => Array.isArray(value) && distinct(value).length > 1);
    this.seemsSorted = varied.length > 1 && varied.every(isInOrder);
    this.isSorted = this.seemsSorted && varied.length >= MIN_EXAMPLES;
    const [record] = varied.length >= MIN_EXAMPLES ? (varied[0] as Value[]) : [];
    this.keys = [...partsOfValue(record ?? null).keys()].filter((key) => !varied.some((list) => hasTie(list, key)));
  }

  strangenessOf(value: Value): number {
    if (this.keys.some((key) => hasTie(value, key))) return STRANGENESS.ofAnotherKind;
    if (this.seemsSorted && Array.isArray(value) && !isInOrder(value)) return STRANGENESS.ofAnotherKind;
    const distance = (number: number, seen: number[], least: number): number => {
      const [low = least, high = Infinity] = [seen[0], seen.at(-1)];
      if (number < least && low >= least) return STRANGENESS.ofAnotherKind;
      return number < low || number > high ? STRANGENESS.beyond : STRANGENESS.within;
    };
    return Math.max(
      STRANGENESS.within,
      ...numbersIn(value).map((number) => distance(number, this.numbers, 0)),
      ...lengthOf(value).map((length) => distance(length, this.lengths, 1)),
    );
  }
}

export function numbersIn(value: Value): number[] {
  return typeof value === "number" ? [value] : partsOfValue(value).flatMap(numbersIn);
}

export function textsIn(value: Value): string[] {
  return typeof value === "string" ? [value] : partsOfValue(value).flatMap(textsIn);
}

function lengthOf(value: Value): number[] {
  if (typeof value === "string") return [value.length];
  return typeof value === "object" && value ? [partsOfValue(value).length] : [];
}

function hasTie(list: Value, key: number): boolean {
  const column = partsOfValue(list).map((record) => partsOfValue(record)[key] ?? null);
  return distinct(column).length < column.length;
}

function isInOrder(value: Value): boolean {
  return JSON.stringify(value) === JSON.stringify(sorted(value as Value[]));
}

export function rising(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}
