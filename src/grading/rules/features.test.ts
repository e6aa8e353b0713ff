import { describe, expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../test/cli.ts";
import { graderFor } from "../../../test/grading.ts";
import { hasJdk, hasPython } from "../../../test/machine.ts";

const JAVA = {
  path: "Lab.java",
  text: `import java.util.*;
public class Lab {
  public static int sumTo(int n) { return down(n); }
  private static int down(int n) { return n <= 0 ? 0 : n + down(n - 1); }
  public static int least(int[] values) { return sort(values.clone())[0]; }
  private static int[] sort(int[] a) {
    // Arrays.sort(a) is not allowed here.
    for (int i = 1; i < a.length; i++) if (a[i] < a[0]) a[0] = a[i];
    return a;
  }
  public static double root(int n) { return Math.sqrt(n); }
}`,
  formula: ["n <= 0 ? 0 : n + down(n - 1)", "n * (n + 1) / 2"],
  loop: ["return n <= 0", "while (n < 0) n = 0; return n <= 0"],
  librarySort: ["return a;", "Arrays.sort(a); return a;"],
  power: ["Math.sqrt(n)", "Math.pow(n, 0.5)"],
};

const TYPESCRIPT = {
  path: "Lab.ts",
  text: `export function sumTo(n: number): number { return down(n); }
const down = (n: number): number => { return n <= 0 ? 0 : n + down(n - 1); };
export function least(values: number[]): number { return sort([...values])[0]; }
function sort(a: number[]): number[] {
  // a.sort() is not allowed here.
  for (const value of a) if (value < a[0]) a[0] = value;
  return a;
}
export function root(n: number): number { return Math.sqrt(n); }`,
  formula: JAVA.formula,
  loop: JAVA.loop,
  librarySort: ["return a;", "return a.sort((x, y) => x - y);"],
  power: JAVA.power,
};

const PYTHON = {
  path: "lab.py",
  text: `from math import sqrt
def sum_to(n):
    return down(n)
def down(n):
    return 0 if n <= 0 else n + down(n - 1)
def least(values):
    return sort(list(values))[0]
def sort(a):
    # sorted(a) is not allowed here.
    for value in a:
        if value < a[0]:
            a[0] = value
    return a
def root(n):
    return sqrt(n)
`,
  formula: ["0 if n <= 0 else n + down(n - 1)", "n * (n + 1) // 2"],
  loop: ["    return 0 if", "    while n < 0:\n        n = 0\n    return 0 if"],
  librarySort: ["return a\n", "return sorted(a)\n"],
  power: ["return sqrt(n)", "return n ** 0.5"],
};

const SPEC = `class: Lab
methods:
  - public static int sumTo(int n)
  - public static int least(int[] values)
  - public static double root(int n)
rubric:
  sumTo: { points: 1, call: sumTo(4), returns: 10 }
  least: { points: 1, call: "least({3, 1, 2})", returns: 1 }
  root: { points: 1, call: root(9), returns: 3 }
  recursive: { points: 1, source: { recursive: sumTo } }
  noLoops: { points: 1, source: { forbids: loops, in: sumTo } }
  ownSort: { points: 1, source: { forbids: [Arrays.sort] } }
  usesSqrt: { points: 1, source: { requires: [Math.sqrt], in: root } }
`;

describe.for([
  ["Java", JAVA, hasJdk()],
  ["TypeScript", TYPESCRIPT, true],
  ["Python", PYTHON, hasPython()],
])("source rules in %s", ([, program, isPossible]) => {
  test.runIf(isPossible)("follow helpers, and a breach costs its own rule and names its place", async () => {
    const grade = await graderFor(folderOf({ "spec.yaml": SPEC }));
    const gradeWith = (edit) => grade({ [program.path]: edited(program.text, ...edit) });
    expect(await grade({ [program.path]: program.text })).toMatchObject({ score: 7, review: [] });
    expect(lostIn(await gradeWith(program.formula))).toEqual(["recursive"]);
    expect(lostIn(await gradeWith(program.power))).toEqual(["usesSqrt"]);
    for (const [edit, id, place] of [
      [program.loop, "noLoops", /must not use loops \(lab\.\w+:\d+, in down\)/i],
      [program.librarySort, "ownSort", /must not use Arrays.sort \(lab\.\w+:\d+, in sort\)/i],
    ]) {
      const result = await gradeWith(edit);
      expect([lostIn(result), checkOf(result, id).message]).toEqual([[id], expect.stringMatching(place)]);
    }
  });
});
