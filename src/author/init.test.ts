import { expect, test } from "vitest";
import { checked, edited, folderOf, lostIn, readText, rollgrade, succeed } from "../../test/cli.ts";
import { hasJdk } from "../../test/machine.ts";

const JAVA = `import java.util.Scanner;
public class Doubler {
  public static int throwDie() { return (int) (Math.random() * 6) + 1; }
  public static int twice(int n) { return n * 2; }
  public static void main(String[] args) {
    System.out.print("Name? ");
    String name = new Scanner(System.in).nextLine();
    System.out.println(name + " scores " + twice(throwDie()));
  }
}`;

const TYPESCRIPT = `import { createInterface } from "node:readline/promises";
export function throwDie(): number { return Math.floor(Math.random() * 6) + 1; }
export function twice(n: number): number { return n * 2; }
export async function main(): Promise<void> {
  const keyboard = createInterface({ input: process.stdin, output: process.stdout });
  const name = await keyboard.question("Name? ");
  console.log(name + " scores " + twice(throwDie()));
  keyboard.close();
}`;

test.for([
  ["Doubler.java", JAVA, hasJdk()],
  ["Doubler.ts", TYPESCRIPT, true],
])("init, record and verify make a working spec of %s", async ([file, reference, isPossible], { skip }) => {
  skip(!isPossible);
  const cwd = folderOf({ [file]: reference });
  const spec = ["--spec", "my spec"];
  await succeed(["init", file, "--out", "my spec", "--kind", "both", "--no-audit"], { cwd });
  const started = readText(cwd, "my spec", "spec.yaml");
  expect(await rollgrade(["init", file, "--out", "my spec"], { cwd })).toMatchObject({ exitCode: 2 });
  expect(await rollgrade(["record", ...spec], { cwd, input: "" })).toMatchObject({ exitCode: 2 });
  expect(readText(cwd, "my spec", "spec.yaml")).toBe(started);

  await succeed(["record", ...spec, "--rolls", "4", "--points", "3"], { cwd, input: "Sample\n" });
  const recorded = readText(cwd, "my spec", "spec.yaml");
  expect(recorded.startsWith(started)).toBe(true);
  expect(recorded).toMatch(/Name\? <<Sample>>\n +Sample scores 8\n/);
  expect((await succeed(["verify", ...spec], { cwd })).stdout).toContain("the reference gets 9/9");

  const lost = async (right, wrong) =>
    lostIn(await checked(folderOf({ [file]: edited(reference, right, wrong) }), spec, { cwd }));
  expect(await lost("n * 2", "n * 3")).toEqual(["twice"]);
  expect(await lost(" scores ", " gets ")).toEqual(["main/runs", "main/game1"]);
});

const PAIRS = { "tests/1.in": "3\n", "tests/1.out": "6\n", "tests/2.in": "0\n", "tests/2.out": "0\n" };
const DOUBLES = 'console.log(2 * Number(require("node:fs").readFileSync(0, "utf8")));';

test.for([[["twice.js", "--tests", "tests"]], [["--tests", "tests"]], [["tests"]]])(
  "init %j grades by a folder of tests, a point for each",
  async ([args]) => {
    const cwd = folderOf({ ...PAIRS, "twice.js": DOUBLES });
    await succeed(["init", ...args, "--out", "spec"], { cwd });
    const result = await checked(folderOf({ "mine.js": edited(DOUBLES, "2 *", "3 *") }), ["--spec", "spec"], { cwd });
    expect([result.score, result.maxScore, lostIn(result)]).toEqual([1, 2, ["main/1"]]);
  },
);

test.for([
  [[], "Name a reference"],
  [["twice.js", "--tests", "notes"], "is not a folder with pairs"],
  [["twice.js", "--samples", "twice.js"], "is not a folder"],
  [["wrong.js", "--tests", "tests"], 'Test 1 expects "6" where the reference prints "9"'],
  [["library.js", "--tests", "tests"], "has no main method"],
  [["broken.js"], "does not compile"],
])("init %j says what is wrong", async ([args, message]) => {
  const cwd = folderOf({
    ...PAIRS,
    "twice.js": DOUBLES,
    "wrong.js": edited(DOUBLES, "2 *", "3 *"),
    "library.js": "export function twice(n) { return 2 * n; }",
    "broken.js": "function (",
    "notes/read.txt": "No test is here.",
  });
  const { exitCode, stderr } = await rollgrade(["init", ...args, "--out", "spec"], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("init says first that a spec is not finished, and which line no case reaches", async () => {
  const reference = `const code = require("node:fs").readFileSync(0, "utf8").trim();
const sum = [...code].reduce((total, letter) => total * 31 + letter.charCodeAt(0), 0);
if (sum === 3327216) {
  console.log("open");
} else console.log("shut");`;
  const cwd = folderOf({ "lock.js": reference, "runs/1.in": "loan\n", "runs/1.out": "open\n" });
  const guessed = await rollgrade(["init", "lock.js", "--out", "guessed", "--no-audit"], { cwd });
  expect(guessed.exitCode).toBe(1);
  expect(guessed.stdout).toMatch(/^The spec is NOT FINISHED:\n.*same answer passes main.\nNo case.*\n +lock.js:4 /);
  expect(readText(cwd, "guessed", "spec.yaml")).toContain("# NOT FINISHED");
  const shown = await succeed(["init", "lock.js", "--samples", "runs", "--out", "shown", "--no-audit"], { cwd });
  expect(shown.stdout).toMatch(/^The cases reach every line.*\nA stub of empty methods would earn nothing/);
});
