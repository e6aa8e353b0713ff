import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checked, edited, folderOf, lostIn, readText, rollgrade, succeed } from "../../../test/cli.ts";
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

async function startedSpec() {
  const folder = folderOf({ "Jar.ts": TYPESCRIPT });
  await succeed(["init", "Jar.ts"], { cwd: folder });
  return folder;
}

describe.for([
  ["Jar.ts", TYPESCRIPT, true],
  ["Jar.java", JAVA, hasJdk()],
])("a class with state, in %s", ([file, right, isPossible]) => {
  const grade = async (from, to) =>
    checked(folderOf({ [file]: edited(right, from, to) }), ["--spec", await startedSpec()]);

  test.runIf(isPossible)("a wrong getter costs only its own item, though it shows every other", async () => {
    const result = await grade("return this.coins;", "return this.coins + 1;");
    expect([lostIn(result), result.review]).toEqual([["count"], []]);
  });

  test.runIf(isPossible)("a method that changes nothing is caught through the getter", async () => {
    const result = await grade("this.add(more); this.add(more);", "");
    expect([lostIn(result), result.review]).toEqual([["addTwice"], []]);
  });

  test.runIf(isPossible)("a loss that a faulty change of state may have caused is flagged", async () => {
    const result = await grade("this.coins += more;", "this.coins -= more;");
    expect(result.review).toEqual(["addTwice may have lost points only because it calls the faulty add."]);
  });

  test.runIf(isPossible)("in an exact check, letter case is a fault and not a matter of format", async () => {
    const result = await grade("name.toUpperCase()", "name");
    expect([lostIn(result), result.deductions]).toEqual([["label"], []]);
  });
});

test("a value that does not fit its parameter is a mistake in the spec", async () => {
  const spec = edited(readText(await startedSpec(), "spec.yaml"), "[1, 2, 3,", "[1, 2.5, 3,");
  const folder = folderOf({ "Jar.ts": TYPESCRIPT, "spec.yaml": spec });
  const { exitCode, stderr } = await rollgrade(["verify", "--spec", join(folder, "spec.yaml")]);
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringMatching(/spec\.yaml:\d+: 2\.5 does not fit the parameter int coins/),
  ]);
});
