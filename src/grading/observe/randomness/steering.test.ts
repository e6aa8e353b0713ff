import { expect, test } from "vitest";
import { checked, folderOf } from "../../../../test/cli.ts";

const program = (formula) => `export function main() { console.log("You threw " + (${formula})); }`;
const UPSIDE_DOWN = program("6 - Math.floor(Math.random() * 6)");

function specWith(dice) {
  const spec = `class: Roll
reference: Roll.js
methods: ["public static void main(String[] args)"]
dice: ${dice}
rubric:
  game: { points: 1, seed: 1, repeat: 6 }
`;
  return ["--spec", folderOf({ "spec.yaml": spec, "Roll.js": program("Math.floor(Math.random() * 6) + 1") })];
}

test("a formula that only main holds is learnt from what main prints", async () => {
  const spec = specWith('{ faces: 6, thrownBy: [{ call: "main()", shows: You threw }] }');
  expect(await checked(folderOf({ "Roll.js": UPSIDE_DOWN }), spec)).toMatchObject({ score: 1, review: [] });
  expect(await checked(folderOf({ "Roll.js": program("4") }), spec)).toMatchObject({ score: 0 });
});

test("where the spec gives nothing to probe, a failed game is never a silent zero", async () => {
  const { review } = await checked(folderOf({ "Roll.js": UPSIDE_DOWN }), specWith("{ faces: 6 }"));
  expect(review).toEqual([expect.stringContaining("formula for its random numbers was assumed")]);
});
