import { expect, test } from "vitest";
import { candidateArguments } from "./arguments.ts";
import { STRANGENESS } from "./likeness.ts";
import { candidateScripts } from "./scripts.ts";

const VOCABULARY = { numbers: [], texts: [], words: [] };
const alike = (candidates) =>
  candidates.filter(({ strangeness }) => strangeness < STRANGENESS.ofAnotherKind).map(({ value }) => value);

test("a first number that counts the others still does in each new script", () => {
  const scripts = candidateScripts(
    {
      kind: "script",
      seen: [
        ["2", "1.5 4"],
        ["3", "2 2.5 -1"],
      ],
    },
    VOCABULARY,
  );
  const numbers = alike(scripts).map((script) => script.join(" ").split(" ").map(Number));
  expect(numbers.length).toBeGreaterThan(50);
  expect(numbers.filter(([count, ...rest]) => count !== rest.length)).toEqual([]);
});

test("tuples of several lengths are varied as lists are, and stay in order if the spec's are", () => {
  const seen = [{ tuple: [1, 4, 9] }, { tuple: [2, 3] }];
  const tuples = alike(candidateArguments({ kind: "argument", seen }, VOCABULARY)).map(({ tuple }) => tuple);
  expect(tuples).toContainEqual([1, 4, 9, 9]);
  expect(tuples.filter((tuple) => tuple.some((number, at) => number < tuple[at - 1]))).toEqual([]);
});
