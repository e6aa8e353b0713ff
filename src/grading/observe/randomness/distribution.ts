import { numberIn, partsOfValue, sorted, type Value } from "../../../model/values.ts";

/** The chance that one check fails a right program is below this. */
export const FALSE_ALARM = 1e-7;
const MAX_PLACES = 24;

/** Something that a random result can have or lack, and how many of each program's results have it. */
export interface Gap {
  feature: Feature;
  expected: number;
  actual: number;
}

export type Feature =
  | { kind: "is" | "holds"; value: Value; place?: number }
  | { kind: "atMost" | "atLeast"; value: number; place?: number }
  | { kind: "repeats"; place: number };

/**
 * Compares two equally long lists of results, and gives the clearest sign that they come from different
 * distributions. If they do not, then of the results that have some feature, each is as likely to be in one list as
 * in the other. Hoeffding's inequality bounds the chance of a large split, and the bound is shared among all features.
 */
export function widestGap(expected: Value[], actual: Value[], falseAlarm: number): Gap | undefined {
  const gaps = [...exactGaps(expected, actual), ...thresholdGaps(expected, actual)];
  const log = Math.log((2 * gaps.length) / falseAlarm);
  const evidence = (gap: Gap): number => (gap.expected - gap.actual) ** 2 / (2 * (gap.expected + gap.actual)) || 0;
  // "Never" is easier to act on than "less often".
  const rank = (gap: Gap): number => evidence(gap) * (gap.expected === 0 || gap.actual === 0 ? 1000 : 1);
  return gaps
    .filter((gap) => evidence(gap) > log)
    .reduce<Gap | undefined>((best, gap) => (best && rank(best) >= rank(gap) ? best : gap), undefined);
}

function exactGaps(expected: Value[], actual: Value[]): Gap[] {
  const gaps = new Map<string, Gap>();
  for (const [side, results] of [
    ["expected", expected],
    ["actual", actual],
  ] as const) {
    for (const feature of results.flatMap(featuresOf)) {
      const name = JSON.stringify(feature);
      const gap = gaps.get(name) ?? { feature, expected: 0, actual: 0 };
      gap[side]++;
      gaps.set(name, gap);
    }
  }
  return [...gaps.values()];
}

function featuresOf(result: Value): Feature[] {
  const parts = partsOf(result);
  const byPlace = parts.slice(0, MAX_PLACES).flatMap((value, place): Feature[] => {
    const repeats = place > 0 && JSON.stringify(value) === JSON.stringify(parts[place - 1]);
    return [{ kind: "is", value, place }, ...(repeats ? [{ kind: "repeats", place } as const] : [])];
  });
  const whole: Feature = { kind: "is", value: result };
  if (parts.length === 0) return [whole];
  const isDistinct = new Set(parts.map((part) => JSON.stringify(part))).size === parts.length;
  return [
    whole,
    { kind: "holds", value: sorted(parts) },
    { kind: "holds", value: parts.length },
    { kind: "holds", value: isDistinct },
    ...byPlace,
  ];
}

function partsOf(result: Value): Value[] {
  return typeof result === "string" && result.length > 1 ? [...result] : partsOfValue(result);
}

/** For numbers, at each place: how many results lie at or beyond each number that either list has. */
function thresholdGaps(expected: Value[], actual: Value[]): Gap[] {
  const width = Math.min(MAX_PLACES, partsOfValue(expected[0] ?? null).length);
  return [undefined, ...Array(width).keys()].flatMap((place) => {
    const numbersIn = (results: Value[], side: "expected" | "actual") =>
      results.flatMap((result) => {
        const value = numberIn(place === undefined ? result : partsOfValue(result)[place]);
        return value === undefined || Number.isNaN(value) ? [] : [{ value, side }];
      });
    const rising = [...numbersIn(expected, "expected"), ...numbersIn(actual, "actual")].sort(
      (a, b) => a.value - b.value,
    );
    return (["atMost", "atLeast"] as const).flatMap((kind) => {
      const counts = { expected: 0, actual: 0 };
      const ordered = kind === "atMost" ? rising : rising.toReversed();
      return ordered.flatMap(({ value, side }, at): Gap[] => {
        counts[side]++;
        return ordered[at + 1]?.value === value ? [] : [{ feature: { kind, value, place }, ...counts }];
      });
    });
  });
}
