import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { onePerGroup } from "../../report/copies.ts";
import { findSimilarity } from "./index.ts";

const base = (name) => readFileSync(`fixtures/yahtzee-game/bases/${name}/YahtzeeGame.java`, "utf8");
const [plain, sortedDice, streams] = ["plain", "sorted-dice", "streams"].map(base);

const sourcesOf = (text) => [{ path: "Main.java", text }];
const student = (id, text, checks = []) => ({ id, sources: sourcesOf(text), checks });
const classOf = (texts) => Object.entries(texts).map(([id, text]) => student(id, text));
const failed = (mistake) => [{ id: "sum", status: "failed", mistake, message: `${mistake}.` }];
const idsOf = ({ a, b }) => `${a} ${b}`;

const SUM = "int sum(int[] all) { int total = 0; for (int one : all) total += one; return total; }";
const ODD = `int sum(int[] all) {
  int at = all.length - 1, total = 7;
  while (at > -1) total = total - -all[at--];
  return Math.abs(total - 7);
}`;

test("a copy with other names, comments and layout leads, also where it does not parse", async () => {
  const disguised = plain
    .replace(/\/\/.*|\/\*.*?\*\//g, "")
    .replace(/\bdice\b/g, "cubes")
    .replace(/\n\s*/g, "\n\n");
  for (const copy of [disguised, disguised.replace(";", "").replace(/}\s*$/, "").replace("if (", "if ")]) {
    const { pairs } = await findSimilarity(classOf({ plain, sortedDice, streams, copy }));
    expect(idsOf(pairs[0])).toBe("plain copy");
    expect(pairs[0].score).toBeGreaterThan(0.8);
    expect(pairs[1].score).toBeLessThan(0.4);
  }
});

test("passages give the lines on both sides", async () => {
  const { pairs } = await findSimilarity(
    classOf({ one: `class A {\n${ODD}\n}`, two: `import a.B;\nenum E { X;\n\n${ODD.replaceAll("total", "t")} }` }),
  );
  expect(pairs[0].passages).toEqual([
    { a: { file: "Main.java", line: 1, endLine: 5 }, b: { file: "Main.java", line: 2, endLine: 7 } },
  ]);
});

test("an answer that most of the class gives is weaker than a rare one that is only partly shared", async () => {
  const common = Array.from({ length: 20 }, (_, at) => student(`common-${at}`, SUM));
  const { pairs } = await findSimilarity([...common, ...classOf({ one: ODD, two: ODD.replace("Math.abs", "") })]);
  expect(idsOf(pairs[0])).toBe("one two");
  expect(pairs[1].score).toBeLessThan(0.2);
});

test("given code is no lead", async () => {
  const texts = { one: `${plain}\n${SUM}`, two: `${plain}\n${ODD}`, three: plain };
  expect((await findSimilarity(classOf(texts))).pairs[0].score).toBeGreaterThan(0.7);
  const { pairs } = await findSimilarity(classOf(texts), { given: sourcesOf(plain) });
  expect(pairs.filter(({ score, passages }) => score > 0.2 || passages.length > 0)).toEqual([]);
});

test("a rare wrong answer raises a pair, and a common one does not", async () => {
  const { pairs } = await findSimilarity([
    ...Array.from({ length: 6 }, (_, at) => student(`common-${at}`, SUM, failed("sum({}) returned 1"))),
    ...["one", "two"].map((id) => student(id, SUM, failed("sum({2}) returned 9"))),
  ]);
  expect(pairs[0]).toMatchObject({
    a: "one",
    b: "two",
    mistakes: [{ check: "sum", mistake: "sum({2}) returned 9", students: 2 }],
  });
  expect(pairs[0].score).toBeGreaterThan(pairs[1].score);
  expect(pairs.slice(1).flatMap(({ mistakes }) => mistakes)).toEqual([]);
});

test("known work is matched with students, and not with itself", async () => {
  const known = ["web", "last-term"].map((name) => ({ name, sources: sourcesOf(streams) }));
  const found = await findSimilarity(classOf({ plain, streams }), { known });
  expect(found.known.slice(0, 2).map(idsOf)).toEqual(["streams web", "streams last-term"]);
  expect(found.known[0].passages).not.toEqual([]);
  expect(found.pairs.map(idsOf)).toEqual(["plain streams"]);
});

test("in a large class, a copy is found though most pairs are never compared", async () => {
  const texts = Array.from({ length: 600 }, (_, at) => `${SUM} int f(int n) { return n * ${at} + ${at % 7}; }`);
  const { pairs } = await findSimilarity(classOf({ ...texts, copy: texts[345] }));
  expect(idsOf(pairs[0])).toBe("345 copy");
  expect(pairs.length).toBeLessThan(10_001);
});

test("a class of nobody, of one, or of empty files has no leads", async () => {
  for (const results of [[], classOf({ plain }), classOf({ one: "", two: "" })]) {
    expect(await findSimilarity(results)).toEqual({ formatVersion: 1, pairs: [], known: [] });
  }
});

test("eighteen students with one program are one lead", async () => {
  const copies = Array.from({ length: 18 }, (_, at) => student(`copy-${at}`, ODD.replaceAll("total", `t${at}`)));
  const found = await findSimilarity([...copies, ...classOf({ plain, streams })]);
  expect(found.groups).toEqual([copies.map(({ id }) => id)]);
  expect(onePerGroup(found).filter(({ b }) => b.startsWith("copy"))).toHaveLength(1);
});

test.each([
  ["Main.java", "class A { static int sum(int[] all) { return 0; } static int top(int[] all) { return -1; } }"],
  ["main.py", "def total(all):\n    pass\n\ndef top(all):\n    raise NotImplementedError('top')\n"],
])("untouched starter code in %s is no lead, although nobody has named it", async (path, text) => {
  const starters = ["one", "two"].map((id) => ({
    id,
    sources: [{ path, text }],
    checks: failed("sum({2}) returned 0"),
  }));
  const { pairs } = await findSimilarity([...starters, ...classOf({ plain, streams })]);
  expect(pairs.map(idsOf)).toEqual(["plain streams"]);
});

test("an editor's template comments are no lead, and a student's own are", async () => {
  const scoreWith = async (comment) =>
    (await findSimilarity(classOf({ one: `${comment}\n${SUM}`, two: `${comment}\n${ODD}`, plain }))).pairs.find(
      (pair) => idsOf(pair) === "one two",
    )?.score ?? 0;
  const template = "/*\n * Click nbfs://nbhost/SystemFileSystem/Templates/Classes/Main.java to edit this template\n */";
  expect(await scoreWith(`${template}\n// TODO Auto-generated method stub`)).toBe(await scoreWith(""));
  expect(await scoreWith("// walks the whole list and adds up whatever it finds")).toBeGreaterThan(await scoreWith(""));
});
