import { expect, test } from "vitest";
import { range } from "../../../model/domains.ts";
import { Chance } from "./chance.ts";
import { Rows } from "./rows.ts";
import { Shapes } from "./shapes.ts";

const CLUES = { numbers: [60], words: [], choices: [], ownWords: new Set() };

/** Many texts that are made from these by several changes in a row. */
function variedFrom(texts, clues = {}) {
  const shapes = new Shapes({ ...CLUES, ...clues }, new Chance());
  for (const text of texts) shapes.learn("here", text);
  return range(300).map((at) => range(3).reduce((text) => shapes.near("here", text), texts[at % texts.length]));
}

test.for([
  ["a date", ["24.12.2020", "3.1.1999"], /^([1-9]|1\d|2[0-4])\.([1-9]|1[0-2])\.(1[789]|20)\d\d$/],
  ["a fraction", ["3/4", "7/12"], /^[1-7]\/([1-9]|1[0-2])$/],
  ["a time", ["3:05 PM", "11:59 AM"], /^([1-9]|1[01]):[0-5]\d [AP]M$/, { ownWords: new Set(["pm"]) }],
  ["a row of numbers", ["4 8 15", "16 23 42 7"], /^\d+( \d+)*$/],
  ["a price", ["$4.50", "$12.25"], /^\$\d+\.\d\d$/],
  ["a code", ["0012345678"], /^0\d{9}$/],
  ["a row of signs", ["#..#.", ".##.."], /^[#.]{5}$/],
  ["a strand", ["GATTACA", "CCGT"], /^[ACGT]+$/],
])("%s is varied, and keeps its shape", ([, texts, shape, clues]) => {
  const varied = variedFrom(texts, clues);
  expect(varied.filter((text) => !shape.test(text))).toEqual([]);
  expect(new Set(varied).size).toBeGreaterThan(20);
});

test("a menu gets only the choices that were seen, and the number that ends the input widens no range", () => {
  expect(new Set(variedFrom(["1", "4"], { choices: [1, 2, 4] }))).toEqual(new Set(["1", "4"]));
  expect(variedFrom(["30", "55", "-1"], { choices: [-1] })).not.toContain("0");
});

test("varied rows keep a grid square, two lists equally long, and a list without ties", () => {
  const example = [range(3).map((row) => range(3).map((at) => 3 * row + at)), [5, 9, 2, 7], [1, 1, 2, 3]];
  const rows = new Rows([example], CLUES, new Chance());
  const varied = range(300).map(() => range(3).reduce((row) => rows.near(row), example));
  expect(new Set(varied.map(String)).size).toBeGreaterThan(100);
  for (const [grid, marks, weights] of varied) {
    expect(grid.map(({ length }) => length)).toEqual([3, 3, 3]);
    expect([weights.length, new Set(marks).size]).toEqual([marks.length, marks.length]);
  }
});

test("a bold change first stays near the number that it replaces", () => {
  const shapes = new Shapes({ ...CLUES, numbers: [17, 100] }, new Chance());
  const largest = (daring) => Math.max(...range(100).map(() => Number(shapes.bold("15", daring))));
  expect([largest(0), largest(1)]).toEqual([20, 101]);
});

test("a bold change to a row of numbers stays near the reference's own numbers", () => {
  const shapes = new Shapes({ ...CLUES, numbers: [10, 14, 17] }, new Chance());
  const numbers = range(300).flatMap(() => shapes.bold("15 87", 1).split(" ").map(Number));
  expect([numbers.length, Math.max(...numbers) < 200, numbers.includes(18)]).toEqual([600, true, true]);
});
