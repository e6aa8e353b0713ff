import { ANY, kindOf, typeInside, type ValueType } from "./value-type.ts";
import { hasTag, numberIn, type Thrown, type Value } from "./values.ts";

/** The ways in which a spec or a check lets two values differ. */
export interface Leniency {
  /** The absolute difference allowed between numbers. */
  tolerance?: number;
  /** The method's other answers are of an ordinary size, so a tiny real is a rounding error of zero. */
  amidLarger?: boolean;
  /** The actual value comes from a language without tuples, where a list or an array serves for one. */
  lacksTuples?: boolean;
  /** The declared type of what an observer of an object returns; undefined for one that is not to be compared. */
  observerType?(className: string, observer: string): ValueType | undefined;
}

/** Two right ways of computing a real number differ in the last places. */
const RELATIVE_TOLERANCE = 1e-9;
const FLOAT_TOLERANCE = 1e-6;
const AS_GOOD_AS_ZERO = 1e-12;

/** The one place where values are compared. The declared type says whether a number is exact. */
export function sameValue(expected: Value, actual: Value, type: ValueType = ANY, leniency: Leniency = {}): boolean {
  if (expected === actual) return !hasTag(expected, "opaque");
  const same = (a: Value, b: Value, at = 0): boolean => sameValue(a, b, typeInside(type, at), leniency);
  if (numberIn(expected) !== undefined) return sameNumber(expected, actual, type, leniency);
  if (Array.isArray(expected)) return Array.isArray(actual) && inOrder(expected, actual, (a, b) => same(a, b));
  if (hasTag(expected, "tuple") && leniency.lacksTuples && Array.isArray(actual))
    return inOrder(expected.tuple, actual, same);
  if (hasTag(expected, "tuple")) return hasTag(actual, "tuple") && inOrder(expected.tuple, actual.tuple, same);
  if (hasTag(expected, "set")) return hasTag(actual, "set") && inAnyOrder(expected.set, actual.set, same);
  if (hasTag(expected, "map")) {
    const sameEntry = (a: [Value, Value], b: [Value, Value]): boolean => same(a[0], b[0]) && same(a[1], b[1], 1);
    return hasTag(actual, "map") && inAnyOrder(expected.map, actual.map, sameEntry);
  }
  if (hasTag(expected, "object")) {
    return hasTag(actual, "object") && expected.object === actual.object && showTheSame(expected, actual, leniency);
  }
  if (hasTag(expected, "made"))
    return hasTag(actual, "made") && expected.made === actual.made && sameValue(expected.args, actual.args);
  if (hasTag(expected, "thrown"))
    return hasTag(actual, "thrown") && isThrownAs(expected.thrown[0] ?? "", actual, expected);
  // A language without enums uses the constant's name.
  const [wanted, got] = [expected, actual].map((value) => (hasTag(value, "enum") ? value.enum : value));
  return typeof wanted === "string" && typeof got === "string" && wanted.normalize() === got.normalize();
}

type Observed = Extract<Value, { object: string }>;

/** An observer that only one of the objects has, or that throws in the reference, is not compared. */
function showTheSame(expected: Observed, actual: Observed, leniency: Leniency): boolean {
  return Object.entries(expected.shows).every(([name, shown]) => {
    const type = leniency.observerType ? leniency.observerType(expected.object, name) : ANY;
    const other = actual.shows[name];
    return !type || other === undefined || hasTag(shown, "thrown") || sameValue(shown, other, type, leniency);
  });
}

/** Whether an exception is of the wanted type, which `model` is known to be, across languages too. */
export function isThrownAs(wanted: string, actual: Thrown, model: Thrown): boolean {
  if (actual.thrown.includes(wanted) || actual.alike?.includes(wanted)) return true;
  const isExactly = model.thrown[0] === wanted;
  if (isExactly && model.own) return false;
  const modelNames = isExactly ? (model.alike ?? []) : [];
  return (
    Boolean(actual.alike?.includes("*")) || modelNames.some((name) => name === "*" || actual.thrown.includes(name))
  );
}

export function closeEnough(
  expected: number,
  actual: number,
  { tolerance = 0, amidLarger }: Leniency = {},
  relative = RELATIVE_TOLERANCE,
): boolean {
  const size = Math.abs(expected);
  // A small real may be what is left when large ones cancel, so it also gets an absolute margin. Unless it is only a
  // rounding error, that margin is kept too small to hide a wrong answer.
  const isZero = size === 0 || (size < AS_GOOD_AS_ZERO && (amidLarger || isRoundingError(size)));
  const floor = isZero ? relative : Math.min(relative, size / 10_000);
  return Math.abs(expected - actual) <= tolerance + Math.max(relative * size, floor);
}

/**
 * What is left of 0.1 + 0.2 - 0.3 has only a few binary digits, and sin(pi) is a simple multiple of cos(pi / 2). That
 * stays so when they are divided by a small count, or their root is taken. A measure such as 3.3e-19 is neither.
 */
function isRoundingError(size: number): boolean {
  return [size, size ** 2, size / Math.cos(Math.PI / 2)].some((real) => {
    const digits = real * 2 ** (10 - Math.floor(Math.log2(real)));
    for (let count = 1; count <= 100; count++)
      if (Math.abs(digits * count - Math.round(digits * count)) < 1e-8) return true;
    return false;
  });
}

function sameNumber(expected: Value, actual: Value, type: ValueType, leniency: Leniency): boolean {
  const [a, b] = [numberIn(expected), numberIn(actual)];
  if (a === undefined || b === undefined) return false;
  if (!Number.isFinite(a) || !Number.isFinite(b)) return JSON.stringify(expected) === JSON.stringify(actual);
  const isWhole = (value: Value): boolean => hasTag(value, "int") || Number.isSafeInteger(value);
  const kind = kindOf(type);
  const isExact = kind !== "real" && isWhole(expected) && (kind === "whole" || isWhole(actual));
  // A real can hold some larger whole numbers exactly, such as 20 factorial.
  if (isExact && hasTag(expected, "int") && typeof actual === "number")
    return Number.isInteger(actual) && BigInt(actual) === BigInt(expected.int);
  if (isExact) return JSON.stringify(expected) === JSON.stringify(actual);
  return closeEnough(a, b, leniency, /^float$/i.test(type.name) ? FLOAT_TOLERANCE : RELATIVE_TOLERANCE);
}

function inOrder(expected: Value[], actual: Value[], same: (a: Value, b: Value, at: number) => boolean): boolean {
  return expected.length === actual.length && expected.every((element, at) => same(element, actual[at] ?? null, at));
}

/** Elements that are spelt alike are paired at once, so that large collections take linear time. */
function inAnyOrder<T>(expected: T[], actual: T[], same: (a: T, b: T) => boolean): boolean {
  if (expected.length !== actual.length) return false;
  const bySpelling = new Map<string, T[]>();
  for (const element of actual) {
    const spelling = JSON.stringify(element);
    bySpelling.set(spelling, [...(bySpelling.get(spelling) ?? []), element]);
  }
  const unpaired = expected.filter((element) => {
    const twins = bySpelling.get(JSON.stringify(element)) ?? [];
    const isPaired = twins.length > 0 && same(element, twins.at(-1) as T);
    if (isPaired) twins.pop();
    return !isPaired;
  });
  const left = [...bySpelling.values()].flat();
  return unpaired.every((element) => {
    const at = left.findIndex((other) => same(element, other));
    return at >= 0 && left.splice(at, 1).length > 0;
  });
}
