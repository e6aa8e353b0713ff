import { describe, expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasJdk } from "../../../test/machine.ts";

const PURSE = `public class Purse {
  private int coins;
  public void add(int more) { coins += more; }
  public int getCount() { return coins; }
  public boolean isEmpty() { return coins == 0; }
}`;

const specWith = (more = "") =>
  folderOf({
    "Purse.java": PURSE,
    "Tester.java": `public class Tester {
  public static int add(int n) {
    java.util.List<Purse> all = new java.util.ArrayList<>();
    all.add(new Purse());
    all.get(0).add(n);
    return all.stream().mapToInt(Purse::getCount).sum();
  }
  public static boolean empty() { return new Purse().isEmpty(); }
}`,
    "spec.yaml": `class: Purse
reference: Purse.java
given: [Tester.java]
methods: [public void add(int more), public int getCount(), public boolean isEmpty()]
rubric:
  add: { points: 4, call: Tester.add(3)${more} }
  empty: { points: 4, call: Tester.empty() }
`,
  });

const purseWith = (from, to) => ({ "Purse.java": edited(PURSE, from, to) });

describe.runIf(hasJdk())("a given tester", () => {
  test("takes on a misspelt name, which costs as any wrong signature does", async () => {
    const grade = await graderFor(specWith());
    for (const [from, to] of [
      ["getCount", "getcount"],
      ["void add", "void addCoins"],
      ["class Purse", "class MyPurse"],
    ]) {
      const result = await grade(purseWith(from, to));
      expect([result.score, result.review]).toEqual([7, []]);
      expect(checkOf(result, "add").message).toContain(to.split(" ").at(-1));
    }
  });

  test("loses only its methods that need what is missing", async () => {
    const result = await (await graderFor(specWith()))(purseWith("isEmpty()", "isEmpty(int n)"));
    expect(lostIn(result)).toEqual(["empty"]);
    expect(checkOf(result, "empty").message).toContain("isEmpty has the wrong parameters");
  });

  test("that is judged as written takes on nothing", async () => {
    const result = await (await graderFor(specWith(", asWritten: true")))(purseWith("getCount", "getcount"));
    expect(checkOf(result, "add")).toMatchObject({ score: 0, message: expect.stringContaining("getcount") });
  });
});
