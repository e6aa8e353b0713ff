import { join } from "node:path";
import { expect, test } from "vitest";
import { checked, edited, folderOf, inProject, lostIn, readText, succeed } from "../../test/cli.ts";
import { zipOf } from "../../test/lms-samples.ts";
import { SUMS_SPEC, SUMS_TS } from "../../test/small-specs.ts";
import { loadSpec } from "./load.ts";

const NEXT_TERM = `extends: yahtzee-game
name: next-term
rubric:
  chance: { points: 10 }
  flow: { points: 14 }
  shortMethods:
output:
  reword: { "Roll again? ": "Another throw? " }
handIn:
  zip: lab5.zip
  holds: [lab5/YahtzeeGame.js]
`;

test("a few lines change a weight, a prompt and the zip's name, and remove an item", async () => {
  const spec = folderOf({ "spec.yaml": NEXT_TERM });
  const lastTerm = readText(inProject("fixtures/yahtzee-game/bases/callbacks/YahtzeeGame.js"));
  const handIn = async (name, source) => {
    const folder = folderOf({ [name]: await zipOf({ "lab5/YahtzeeGame.js": source }) });
    return checked(join(folder, name), ["--spec", spec]);
  };
  const right = await handIn("lab5.zip", edited(lastTerm, "Roll again? ", "Another throw? "));
  expect(right).toMatchObject({ assignment: { name: "next-term" }, score: 71, maxScore: 71, deductions: [] });
  const flow = right.checks.filter(({ id }) => id.startsWith("flow/"));
  expect(flow.map(({ maxScore }) => maxScore)).toEqual([2, 2, 6, 4]);

  const stale = await handIn("program12.zip", lastTerm);
  expect(lostIn(stale)).toEqual(flow.map(({ id }) => id));
  expect(stale.deductions).toMatchObject([{ id: "packaging", message: expect.stringContaining("lab5.zip") }]);
  expect((await succeed(["play", "--spec", spec], { input: "n\n" })).stdout).toContain("Another throw? n\n");
});

test("paths and mistakes belong to the file that holds them", async () => {
  const load = (base) => {
    const files = { "base/spec.yaml": base, "base/Sums.ts": SUMS_TS, "next/spec.yaml": "extends: ../base\n" };
    return loadSpec(join(folderOf(files), "next"));
  };
  expect(await load(SUMS_SPEC)).toMatchObject({ name: "next", answeredBy: { reference: [{ text: SUMS_TS }] } });
  await expect(load(edited(SUMS_SPEC, "points: 3", "points: x"))).rejects.toThrow(/base.spec\.yaml:14: /);
});

test.for([
  ["a cycle", { "spec.yaml": "extends: b.yaml", "b.yaml": "\nextends: spec.yaml" }, /b\.yaml:2: .*leads back/],
  ["a misspelt parent", { "spec.yaml": "extends: yahtze-game" }, /spec\.yaml:1: .*Did you mean "yahtzee-game"/],
  ["a misspelt item", { "spec.yaml": "extends: yahtzee-game\nrubric:\n  chanse: { points: 1 }" }, /:3: .*chanse/],
])("%s is refused at its line", async ([, files, says]) => {
  await expect(loadSpec(folderOf(files))).rejects.toThrow(says);
});
