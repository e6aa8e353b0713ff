import { closeEnough } from "../../model/same-value.ts";
import type { OutputRules } from "../../model/spec.ts";

/** A dash after a digit or a letter joins two things, and is no sign. A currency may stand between sign and number. */
export const SIGN = String.raw`(?<![\p{L}\d-])[-\u2212](?:[A-Z]{0,2}\p{Sc})?`;
const NUMBER = new RegExp(String.raw`(?:${SIGN})?(?:\d+(?:\.\d+)?|(?<![\p{L}\d.])\.\d+)(?:[eE][-+]?\d+)?`, "gu");
const GROUPED = /(?<![\d.,])\d{1,3}(?:,\d{3})+(?!\d|,\d)/g;
/** A real with this many digits was printed without rounding, so its last places depend on the order of the arithmetic. */
const UNROUNDED = /(?=[\d.]{11})\d*\.\d/;

export function numbersIn(text: string): string[] {
  return (text.match(NUMBER) ?? []).map(withPlainSign);
}

function withPlainSign(number: string): string {
  return number.replace(/^[^\d.]+/, "-");
}

/** Writes 1,250 as 1250. */
export function ungrouped(text: string): string {
  return text.replace(GROUPED, (number) => number.replaceAll(",", ""));
}

/** By value, so that 2, 2.0 and 2.00 are one number. */
export function sameNumber(expected: string, actual: string, { tolerance = 0, rounded }: OutputRules): boolean {
  if (rounded && decimalsIn(actual) > (expected.split(".")[1]?.length ?? 0)) return false;
  const isExact = tolerance < 1 && /^-?\d+$/.test(expected) && /^-?\d+$/.test(actual);
  if (isExact) return BigInt(expected) === BigInt(actual);
  // A program that means to show a tiny number rounds it, or has one that is far too small to be a rounding error.
  const amidLarger = UNROUNDED.test(expected) && /e-1[4-7]$/i.test(expected);
  return closeEnough(Number(expected), Number(actual), { tolerance, amidLarger });
}

/** Zeros at the end do not count. */
function decimalsIn(number: string): number {
  return /\.(\d*[1-9])/.exec(number)?.[1]?.length ?? 0;
}

/** The actual text, with each number that is near enough to the expected one in its place spelt as that one is. */
export function alignNumbers(expected: string, actual: string, rules: OutputRules): string {
  const { tolerance } = rules;
  if (tolerance === undefined && !UNROUNDED.test(expected) && !UNROUNDED.test(actual)) return actual;
  const wanted = expected.match(NUMBER) ?? [];
  let at = 0;
  return actual.replace(NUMBER, (number) => {
    const other = wanted[at++] ?? number;
    const mayDiffer = tolerance !== undefined || UNROUNDED.test(number) || UNROUNDED.test(other);
    return mayDiffer && sameNumber(withPlainSign(other), withPlainSign(number), rules) ? other : number;
  });
}
