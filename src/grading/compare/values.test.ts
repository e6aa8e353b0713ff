import { describe, expect, test } from "vitest";
import { checked, checkOf, edited, folderOf, lostIn } from "../../../test/cli.ts";
import { hasJdk } from "../../../test/machine.ts";

const SPEC = `reference: [Kit.java, Span.java]
classes:
  Kit:
    methods:
      - public static Map<String, Integer> tally(List<String> words)
      - public static Set<Integer> distinct(List<Integer> values)
      - public static long power(int exponent)
      - public static double scale(double x)
      - public static double twiceScaled(double x)
      - public static Span widen(int width)
      - public static String first(String[] words)
      - public static void save(String text)
      - public static int root(int n)
  Span:
    methods: [public Span(int low), public int getLow()]
rubric:
  tally: { points: 1, call: 'tally({"b", "a", "b"})' }
  distinct: { points: 1, call: "distinct({30, -1, 30, 2})" }
  power: { points: 1, call: power(39) }
  scale: { points: 1, call: scale(x), for: { x: [0.0005, 1.0e+300] } }
  twiceScaled: { points: 1, call: twiceScaled(0.0007) }
  widen: { points: 1, call: widen(3) }
  first: { points: 1, call: 'first(sorted({"pear", "Fig", "apple"}))', returns: Fig }
  saveOne: { points: 1, call: save("one"), writes: out.txt }
  saveTwo: { points: 1, call: save("two"), writes: out.txt }
  root: { points: 1, call: root(-4), throws: IllegalArgumentException }
`;

const REFERENCE = {
  "Span.java":
    "public class Span { private int low; public Span(int low) { this.low = low; } public int getLow() { return low; } }",
  "Kit.java": `import java.util.*;
public class Kit {
  public static Map<String, Integer> tally(List<String> words) { Map<String, Integer> all = new TreeMap<>(); for (String word : words) all.merge(word, 1, Integer::sum); return all; }
  public static Set<Integer> distinct(List<Integer> values) { Set<Integer> all = new TreeSet<>(); for (int value : values) all.add(value); return all; }
  public static long power(int exponent) { long product = 1; for (int i = 0; i < exponent; i++) product *= 3; return product; }
  public static double scale(double x) { return x * 0.3; }
  public static double twiceScaled(double x) { return scale(x) + scale(x); }
  public static Span widen(int width) { return new Span(-width); }
  public static String first(String[] words) { return words[0]; }
  public static void save(String text) throws Exception { java.nio.file.Files.writeString(java.nio.file.Path.of("out.txt"), text); }
  public static int root(int n) { if (n < 0) throw new IllegalArgumentException(); return (int) Math.sqrt(n); }
}`,
};

// Both are right, with other orders, other private names, and other arguments for their own calls.
const JAVA = `import java.util.*;
class Span { private int[] ends; public Span(int low) { ends = new int[] {0, low}; } public int getLow() { return ends[1]; } }
public class Kit {
  public static Map<String, Integer> tally(List<String> words) { Map<String, Integer> all = new LinkedHashMap<>(); for (String word : words) all.put(word, all.getOrDefault(word, 0) + 1); return all; }
  public static Set<Integer> distinct(List<Integer> values) { return new LinkedHashSet<>(values); }
  public static long power(int exponent) { return java.math.BigInteger.valueOf(3).pow(exponent).longValue() /* power */; }
  public static double scale(double x) { return x / 10 * 3; }
  public static double twiceScaled(double x) { return scale(2 * x); }
  public static Span widen(int width) { return new Span(0 - width); }
  public static String first(String[] words) { return words[0]; }
  public static void save(String text) throws Exception { /* save */ try (var out = new java.io.PrintWriter("out.txt")) { out.print(text); } }
  public static int root(int n) { if (n < 0) throw new NumberFormatException("below zero"); return (int) Math.sqrt(n); }
}`;
const TYPESCRIPT = `import { writeFileSync } from "node:fs";
export class Span { #ends: number[]; constructor(low: number) { this.#ends = [0, low]; } getLow() { return this.#ends[1]; } }
export class Kit {
  static tally(words: string[]) { const all = new Map<string, number>(); for (const word of words) all.set(word, (all.get(word) ?? 0) + 1); return all; }
  static distinct(values: number[]) { return new Set(values); }
  static power(exponent: number) { return 3n ** BigInt(exponent) /* power */; }
  static scale(x: number) { return x / 10 * 3; }
  static twiceScaled(x: number) { return Kit.scale(2 * x); }
  static widen(width: number) { return new Span(0 - width); }
  static first(words: string[]) { return words[0]; }
  static save(text: string) { /* save */ writeFileSync("out.txt", text); }
  static root(n: number) { if (n < 0) throw new RangeError("below zero"); return Math.floor(Math.sqrt(n)); }
}`;

describe.runIf(hasJdk()).for([
  ["Kit.java", JAVA, "+ 7", 'if (text.equals("two")) return;'],
  ["Kit.ts", TYPESCRIPT, "+ 7n", 'if (text === "two") return;'],
])("typed values, in %s", ([file, right, seven, early]) => {
  const grade = (source) =>
    checked(folderOf({ [file]: source }), ["--spec", folderOf({ "spec.yaml": SPEC, ...REFERENCE })]);

  test("equal values pass, however they are ordered or stored", async () => {
    const result = await grade(right);
    expect([result.checks.filter(({ status }) => status !== "passed"), result.review]).toEqual([[], []]);
  });

  test("each unequal one costs its own item, and says what it was", async () => {
    const faults = [
      ["+ 1)", "+ 2)"],
      ["(values)", file.endsWith("java") ? "(values.subList(0, 2))" : "(values.slice(0, 2))"],
      ["/* power */", seven],
      ["x / 10 * 3", "x * x * x"],
      ["0 - width", "width"],
      ["/* save */", early],
      ["n < 0", "n < -9"],
    ];
    const result = await grade(faults.reduce((source, [from, to]) => edited(source, from, to), right));
    expect([lostIn(result), result.review]).toEqual([
      ["tally", "distinct", "power", "scale", "widen", "saveTwo", "root"],
      [],
    ]);
    expect(checkOf(result, "twiceScaled").causes).toEqual(["scale"]);
    expect(checkOf(result, "power").message).toContain("returned 4052555153018976274, expected 4052555153018976267");
    expect(checkOf(result, "widen").message).toContain("a Span whose getLow() is 3");
    expect(checkOf(result, "saveTwo").message).toContain("did not write the file out.txt");
    expect(checkOf(result, "root").message).toContain("must throw an IllegalArgumentException");
  });
});

test.runIf(hasJdk())("a checker in Java takes typed values, and is told where the reference returns null", async () => {
  const spec = folderOf({
    "spec.yaml": `class: Pick
reference: Pick.js
checkers: Judge.java
methods: ["public static Integer even(int[] values)"]
rubric:
  even: { points: 1, call: even(values), for: { values: [[1], [2, 3, 4]] }, checker: "ok(values, result, expected)" }
`,
    "Pick.js": "function even(values) { return values.find((n) => n % 2 === 0) ?? null; }",
    "Judge.java": `public class Judge { public static boolean ok(int[] values, Integer result, Integer expected) {
      return expected == null ? result == null : result % 2 == 0 && java.util.Arrays.stream(values).anyMatch(n -> n == result); } }`,
  });
  const score = async (body) =>
    (await checked(folderOf({ "Pick.js": `function even(values) { return ${body} ?? null; }` }), ["--spec", spec]))
      .score;
  expect([await score("values.findLast((n) => n % 2 === 0)"), await score("values[1]")]).toEqual([1, 0]);
});

test("a real passes for a large whole number only if it is exactly that number", async () => {
  const spec = folderOf({
    "Big.js": "export const even = () => 2n ** 60n;\nexport const odd = () => 2n ** 60n + 1n;",
    "spec.yaml": `class: Big
reference: Big.js
methods: [public static long even(), public static long odd()]
rubric: { even: { points: 1, call: even() }, odd: { points: 1, call: odd() } }`,
  });
  const reals = folderOf({ "Big.js": "export const even = () => 2 ** 60;\nexport const odd = () => 2 ** 60 + 1;" });
  expect(lostIn(await checked(reals, ["--spec", spec]))).toEqual(["odd"]);
});

test("an object is not looked at through a method that makes more of its kind", async () => {
  const cell = `export class Cell {
  constructor(size) { this.own = size; }
  size() { return this.own; }
  split() { return [new Cell(this.own / 2), new Cell(this.own / 2)]; }
}`;
  const spec = folderOf({
    "Cell.js": cell,
    "spec.yaml": `class: Cell
reference: Cell.js
methods: [public Cell(double size), public double size(), public List<Cell> split()]
rubric: { split: { points: 1, call: new Cell(4).split() } }`,
  });
  const lostBy = async (text) => lostIn(await checked(folderOf({ "Cell.js": text }), ["--spec", spec]));
  expect([await lostBy(cell), await lostBy(cell.replace("/ 2", "/ 3"))]).toEqual([[], ["split"]]);
});
