import { expect, test } from "vitest";
import { checked, checkOf, edited, folderOf } from "../../../test/cli.ts";
import { dialogues } from "./dialogues.ts";

const asText = (input) => dialogues(input).map((answers) => answers.join(" "));

test("every short order of the bad answers comes before a good one", () => {
  const orders = asText({ good: ["ok"], bad: ["1", "2"], length: 2 }).filter((text) => /^(\d )+ok$/.test(text));
  expect(new Set(orders)).toEqual(new Set(["1 ok", "2 ok", "1 1 ok", "1 2 ok", "2 1 ok", "2 2 ok"]));
});

test("a good answer is also tried with a character dropped, changed or added, unless that is untested", () => {
  const input = { good: ["ab"], bad: ["x"] };
  expect(asText(input)).toEqual(expect.arrayContaining(["ab", "a ab", "b ab", "xb ab", "aa ab", "axb ab", "abb ab"]));
  expect(asText({ ...input, untested: "^.$" }).filter((text) => /(^| ). /.test(text))).toEqual([]);
});

test("dialogues catch a flag that is never reset and a missing check of length, and pass a right program", async () => {
  const program = `const prompt = require("prompt-sync")();
for (;;) {
  let hasDigit = false;
  const code = prompt("Code: ");
  if (/\\d/.test(code)) hasDigit = true;
  if (hasDigit && code.length === 3) break;
}
console.log("Open");`;
  const spec = folderOf({
    "Lock.js": program,
    "spec.yaml": `reference: Lock.js
rubric:
  asks: { points: 1, input: [$answers], for: { answers: { good: [a1b], bad: [abc, "1"] } } }`,
  });
  const programs = [
    edited(program, "code.length === 3", "/^...$/.test(code)"),
    edited(program, "for (;;) {\n  let hasDigit = false;", "let hasDigit = false;\nfor (;;) {"),
    edited(program, "=== 3", ">= 3"),
  ];
  const results = await Promise.all(programs.map((text) => checked(folderOf({ "Lock.js": text }), ["--spec", spec])));
  expect(results.map(({ score }) => score)).toEqual([1, 0, 0]);
  expect(checkOf(results[1], "asks").message).toContain("answers 1, abc");
});
