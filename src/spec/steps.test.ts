import fc from "fast-check";
import { expect, test } from "vitest";
import { Mistake } from "../model/errors.ts";
import { CaseInputs } from "./inputs/case-inputs.ts";
import { parseOverloads } from "./signature.ts";
import { parseStep } from "./steps.ts";

const METHODS = [
  "public Game(Die[] dice)",
  "public int score()",
  "public static int total(int[] values)",
  "public static int count(Object[] values)",
];
const newScope = () => ({
  className: "Game",
  classes: [{ name: "Game" }],
  methods: METHODS.flatMap((text) => parseOverloads(text, "Game", { classNames: ["Game"] })),
  givenClasses: ["Die"],
  givenCalls: new Set(),
  inputs: new CaseInputs([["roll", { of: "1..2", length: 2 }]]),
  variables: new Map(),
});

test("a saved object is made of given objects, and its methods and fields can be reached", () => {
  const scope = newScope();
  expect(parseStep("game = new Game(roll);", scope)).toEqual({
    save: "game",
    expression: { call: "Game.new/1", args: [{ each: "Die.new/1", of: { input: 0 } }] },
  });
  const on = { variable: "game" };
  expect(parseStep("game.score()", scope).expression).toEqual({ call: "Game.score/0", on, args: [] });
  expect(parseStep("game.dice", scope).expression).toEqual({ field: "dice", on });
  expect([...scope.givenCalls]).toEqual(["Die.new/1"]);
});

test("any literal reads back as its value", () => {
  const literal = fc.oneof(fc.integer(), fc.boolean(), fc.string({ unit: "grapheme" }), fc.string());
  const readsBack = fc.property(fc.array(literal), (values) => {
    const step = parseStep(`count({${values.map((value) => JSON.stringify(value)).join(", ")}})`, newScope());
    expect(step.expression.args).toEqual([{ value: values }]);
  });
  fc.assert(readsBack, { seed: 1 });
});

test.for([
  ["total({1, 2)", /expected a comma or \}/],
  ["total(", /ends too early/],
  ["score()", /not static/],
  ["total(rol)", /Did you mean "roll"/],
  ["total({007})", /leading zeros/],
  ["total(roll) + 1", /does no arithmetic/],
  ["new Dye(1)", /Did you mean "Die"/],
])("%s is a mistake with its fix", ([text, says]) => {
  expect(() => parseStep(text, newScope())).toThrow(says);
});

test("any jumble of tokens is a step or a Mistake, never a crash", () => {
  const token = fc.constantFrom(..."total new Game Die roll sorted constructor ( ) { } [ ] , . = 1 ' \"".split(" "));
  const neverCrashes = fc.property(fc.array(token), (tokens) => {
    try {
      parseStep(tokens.join(" "), newScope());
    } catch (error) {
      expect(error).toBeInstanceOf(Mistake);
    }
  });
  fc.assert(neverCrashes, { seed: 1, numRuns: 2000 });
});
