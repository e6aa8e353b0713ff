import { partsOfValue, sorted, type Value } from "../../../model/values.ts";
import { distinct } from "./form.ts";

/** How far a value lies from those that the spec has. The nearest makes the fairest new case. */
export const STRANGENESS = { within: 0, beyond: 1, ofAnotherKind: 2 } as const;

/** Sums up the values that a spec has in one place. */
export class Likeness {
  readonly numbers: number[];
  readonly lengths: number[];
  readonly letters: string[];
  /** There are many lists, and all are in order, which the method may rely on. */
  readonly isSorted: boolean;

  constructor(seen: Value[]) {
    this.numbers = rising(seen.flatMap(numbersIn));
    this.lengths = rising(seen.flatMap(lengthOf));
    this.letters = distinct(seen.flatMap(textsIn).flatMap((text) => [...text]));
    const varied = seen.filter((value) => Array.isArray(value) && distinct(value).length > 1);
    this.isSorted = varied.length >= MIN_SORTED_LISTS && varied.every(isInOrder);
  }

  strangenessOf(value: Value): number {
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

const MIN_SORTED_LISTS = 4;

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

function isInOrder(value: Value): boolean {
  return JSON.stringify(value) === JSON.stringify(sorted(value as Value[]));
}

function rising(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}
