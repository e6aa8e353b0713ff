import { kindOf, showType, typeInside, type ValueType } from "../../model/value-type.ts";
import { hasTag, type Value } from "../../model/values.ts";
import type { WrittenInput } from "../../spec/schema.ts";
import type { Clues } from "./clues.ts";

/** How far the inputs of one method go. */
export interface Extent {
  /** For a number that is an argument itself, and for one inside a collection. */
  from: number;
  elementsFrom: number;
  to: number;
  length?: number | string;
  squaresOnly?: boolean;
}

export type Enums = Map<string, string[]>;

const USUAL_LARGEST = 100;
const LARGEST_BOUND = 100_000;
const WHOLE = [3, 250, 4, 7, 2, 25, 5, 12];
const REAL = [2.5, 10.25, 1.5, 7.75, 0.5, 20.5];
const TEXT = ["red", "green", "blue", "two words", "grey"];
const SQUARES = [
  [[5]],
  [
    [1, 2],
    [3, 4],
  ],
  [
    [2, 0, 7],
    [9, 5, 1],
    [4, 3, 8],
  ],
  [
    [-4, -2],
    [-2, -7],
  ],
  [
    [1, 0],
    [0, 1],
  ],
];
const OBLONGS = [
  [[3, 1, 2]],
  [[3], [1], [2]],
  [
    [1, 8, 3],
    [6, 5, 4],
  ],
  [
    [7, 2],
    [0, 9],
    [4, 4],
  ],
];
const SORTED = [[], [4], [2, 7], [1, 3, 5], [-4, 0, 2, 9], [0, 1, 3, 4, 6, 8, 10]];

/** The widest inputs that the clues make fair. */
export function extentFor(clues: Clues, isOnObject: boolean): Extent {
  const { mindsNegatives, mindsEmpty, counts, takesRemainders } = clues;
  const numbers = clues.numbers.filter((number) => number <= LARGEST_BOUND);
  const to = Math.max(takesRemainders ? 999 : USUAL_LARGEST, ...numbers.map((number) => Math.ceil(number * 1.2)));
  // Constants in the code suggest a real quantity, such as a mark or a price, which is rarely below zero.
  const isQuantity = numbers.some((number) => number > 2);
  const below = (isUnfair: boolean): number => (isUnfair && !mindsNegatives ? 0 : -USUAL_LARGEST);
  // Unless its code has a 0, it may not start there either, as with the number of a try or a month.
  // An amount that is given to an object seldom is 0, though an index may be.
  const startsAtOne = !counts && !mindsNegatives && (isOnObject || (isQuantity && !numbers.includes(0)));
  return {
    from: startsAtOne ? 1 : below(counts || isOnObject || isQuantity),
    elementsFrom: below(takesRemainders),
    to,
    length: mindsEmpty ? undefined : "1..8",
  };
}

/** Whether values of this type can be written down without calling a constructor. */
export function isPlainType(type: ValueType, enums: Enums): boolean {
  return kindOf(type) === "named"
    ? enums.has(type.name)
    : type.args.every((inner) => kindOf(inner) !== "named" && isPlainType(inner, enums));
}

/** The values to try for one parameter. Among overloads, the input must name its type. */
export function inputFor(
  type: ValueType,
  extent: Extent,
  clues: Clues,
  enums: Enums,
  isOverloaded: boolean,
): WrittenInput {
  const [kind, element] = [kindOf(type), typeInside(type)];
  const any = isOverloaded ? showType(type) : true;
  if (kind === "named") return { of: enums.get(type.name) };
  if (kind === "boolean") return { of: [false, true] };
  const commands = clues.words.filter((word) => word.length > 1 || !/[\p{L}\d\s]/u.test(word));
  if (kind === "text" && commands.length > 1) return { of: commands };
  const letters = clues.words.filter((word) => word.length === 1).join("");
  if (kind === "character") return letters ? { any, letters: [...new Set(`${letters}abZ7 `)].join("") } : { any };
  if (kind === "text") return { any, length: extent.length === "1..8" ? "1..20" : extent.length };
  const isOfNumbers = (one: ValueType): boolean => ["whole", "real"].includes(kindOf(one));
  if (kind === "list" && kindOf(element) === "list" && isOfNumbers(typeInside(element)))
    return { of: extent.squaresOnly ? SQUARES : [...SQUARES, ...OBLONGS] };
  if (kind === "list" && isOfNumbers(element) && clues.needsSorted) return { of: SORTED.slice(extent.length ? 1 : 0) };
  const isScalar = type.args.length === 0;
  if (!isScalar && !type.args.some(isOfNumbers)) return { any, length: extent.length };
  const isSmallType = /^byte$/i.test(isScalar ? type.name : element.name);
  const to = Math.min(extent.to, isSmallType ? USUAL_LARGEST : Number.POSITIVE_INFINITY);
  const from = Math.max(isScalar ? extent.from : extent.elementsFrom, -to);
  const isUsual = from === -USUAL_LARGEST && to === USUAL_LARGEST;
  return { any, ...(isUsual ? {} : { from, to }), length: isScalar ? undefined : extent.length };
}

/** The nth everyday value of a plain type. Neighbouring ones differ. */
export function everyday(type: ValueType, nth: number, enums: Enums): Value {
  const pick = <T>(values: T[]): T => values[nth % values.length] as T;
  const some = (at: number): Value[] => [0, 1, 2].map((more) => everyday(typeInside(type, at), nth + more, enums));
  switch (kindOf(type)) {
    case "real":
      return pick(REAL);
    case "boolean":
      return pick([true, false]);
    case "character":
      return pick([..."abZ"]);
    case "text":
      return pick(TEXT);
    case "named":
      return { enum: pick(enums.get(type.name) ?? []) };
    case "list":
      return some(0);
    case "set":
      return { set: some(0) };
    case "map":
      return { map: some(0).map((key, at) => [key, some(1)[at] ?? null]) };
    case "tuple":
      return { tuple: type.args.map((part, at) => everyday(part, nth + at, enums)) };
    default:
      return pick(WHOLE);
  }
}

/** A value as it is listed under `for`. */
export function asYaml(value: Value): unknown {
  if (Array.isArray(value)) return value.map(asYaml);
  if (hasTag(value, "map")) return Object.fromEntries(value.map.map((entry) => entry.map(asYaml)));
  return typeof value === "object" && value !== null ? asYaml(Object.values(value)[0]) : value;
}

/** The narrowest type that holds all of these values, for a method whose language declares none. */
export function typeOfValues(values: Value[]): string | undefined {
  const all = (test: (value: Value) => boolean): boolean => values.length > 0 && values.every(test);
  if (all((value) => typeof value === "boolean")) return "boolean";
  if (all((value) => typeof value === "string")) return "String";
  if (all((value) => Number.isInteger(value))) return "int";
  if (all((value) => typeof value === "number")) return "double";
  const [first] = values;
  if (hasTag(first, "object") && all((value) => hasTag(value, "object") && value.object === first.object))
    return first.object;
  const element = all(Array.isArray) ? typeOfValues(values.flat()) : undefined;
  return element && `${element}[]`;
}
