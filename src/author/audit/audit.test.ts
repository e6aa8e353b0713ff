import { describe, expect, test } from "vitest";
import { checked, edited, folderOf, lostIn, readText, rollgrade } from "../../../test/cli.ts";
import { SUMS_SPEC, SUMS_TS, sumsSpec } from "../../../test/small-specs.ts";
import { loadSpec } from "../../spec/load.ts";
import { audit } from "./audit.ts";

const differing = ({ survivors }) => survivors.filter(({ differs }) => differs);
const casesOf = (found) => differing(found).map(({ missing }) => missing.case);
const totalOf = async (folder) => (await loadSpec(folder)).checks.reduce((sum, { points }) => sum + points, 0);

/** Audits with `write`, and holds the written cases to catching each mutant that they were written for. */
async function mended(files) {
  const folder = folderOf(files);
  const found = await audit(folder, { write: true });
  const after = await audit(folder);
  expect(differing(found)).not.toEqual([]);
  expect(differing(after)).toEqual([]);
  expect(after.caught).toBeGreaterThanOrEqual(found.caught + differing(found).length);
  return { folder, found, after };
}

const FEE = "export function fee(age: number): number {\n  return age >= 65 ? 4 : 9;\n}\n";
const FEE_SPEC = `# Tickets
class: Fee
reference: Fee.ts
methods: [public static int fee(int age)]
rubric:
  fee:
    points: 2 # as in the handout
    call: fee(age)
    for: { age: [30, 70] }
`;
const feeFiles = (spec = FEE_SPEC) => ({ "spec.yaml": spec, "Fee.ts": FEE });

describe("the command", () => {
  test("names a survivor by file and line, gives the case that catches it, and ends with 1", async () => {
    const folder = folderOf(feeFiles());
    const [json, text] = await Promise.all([
      rollgrade(["audit", "--spec", folder, "--format", "json"]),
      rollgrade(["audit", "--spec", folder]),
    ]);
    const { mutants, caught, survivors } = JSON.parse(json.stdout);
    expect([json.exitCode, text.exitCode]).toEqual([1, 1]);
    expect(caught).toBeGreaterThan(0);
    expect(caught + survivors.length).toBe(mutants);
    expect(survivors).toContainEqual(
      expect.objectContaining({
        file: "Fee.ts",
        line: 2,
        before: "return age >= 65 ? 4 : 9;",
        after: "return age > 65 ? 4 : 9;",
      }),
    );
    expect(text.stdout).toContain("fee(65) returned 9, expected 4.");
    expect(text.stdout).toContain('rubric:\n  fee:\n    also:\n      - { call: "fee(65)" }');
    expect(text.stderr).toContain(`${mutants} of ${mutants}`);
    expect(readText(folder, "spec.yaml")).toBe(FEE_SPEC);
  });

  test("lists a survivor that never differs apart, and ends with 0", async () => {
    const folder = sumsSpec(
      SUMS_SPEC,
      edited(SUMS_TS, "return n * n;", "let result = 0; result = n * n; return result;"),
    );
    const { exitCode, stdout } = await rollgrade(["audit", "--spec", folder]);
    expect(stdout).toMatch(/^Probably harmless.*\n {2}Sums.ts:2\n/);
    expect(stdout).toContain("0 shown to differ");
    expect(exitCode).toBe(0);
  });

  test("says that a spec has no points, and such a spec praises no wrong program", async () => {
    const folder = sumsSpec(SUMS_SPEC.replace(/points: \d/g, "points: 0"));
    const wrong = folderOf({ "Sums.ts": edited(SUMS_TS, "n * 2", "n * 3") });
    const [audited, check] = await Promise.all([
      rollgrade(["audit", "--spec", folder]),
      rollgrade(["check", wrong, "--spec", folder]),
    ]);
    expect(audited.stdout).toContain("The spec gives no points");
    expect(check.stdout).toContain("twice(1) returned 3");
    expect(check.stdout).not.toMatch(/full marks|nothing to fix/);
    expect([audited.exitCode, check.exitCode]).toEqual([1, 1]);
  });

  test("refuses what it cannot audit or write to", async () => {
    const tooLong = `${FEE_SPEC}  short: { points: 1, source: { methodLines: { fewerThan: 2 } } }\n`;
    const misspelt = `${FEE_SPEC}audit: { allowed: { aeg: 0..9 } }\n`;
    await expect(audit("yahtzee-game", { write: true })).rejects.toThrow('"extends: yahtzee-game"');
    await expect(audit(folderOf(feeFiles(tooLong)))).rejects.toThrow(/must get full marks.*short/);
    await expect(audit(folderOf(feeFiles(misspelt)))).rejects.toThrow(/spec.yaml:10: No method has a parameter aeg/);
  });
});

describe("writing", () => {
  test("keeps the file's own lines and its points, and the new case costs a student who has that fault", async () => {
    const spec = FEE_SPEC.replaceAll("\n", "\r\n");
    const { folder } = await mended(feeFiles(spec));
    expect(readText(folder, "spec.yaml").slice(0, spec.length)).toBe(spec);
    const result = await checked(folderOf({ "Fee.ts": edited(FEE, ">=", ">") }), ["--spec", folder]);
    expect([lostIn(result), result.maxScore]).toEqual([["fee"], 2]);
  });

  test("adds to the cases that a spec inherits, and leaves the other file alone", async () => {
    const base = `${FEE_SPEC}    also: [{ call: fee(65) }]\n`;
    const { folder } = await mended({ "spec.yaml": "extends: base.yaml\n", "base.yaml": base, "Fee.ts": FEE });
    expect(readText(folder, "spec.yaml")).toMatch(/fee\(65\).*\n.*fee\(64\)/);
    expect(readText(folder, "base.yaml")).toBe(base);
  });
});

describe("the search", () => {
  test("stays within what the assignment allows", async () => {
    const found = await audit(folderOf(feeFiles(`${FEE_SPEC}audit: { allowed: { age: 65..99 } }\n`)));
    expect(new Set(casesOf(found).map(({ call }) => call))).toEqual(new Set(["fee(65)"]));
    expect(found.survivors.find(({ after }) => after.includes(">= 64")).differs).toBe(false);
  });

  test("keeps lists sorted where all of the spec's are", async () => {
    const found = await audit(
      folderOf({
        "Ends.ts": "export function last(all: number[]): number {\n  return all.length > 3 ? all[0] - 7 : 1;\n}\n",
        "spec.yaml": `class: Ends
reference: Ends.ts
methods: ["public static int last(int[] all)"]
rubric: { last: { points: 1, call: last(all), for: { all: { of: 1..4, length: 2, order: sorted } } } }`,
      }),
    );
    const lists = casesOf(found).map(({ call }) => call.match(/-?\d+/g).map(Number));
    expect(lists.some(({ length }) => length > 3)).toBe(true);
    for (const list of lists) expect(list).toEqual(list.toSorted((a, b) => a - b));
  });

  test("tries calls in sequence on an object, finds an exception that is meant, and gives an untested method an item", async () => {
    const { folder, found } = await mended({
      "Tank.ts": `export class Tank {
  private litres = 0;
  fill(more: number): void {
    if (more < 0) throw new RangeError("less than nothing");
    this.litres += more;
  }
  drain(): void { this.litres = 0; }
  level(): number { return this.litres; }
}`,
      "spec.yaml": `class: Tank
reference: Tank.ts
methods: [public Tank(), public void fill(int more), public void drain(), public int level()]
rubric:
  fill: { points: 2, setup: [tank = new Tank(), tank.fill(3)], call: tank.level(), returns: 3 }`,
    });
    const caseFor = (text) => differing(found).find(({ after }) => after.includes(text)).missing;
    expect(caseFor("this.litres = more").case.call.filter((call) => call.includes("fill"))).toHaveLength(2);
    expect(caseFor("if (more < 0) void 0").case).toMatchObject({ mayThrow: true });
    expect(caseFor("drain(): void { this.litres = 1")).toMatchObject({ check: "drain", isNewItem: true });
    expect(found.uncalled).toEqual(["drain"]);
    expect(await totalOf(folder)).toBe(3);
  });

  test("uses two objects, which a static field would tie together", async () => {
    const { found } = await mended({
      "Box.java":
        "public class Box {\n  private int held;\n  public Box(int n) { held = n; }\n  public int get() { return held; }\n}",
      "spec.yaml": `class: Box
reference: Box.java
methods: [public Box(int n), public int get()]
rubric: { get: { points: 1, call: new Box(n).get(), for: { n: 1..3 } } }`,
    });
    expect(differing(found).map(({ after }) => after)).toEqual(["private static int held;"]);
  });

  test("does not fix a wording that the spec leaves free, and writes files and a command line", async () => {
    const { found, after } = await mended({
      "Show.js": `const fs = require("node:fs");
const name = process.argv[2];
if (!fs.existsSync(name)) console.log("Cannot open " + name);
else console.log(Number(fs.readFileSync(name, "utf8")) > 9 ? "many" : "few");`,
      "spec.yaml": `reference: Show.js
rubric:
  shows: { points: 1, args: [a.txt], files: { a.txt: "1\\n" } }
  lacks: { points: 1, args: [b.txt], contains: b.txt }`,
    });
    expect(casesOf(found)).toContainEqual({ call: "main()", args: ["a.txt"], files: { "a.txt": "10\n" } });
    expect(after.survivors.some(({ after: line }) => line.includes("XCannot"))).toBe(true);
  });

  test("runs a program that no check does", async () => {
    const { found } = await mended({
      "Fee.ts": `${FEE}export function main(): void { console.log("Tickets"); }\n`,
      "spec.yaml": edited(FEE_SPEC, "methods: [", 'methods: ["public static void main(String[] args)", '),
    });
    expect(differing(found).at(-1).missing).toEqual({ check: "main", isNewItem: true, case: { call: "main()" } });
  });

  test("audits a reference in Python", async () => {
    const { found } = await mended({
      "fee.py": "def fee(age: int) -> int:\n    return 4 if age >= 65 else 9\n",
      "spec.yaml": edited(FEE_SPEC, "Fee.ts", "fee.py"),
    });
    expect(casesOf(found)).toContainEqual({ call: "fee(65)" });
  });

  test("varies what is typed to a program whose tests are a folder of pairs", async () => {
    const { folder, found } = await mended({
      "Till.js": `const [kind, count] = require("node:fs").readFileSync(0, "utf8").split("\\n");
const price = kind === "child" ? 3 : 5;
console.log(Number(count) > 20 ? "group" : price * count);`,
      "tests/1.in": "adult\n2\n",
      "tests/1.out": "10\n",
      "spec.yaml": "reference: Till.js\nrubric: { runs: { points: 1, tests: tests } }",
    });
    expect(casesOf(found).map(({ input }) => input)).toEqual(
      expect.arrayContaining([
        ["child", "2"],
        ["adult", "21"],
      ]),
    );
    expect(await totalOf(folder)).toBe(1);
  });

  test("writes text, characters and real numbers so that they are read back the same, in Java", async () => {
    await mended({
      "Kinds.java": `public class Kinds {
    public static boolean isQuote(char c) { return c == '"'; }
    public static boolean isOdd(String s) { return s.equals("it's: #1"); }
    public static boolean isHot(double t) { return t > 37.5; }
}`,
      "spec.yaml": `class: Kinds
reference: Kinds.java
methods:
  - public static boolean isQuote(char c)
  - public static boolean isOdd(String s)
  - public static boolean isHot(double t)
rubric:
  isQuote: { points: 1, call: isQuote('a') }
  isOdd: { points: 1, call: isOdd("a") }
  isHot: { points: 1, call: isHot(20) }`,
    });
  });

  test("leaves a method the freedom that its checker gives", async () => {
    const { found, after } = await mended({
      "Pick.ts": "export function above(n: number): number {\n  return n < 50 ? n + 5 : 2 * n;\n}\n",
      "Judge.ts": "export function isAbove(result: number, n: number): boolean { return result > n; }\n",
      "spec.yaml": `class: Pick
reference: Pick.ts
checkers: Judge.ts
methods: [public static int above(int n)]
rubric: { above: { points: 1, call: above(n), for: { n: [1, 2] }, checker: "isAbove(result, n)" } }`,
    });
    for (const { checker } of casesOf(found)) expect(checker).toMatch(/isAbove\(result, -?\d+\)/);
    expect(after.survivors.map(({ after: line }) => line)).toContain("return n < 50 ? n + 6 : 2 * n;");
  });

  test("throws other dice", async () => {
    const { found } = await mended({
      "Game.ts": `export function roll(): number { return Math.floor(Math.random() * 6) + 1; }
export function main(): void {
  console.log(roll() === 6 ? "won" : "lost");
}`,
      "spec.yaml": `class: Game
reference: Game.ts
methods: ["public static void main(String[] args)", public static int roll()]
dice: { faces: 6, thrownBy: [{ call: roll() }] }
rubric: { roll: { points: 1, reaches: roll }, game: { points: 1, rolls: [1] } }`,
    });
    for (const { seed } of casesOf(found)) expect(seed).toBeTypeOf("number");
  });
});

test("reports the points that a stub earns", async () => {
  const spec = `${edited(SUMS_SPEC, "square(n)\n    for: { n: numbers }", "square(0)")}  plain: { points: 1, source: { forbids: loops } }\n`;
  const { stubEarns } = await audit(sumsSpec(spec), { maxMutants: 1 });
  expect(stubEarns).toEqual([
    { item: "square", points: 3, maxPoints: 3, checks: ["square"], bySourceRule: false },
    { item: "plain", points: 1, maxPoints: 1, checks: ["plain"], bySourceRule: true },
  ]);
});
