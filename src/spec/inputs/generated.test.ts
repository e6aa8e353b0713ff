import fc from "fast-check";
import { expect, test } from "vitest";
import { checked, checkOf, edited, folderOf } from "../../../test/cli.ts";
import { fit } from "../conform.ts";
import { parseType } from "../signature.ts";
import { generateValues } from "./generated.ts";

const valuesOf = (type, input = {}) => generateValues(parseType(type), input);

test.for(["int", "double", "char", "String", "int[][]", "Set<String>", "Map<String, List<Integer>>"])(
  "values of %s have that type, differ from each other, and are the same in every run",
  (type) => {
    const values = valuesOf(type);
    expect(values.length).toBeGreaterThan(10);
    expect(values.map((value) => fit(value, parseType(type)))).toEqual(values);
    expect(new Set(values.map((value) => JSON.stringify(value))).size).toBe(values.length);
    expect(valuesOf(type)).toEqual(values);
  },
);

test("the awkward values are among them: ends, empties, duplicates, negatives and long text", () => {
  expect(valuesOf("int", { from: -7, to: 500 })).toEqual(expect.arrayContaining([-7, -1, 0, 1, 500]));
  const lists = valuesOf("int[]");
  expect(lists[0]).toEqual([]);
  expect(lists.some((list) => list.length > 2 && new Set(list).size === 1)).toBe(true);
  expect(lists.some((list) => list.length > 2 && list.every((n) => n < 0))).toBe(true);
  const texts = valuesOf("String");
  expect([texts[0].length, texts.at(-1).length]).toEqual([0, 300]);
});

test("they keep to the bounds and the lengths that a spec gives", () => {
  const bounds = [fc.integer({ min: -500, max: 500 }), fc.nat(300), fc.nat(5), fc.nat(5), fc.nat(1000)];
  const holds = fc.property(...bounds, (from, span, least, more, seed) => {
    const lists = valuesOf("int[]", { from, to: from + span, length: `${least}..${least + more}`, seed });
    expect(lists.flat().filter((n) => n < from || n > from + span)).toEqual([]);
    expect(lists.filter(({ length }) => length < least || length > least + more)).toEqual([]);
  });
  fc.assert(holds, { seed: 1, numRuns: 30 });
});

test("a fault that needs a long list is shown on the shortest one", async () => {
  const right = "export function count(all: number[]): number { return all.length; }";
  const spec = folderOf({
    "Lists.ts": right,
    "spec.yaml": `class: Lists
reference: Lists.ts
methods: ["public static int count(int[] all)"]
rubric: { count: { points: 1, call: count(all), for: { all: any } } }`,
  });
  const wrong = folderOf({ "Lists.ts": edited(right, "all.length", "all.filter((n) => n < 80).length") });
  const { message } = checkOf(await checked(wrong, ["--spec", spec]), "count");
  expect(message).toMatch(/^count\(.\d+.\) returned 0, expected 1\./);
});
