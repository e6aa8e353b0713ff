import { join } from "node:path";
import { expect, test } from "vitest";
import { checked, checkOf, edited, folderOf, inProject, readText, rollgrade } from "../../test/cli.ts";
import { hasJdk } from "../../test/machine.ts";
import { SUMS_SPEC, SUMS_TS, sumsSpec } from "../../test/small-specs.ts";
import { UsageError } from "../model/errors.ts";
import { loadSpec } from "./load.ts";
import { jsonSchema } from "./schema.ts";

test.for([
  ["points: 3", "points: three", 14, /"three".*must be a number/],
  ["points: 3", "points: -3", 14, /-3.*cannot be negative/],
  ["points: 3", "pionts: 3", 14, /"pionts".*Did you mean "points"/],
  ["points: 3", "hint: None.", 13, /points are missing/],
  ["call: square(n)", "call: sqare(n)", 15, /sqare.*Did you mean "square"/],
  ["call: square(n)", "call: square(n, n)", 15, /square\(n, n\).*takes 1 arguments?, not 2/],
  ["call: twice(n)", "call: twice(m)", 11, /m has no value/],
  ["{ n: numbers }", "{ n: numbres }", 12, /numbres.*Did you mean "numbers"/],
  ["1..9", "9..1", 7, /"9\.\.1".*Write it as 1\.\.6/],
  ["int square(int n)", "int square", 5, /"public static int square".*as in Java/],
  ["Sums.ts", "Sum.ts", 2, /Sum\.ts.*relative to the spec/],
  ["  square:", "  twice:", 13, /"twice" is given twice/],
  ["    points: 3", "\tpoints: 3", 14, /Indent with spaces/],
  ["points: 3", "points: 3\n    hint: See Roll #1", 15, /"See Roll".*Put quotes/],
  ["call: square(n)", "source: { forbids: loop }", 15, /"loop".*loops, for, while/],
  ["points: 3", "points:\u00a03", 14, /no-break space/],
  ["class: Sums", "```yaml\nclass: Sums", 1, /Markdown/],
  ["points: 3", "points: 3\n    rolls: [1]", 15, /Rolls need dice/],
])("%j written as %j gives line %d, the value and the fix", async ([right, wrong, line, says]) => {
  const folder = sumsSpec(edited(SUMS_SPEC, right, wrong));
  const error = await loadSpec(folder).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(`${join(folder, "spec.yaml")}:${line}: `);
  expect(error.message).toMatch(says);
});

test("a stated answer that the reference contradicts is the spec's mistake, not the student's", async () => {
  const spec = sumsSpec(`${SUMS_SPEC}examples:\n  - { call: twice(2), returns: 5 }\n`);
  const run = await rollgrade(["check", folderOf({ "Sums.ts": SUMS_TS }), "--spec", spec]);
  expect(run).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringMatching(/spec\.yaml:18: .*5.*returns 4/),
  });
});

test("a spec saved on Windows gives the same checks", async () => {
  const saved = Buffer.from(`\uFEFF${SUMS_SPEC.replaceAll("\n", "\r\n")}`, "utf16le");
  expect((await loadSpec(sumsSpec(saved))).checks).toEqual((await loadSpec(sumsSpec())).checks);
});

test("the schema for editors is the validator's", () => {
  expect(readText(inProject("specs/spec.schema.json"))).toBe(jsonSchema());
});

test.runIf(hasJdk())("an instructor's tester runs as a transcript, in place of the student's copy", async () => {
  const sums = (square) => `public class Sums {
    public static int twice(int n) { return n * 2; }
    public static int square(int n) { return ${square}; }
  }`;
  const tester = (test) => `public class Tester {
    public static void main(String[] args) { System.out.println("Test 1 " + (${test} ? "Passed" : "Failed")); }
  }`;
  const item =
    "  tester:\n    points: 1\n    asWritten: true\n    call: Tester.main()\n    transcript: Test 1 Passed\n";
  const spec = folderOf({
    "spec.yaml": `given: [Tester.java]\n${edited(SUMS_SPEC, "Sums.ts", "Sums.java")}${item}`,
    "Sums.java": sums("n * n"),
    "Tester.java": tester("Sums.square(3) == 9"),
  });
  const grade = (square) =>
    checked(folderOf({ "Sums.java": sums(square), "Tester.java": tester("true") }), ["--spec", spec]);
  expect(await grade("n * n * 1")).toMatchObject({ score: 6, notices: [expect.stringMatching(/replaced/)] });
  expect(checkOf(await grade("n + n"), "tester")).toMatchObject({
    score: 0,
    difference: { expected: expect.stringContaining("Passed"), actual: expect.stringContaining("Failed") },
  });
});
