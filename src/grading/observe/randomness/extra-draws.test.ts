import { expect, test } from "vitest";
import { checked, checkOf, edited, folderOf, lostIn } from "../../../../test/cli.ts";

const SPEC = `class: Toss
reference: Toss.js
methods: [public static String flip(), public static void play()]
random: [{ call: flip(), gives: [heads, tails] }]
rubric:
  flip: { points: 1, reaches: flip }
  play: { points: 1, call: play(), seed: 1, repeat: 10 }
`;
const RIGHT = `function flip() { return Math.random() < 0.5 ? "heads" : "tails"; }
function play() { const side = flip(); console.log("It is " + side); console.log(side === "heads" ? "Won" : "Lost"); }`;

const grade = (from, to) =>
  checked(folderOf({ "Toss.js": edited(RIGHT, from, to) }), [
    "--spec",
    folderOf({ "spec.yaml": SPEC, "Toss.js": RIGHT }),
  ]);

test("a program that shows one draw and scores another loses", async () => {
  const result = await grade('side === "heads"', 'flip() === "heads"');
  expect(lostIn(result)).toEqual(["play"]);
  expect(checkOf(result, "play").message).toContain("draws at random again");
});

test("a draw that is thrown away is no fault", async () => {
  expect((await grade("const side = flip();", "let side = flip(); side = flip();")).score).toBe(2);
});
