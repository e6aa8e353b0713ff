import fc from "fast-check";
import { expect, test } from "vitest";
import { listValues } from "./listed.ts";

test("five dice make 7,776 rolls, 252 of them sorted, the smallest first", () => {
  const rolls = (order) => listValues({ of: "1..6", length: 5, order });
  expect(["any", "sorted", "unsorted"].map((order) => rolls(order).length)).toEqual([7776, 252, 7524]);
  expect(rolls("sorted")).toEqual(rolls("any").filter((dice) => String(dice) === String(dice.toSorted())));
  expect(rolls("sorted").slice(0, 2).map(String)).toEqual(["1,1,1,1,1", "1,1,1,1,2"]);
});

test("ranges include both ends, and joined rows can be left out", () => {
  expect(listValues({ of: "-1..1" })).toEqual([-1, 0, 1]);
  expect(listValues({ of: ["n", "y"], length: 2, join: true, except: ["nn"] })).toEqual(["ny", "yn", "yy"]);
});

test("a sample has the size asked for, rises without repeats, and spans the range", () => {
  const spans = fc.property(fc.integer({ min: 1, max: 500 }), fc.integer({ min: 1, max: 500 }), (size, sample) => {
    const values = listValues({ of: `1..${size}`, sample });
    expect(values).toEqual([...new Set(values)].toSorted((a, b) => a - b));
    expect(values).toHaveLength(Math.min(size, sample));
    expect(values[0]).toBeLessThanOrEqual(Math.ceil(size / sample));
    expect(values.at(-1)).toBeGreaterThanOrEqual(size - Math.ceil(size / sample));
  });
  fc.assert(spans, { seed: 1 });
});

test.for([
  [{ of: "1-6" }, /not a range/],
  [{ of: "1..999999999" }, /not a range of up to/],
  [{ of: "1..100", length: 20 }, /too many/],
  [{ of: [1], except: [1] }, /no values/],
])("%j is refused", ([input, says]) => {
  expect(() => listValues(input)).toThrow(says);
});
