import { expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";

const JAR = `class Jar {
  constructor(size) {
    this.size = size;
    this.held = 0;
  }
  getHeld() { return this.held; }
  fill(more) { this.held = Math.min(this.size, this.held + more); }
  empty() { this.held = 0 * this.held; }
  static tax(price) { return price * 2; }
  static fee(price) { return price + 1; }
  static total(price) { return Math.max(Jar.tax(price), Jar.fee(price) - 100); }
}
`;
const spec = () =>
  folderOf({
    "Jar.js": JAR,
    "spec.yaml": `class: Jar
reference: Jar.js
methods: [public Jar(int size), public int getHeld(), public void fill(int more), public void empty(),
  public static int tax(int price), public static int fee(int price), public static int total(int price)]
rubric:
  getHeld: { points: 1, call: new Jar(5).getHeld() }
  fill: { points: 2, setup: j = new Jar(5), call: [j.fill(n), j.getHeld()], for: { n: [1, 9] } }
  empty: { points: 2, setup: [j = new Jar(5), j.fill(3)], call: [j.empty(), j.getHeld()] }
  tax: { points: 1, call: Jar.tax(n), for: { n: 1..4 } }
  fee: { points: 1, call: Jar.fee(n), for: { n: 1..4 } }
  total: { points: 1, call: Jar.total(n), for: { n: 1..4 } }`,
  });
const changed = (...changes) => ({ "Jar.js": changes.reduce((text, [from, to]) => edited(text, from, to), JAR) });
const NO_GETTER = ["getHeld() { return this.held; }", ""];

test("what only a missing getter could show earns nothing: it waits if it is written, and fails if not", async () => {
  const result = await (await graderFor(spec()))(changed(NO_GETTER, ["this.held = 0 * this.held;", ""]));
  expect(["getHeld", "fill", "empty"].map((id) => checkOf(result, id).status)).toEqual([
    "failed",
    "undecided",
    "failed",
  ]);
  expect(result).toMatchObject({ score: 3, pendingPoints: 2, doubts: [{ kind: "undecided", checks: ["fill"] }] });
});

test("a message names only the causes that matter, and says what was replaced", async () => {
  const grade = await graderFor(spec());
  const faults = [
    ["price * 2", "price * 3"],
    ["price + 1", "price + 2"],
  ];
  expect(checkOf(await grade(changed(...faults)), "total")).toMatchObject({ status: "consequence", causes: ["tax"] });
  const twice = await grade(changed(faults[0], ["return Math.max", "return 50 + Math.max"]));
  expect(checkOf(twice, "total").message).toMatch(/returned 52.*with a right version of tax in place of yours/);
});

test("a caller of a missing method is not charged for that, and a constructor that crashes is named once", async () => {
  const grade = await graderFor(spec());
  const result = await grade(changed(["static tax(price) { return price * 2; }", ""]));
  expect([lostIn(result), checkOf(result, "total").status]).toEqual([["tax"], "undecided"]);
  const dead = await grade(changed(["this.held = 0;", "throw new Error(String(size));"]));
  expect([lostIn(dead), dead.score]).toEqual([["getHeld"], 3]);
  expect(checkOf(dead, "getHeld").message).toContain("the Jar constructor");
});
