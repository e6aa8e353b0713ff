import { expect, test } from "vitest";
import { folderOf, inProject } from "../../test/cli.ts";
import { graderFor } from "../../test/grading.ts";
import { hasJunit } from "../../test/machine.ts";
import { SUMS_SPEC, sumsSpec } from "../../test/small-specs.ts";
import { loadSpec } from "../spec/load.ts";
import { acceptedBy } from "./accepted.ts";
import { chooseLanguage } from "./choose.ts";

const namesFor = async (path) => acceptedBy(await loadSpec(path)).map(({ name }) => name);

test("a spec accepts the languages that have the tiers it needs", async () => {
  expect(await namesFor(inProject("examples/lap-times"))).toEqual(["java", "node", "python", "cpp", "c"]);
  expect(await namesFor(sumsSpec())).toEqual(["java", "node", "python"]);
  expect(await namesFor(inProject("examples/guessing-game"))).toEqual(["java", "node", "python"]);
  expect(await namesFor(inProject("examples/word-tools"))).toEqual(["cpp"]);
});

test.runIf(hasJunit())("tests in Java accept only Java", async () => {
  expect(await namesFor(inProject("examples/turnstile"))).toEqual(["java"]);
});

test("a hand-in in another language is not graded, and is told which to use", async () => {
  const spec = sumsSpec(`${SUMS_SPEC}languages: [java, python]\n`);
  const grade = await graderFor(spec);
  expect(await grade({ "Sums.ts": "" })).toMatchObject({
    status: "unreadable",
    score: 0,
    message: expect.stringMatching(/does not allow that language. Write it in Java or Python/),
  });
  const mixed = ["Sums.js", "work.py"].map((path) => ({ path, text: "" }));
  expect(chooseLanguage(mixed, await loadSpec(spec))).toMatchObject({ entry: { name: "python" }, refusal: undefined });
});

test("a spec cannot list a language that cannot meet it, or have its reference in one", async () => {
  await expect(loadSpec(sumsSpec(`${SUMS_SPEC}languages: [c]\n`))).rejects.toThrow(/cannot use C, since.*methods/);
  const inC = folderOf({ "spec.yaml": SUMS_SPEC.replace("Sums.ts", "sums.c"), "sums.c": "" });
  await expect(loadSpec(inC)).rejects.toThrow(/reference cannot be in C/);
});
