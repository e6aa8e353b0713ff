import { Mistake } from "../../model/errors.ts";
import { seededLevel } from "../../model/levels.ts";
import type { Value } from "../../model/values.ts";
import { fromYaml } from "../conform.ts";
import type { WrittenInput } from "../schema.ts";

export const MAX_CASES = 200_000;
const MAX_LENGTH = 20;

/** The values that an input lists, the smallest first. */
export function listValues({ of, length, order, join, except = [], sample }: WrittenInput): Value[] {
  if (of === undefined)
    throw new Mistake('This gives no values. Add "of" with a list or a range, "any" with a type, or "good" answers.');
  if (typeof length === "string" || (length ?? 0) > MAX_LENGTH)
    throw new Mistake(
      `Every array can be listed only for one length, up to ${MAX_LENGTH}. For others, add "any" with a type.`,
    );
  const elements = typeof of === "string" ? parseRange(of) : of.map(fromYaml);
  if (elements.length ** (length ?? 1) > MAX_CASES * 10) {
    throw new Mistake(`${elements.length} values in ${length} places are too many to list. Use fewer of either.`);
  }
  let rows: number[][] = [[]];
  for (let place = 0; place < (length ?? 1); place++) {
    const longer: number[][] = [];
    for (const row of rows) {
      for (let at = order === "sorted" ? (row.at(-1) ?? 0) : 0; at < elements.length; at++) longer.push([...row, at]);
    }
    rows = longer;
  }
  if (order === "unsorted") rows = rows.filter((row) => row.some((at, place) => at < (row[place - 1] ?? 0)));

  const left = new Set(except.map((value) => JSON.stringify(fromYaml(value))));
  const values = rows
    .map((row) => row.map((at) => elements[at] ?? null))
    .map((row): Value => (length === undefined ? (row[0] ?? null) : join ? row.join("") : row))
    .filter((value) => left.size === 0 || !left.has(JSON.stringify(value)));
  if (values.length === 0) throw new Mistake("This gives no values. Widen it.");
  if (!sample || sample >= values.length) return values;
  // One from each stretch, so that the sample spans the whole range and is the same in every run.
  const stretch = values.length / sample;
  return Array.from(
    { length: sample },
    (_, at) => values[Math.floor(at * stretch) + (seededLevel(0, at) % Math.floor(stretch))] ?? null,
  );
}

export function parseRange(text: string): number[] {
  const [, from, to] = /^(-?\d+) ?\.\. ?(-?\d+)$/.exec(text)?.map(Number) ?? [];
  if (from === undefined || to === undefined || to < from || to - from >= MAX_CASES) {
    throw new Mistake(`"${text}" is not a range of up to ${MAX_CASES} numbers. Write it as 1..6, or give a list.`);
  }
  return Array.from({ length: to - from + 1 }, (_, at) => from + at);
}
