import { closeEnough } from "../../model/same-value.ts";
import type { OutputRules } from "../../model/spec.ts";

/** A dash after a digit or a letter joins two things, and is no sign. */
export const SIGN = String.raw`(?<![\p{L}\d-])-`;
const NUMBER = new RegExp(String.raw`(?:${SIGN})?(?:\d+(?:\.\d+)?|(?<![\p{L}\d.])\.\d+)(?:[eE][-+]?\d+)?`, "gu");
const GROUPED = /(?<![\d.,])\d{1,3}(?:,\d{3})+(?!\d|,\d)/g;
/** A real with this many digits was printed without rounding, so its last places depend on the order of the arithmetic. */
const UNROUNDED = /(?=[\d.]{11})\d*\.\d/;

export function numbersIn(text: string): string[] {
  return text.match(NUMBER) ?? [];
}

/** Writes 1,250 as 1250. */
export function ungrouped(text: string): string {
  return text.replace(GROUPED, (number) => number.replaceAll(",", ""));
}

/** By value, so that 2, 2.0 and 2.00 are one number. */
export function sameNumber(expected: string, actual: string, tolerance = 0): boolean {
  const isExact = tolerance < 1 && /^-?\d+$/.test(expected) && /^-?\d+$/.test(actual);
  return isExact ? BigInt(expected) === BigInt(actual) : closeEnough(Number(expected), Number(actual), tolerance);
}

/** The actual text, with each number that is near enough to the expected one in its place spelt as that one is. */
export function alignNumbers(expected: string, actual: string, { tolerance }: OutputRules): string {
  if (tolerance === undefined && !UNROUNDED.test(expected) && !UNROUNDED.test(actual)) return actual;
  const wanted = numbersIn(expected);
  let at = 0;
  return actual.replace(NUMBER, (number) => {
    const other = wanted[at++] ?? number;
    const mayDiffer = tolerance !== undefined || UNROUNDED.test(number) || UNROUNDED.test(other);
    return mayDiffer && sameNumber(other, number, tolerance) ? other : number;
  });
}
