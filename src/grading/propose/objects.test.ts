import { describe, expect, test } from "vitest";
import { checked, edited, folderOf, lostIn, rollgrade } from "../../../test/cli.ts";
import { hasJdk } from "../../../test/machine.ts";

const TYPESCRIPT = `export class Jar {
  private coins: number;
  constructor(coins: number) { this.coins = coins; }
  count(): number { return this.coins; }
  add(more: number): void { this.coins += more; }
  addTwice(more: number): void { this.add(more); this.add(more); }
  static label(name: string): string { return name.toUpperCase(); }
}`;

const JAVA = `public class Jar {
  private int coins;
  public Jar(int coins) { this.coins = coins; }
  public int count() { return this.coins; }
  public void add(int more) { this.coins += more; }
  public void addTwice(int more) { this.add(more); this.add(more); }
  public static String label(String name) { return name.toUpperCase(); }
}`;

const SPEC = `class: Jar
reference: Jar.ts
methods:
  - public Jar(int coins)
  - public int count()
  - public void add(int more)
  - public void addTwice(int more)
  - public static String label(String name)
deductions: { format: 0.5 }
inputs:
  numbers: { of: [1, 2, 3] }
rubric:
  count: { points: 1, for: { coins: numbers }, call: new Jar(coins).count() }
  add: { points: 1, for: { coins: numbers, more: numbers }, setup: it = new Jar(coins), call: [it.add(more), it.count()] }
  addTwice: { points: 1, for: { more: numbers }, setup: it = new Jar(2), call: [it.addTwice(more), it.count()] }
  label: { points: 1, exact: true, call: label("jam") }
`;

const specOf = (yaml = SPEC) => folderOf({ "Jar.ts": TYPESCRIPT, "spec.yaml": yaml });

describe.for([
  ["Jar.ts", TYPESCRIPT, true],
  ["Jar.java", JAVA, hasJdk()],
])("a class with state, in %s", ([file, right, isPossible]) => {
  const grade = async (from, to) => checked(folderOf({ [file]: edited(right, from, to) }), ["--spec", specOf()]);

  test.runIf(isPossible)("a wrong getter costs only its own item, though it shows every other", async () => {
    const result = await grade("return this.coins;", "return this.coins + 1;");
    expect([lostIn(result), result.review]).toEqual([["count"], []]);
  });

  test.runIf(isPossible)("a method that changes nothing is caught through the getter", async () => {
    const result = await grade("this.add(more); this.add(more);", "");
    expect([lostIn(result), result.review]).toEqual([["addTwice"], []]);
  });

  test.runIf(isPossible)("what a faulty change of state may have caused is not charged again", async () => {
    const result = await grade("this.coins += more;", "this.coins -= more;");
    expect(lostIn(result)).toEqual(["add"]);
  });

  test.runIf(isPossible)("in an exact check, letter case is a fault and not a matter of format", async () => {
    const result = await grade("name.toUpperCase()", "name");
    expect([lostIn(result), result.deductions]).toEqual([["label"], []]);
  });
});

test("a value that does not fit its parameter is a mistake in the spec", async () => {
  const { exitCode, stderr } = await rollgrade(["verify", "--spec", specOf(edited(SPEC, "[1, 2, 3]", "[1, 2.5, 3]"))]);
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringMatching(/spec\.yaml:\d+: 2\.5 does not fit the parameter int coins/),
  ]);
});
