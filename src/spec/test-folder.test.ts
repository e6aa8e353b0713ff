import { describe, expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../test/cli.ts";
import { graderFor } from "../../test/grading.ts";
import { hasJdk } from "../../test/machine.ts";
import { loadSpec } from "./load.ts";

const TOTAL = `import java.util.Scanner;
public class Total {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    System.out.print("Numbers: ");
    int total = 0;
    while (in.hasNextInt()) total += in.nextInt();
    System.out.println("Total " + total);
  }
}`;

const IN_JAVASCRIPT = `const numbers = require("fs").readFileSync(0, "utf8").split(/\\s+/).map(Number);
console.log("Numbers: Total " + numbers.reduce((a, b) => a + b));`;

/** As people save them: with a byte order mark, Windows line ends, capitals, and no last line break. */
const PAIRS = {
  "tests/1.in": "1 2\n3\n",
  "tests/1.out": "Numbers: Total 6\n",
  "tests/2.IN": "\uFEFF-4\r\n1",
  "tests/2.OUT": "\uFEFFNumbers: Total -3\r\n",
  "tests/10.in": "",
  "tests/10.out": "Numbers: Total 0",
};

const specOf = (head, files = {}) =>
  folderOf({
    ...PAIRS,
    ...files,
    "Total.java": TOTAL,
    "spec.yaml": `${head}\nrubric:\n  io: { points: 6, tests: tests }`,
  });
const totalWith = (from, to) => ({ "Total.java": edited(TOTAL, from, to) });

describe.runIf(hasJdk()).for([
  ["with a reference", "reference: Total.java"],
  ["without a reference", ""],
])("a folder of tests, %s,", ([, head]) => {
  test("gives a part for each pair, whatever the program's name and language", async () => {
    const grade = await graderFor(specOf(head));
    const right = await grade({ "Main.java": edited(TOTAL, "class Total", "class Main") });
    expect([right.score, right.checks.map(({ id }) => id)]).toEqual([6, ["io/1", "io/2", "io/10"]]);
    expect((await grade({ "sum.js": IN_JAVASCRIPT })).score).toBe(6);
    const wrong = await grade(totalWith("in.nextInt()", "Math.abs(in.nextInt())"));
    expect([lostIn(wrong), checkOf(wrong, "io/2").message]).toEqual([
      ["io/2"],
      expect.stringMatching(/Total 5.*Total -3/),
    ]);
  });

  test("is read by the spec's rules, so it need hold neither the prompts nor the layout", async () => {
    const bare = { "tests/1.out": "total\n6", "tests/2.OUT": "total\n-3", "tests/10.out": "Numbers: total\n0" };
    const rules = "output: { compare: words, prompts: ignore, letterCase: ignore }";
    const grade = await graderFor(specOf(`${head}\n${rules}`, bare));
    expect((await grade({ "Total.java": TOTAL })).score).toBe(6);
    expect((await grade(totalWith("total = 0", "total = 1"))).score).toBe(0);
  });
});

test.runIf(hasJdk())("an .out file that the reference contradicts is a mistake in the spec", async () => {
  const grade = await graderFor(specOf("reference: Total.java", { "tests/1.out": "Numbers: Total 7" }));
  await expect(grade({ "Total.java": TOTAL })).rejects.toThrow(
    'Test 1 expects "Numbers: Total 7" where the reference prints "Numbers: Total 6"',
  );
});

test("an .in file without its .out file is named", async () => {
  await expect(loadSpec(specOf("", { "tests/3.in": "1" }))).rejects.toThrow(/spec.yaml:3: tests.3.out is missing/);
});

test("a new wording applies to the .out files of a spec without a reference", async () => {
  const grade = await graderFor(specOf("output: { reword: { Total: Sum } }"));
  expect((await grade({ "sum.js": edited(IN_JAVASCRIPT, "Total", "Sum") })).score).toBe(6);
  expect((await grade({ "sum.js": IN_JAVASCRIPT })).score).toBe(0);
});

test("a line of an .in file is never a variable", async () => {
  const { caseSets } = await loadSpec(specOf("", { "tests/1.in": "$USD\n" }));
  expect(caseSets[0].input).toEqual(["$USD"]);
});
