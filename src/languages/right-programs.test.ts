import { dump } from "js-yaml";
import { afterAll, describe, expect, test } from "vitest";
import { folderOf } from "../../test/cli.ts";
import { hasJdk } from "../../test/machine.ts";
import { readSubmission } from "../course/intake/read-submission.ts";
import { Grader } from "../grading/grader.ts";
import { Toolchains } from "../grading/toolchains.ts";
import { loadSpec } from "../spec/load.ts";

const toolchains = new Toolchains();
afterAll(() => toolchains.close());

/** Grades a program against one check of one method, which it must pass with all of its files in use. */
async function expectFullMarks(method, check, files) {
  const spec = { class: "Quiz", methods: [`public static ${method}`], rubric: { only: { points: 1, ...check } } };
  const loaded = await loadSpec(folderOf({ "spec.yaml": dump(spec) }));
  const grader = new Grader(loaded, { cache: false, locate: false }, toolchains);
  const result = await grader.grade(await readSubmission(folderOf(files))).finally(() => grader.settle());
  expect(result.score, result.message ?? result.checks[0]?.message).toBe(1);
  expect(result.notices).toEqual([]);
}

describe.runIf(hasJdk())("a right Java program", () => {
  const quiz = (members) => ({ "Quiz.java": `import java.io.*; import java.util.*; public class Quiz { ${members} }` });

  test("may take an array of a type variable", () =>
    expectFullMarks(
      "int before(Object[] items)",
      { call: 'before(["a", "c"])', returns: -2 },
      quiz("public static <T extends Comparable<T>> int before(T[] items) { return items[0].compareTo(items[1]); }"),
    ));

  test("may take an array of lists", () =>
    expectFullMarks(
      "double first(List<Double>[] rows)",
      { call: "first([[2], []])", returns: 2 },
      quiz("public static double first(List<Double>[] rows) { return rows[0].get(0); }"),
    ));

  test("may declare a kind of the collection that it must return", () =>
    expectFullMarks(
      "Set<Integer> one()",
      { call: "one()", returns: [1] },
      quiz("public static TreeSet<Integer> one() { return new TreeSet<>(List.of(1)); }"),
    ));

  test("may be public where the spec names no access", async () => {
    const rubric = { one: { points: 1, call: "one()", returns: 1 } };
    const spec = await loadSpec(
      folderOf({ "spec.yaml": dump({ class: "Quiz", methods: ["static int one()"], rubric }) }),
    );
    const submission = await readSubmission(folderOf(quiz("public static int one() { return 1; }")));
    expect((await new Grader(spec, { cache: false }, toolchains).grade(submission)).score).toBe(1);
  });

  test("may name a file through the file system", () =>
    expectFullMarks(
      "String name()",
      { call: "name()", returns: "a.txt" },
      quiz(
        'public static String name() { return java.nio.file.FileSystems.getDefault().getPath("a.txt").toString(); }',
      ),
    ));

  test("may fill a collection in double braces", () =>
    expectFullMarks(
      "List<Integer> pair()",
      { call: "pair()", returns: [1, 2] },
      quiz("public static List<Integer> pair() { return new ArrayList<>() {{ add(1); add(2); }}; }"),
    ));

  test("may append to a file in a character set", () =>
    expectFullMarks(
      "String log()",
      { call: "log()", returns: "ab" },
      quiz(`public static String log() throws IOException {
        var utf8 = java.nio.charset.StandardCharsets.UTF_8;
        try (Writer out = new FileWriter("log.txt", utf8, true)) { out.write("a"); }
        try (Writer out = new FileWriter(new File("log.txt"), utf8, true)) { out.write("b"); }
        return new Scanner(new File("log.txt")).next();
      }`),
    ));

  test("may ask the console for a password", () =>
    expectFullMarks(
      "String secret()",
      { call: "secret()", input: ["tulip"], returns: "tulip" },
      quiz('public static String secret() { return new String(System.console().readPassword("")); }'),
    ));
});

describe("a right Node program", () => {
  test.each(["Object.freeze({ SMALL: Symbol(), LARGE: Symbol() })", "{ SMALL: 0, LARGE: 1 }"])(
    "may write an enum as %s",
    (written) =>
      expectFullMarks(
        "boolean isLarge(Size size)",
        { call: "isLarge(Size.LARGE)", returns: true },
        { "Quiz.js": `export const Size = ${written};\nexport const isLarge = (size) => size === Size.LARGE;` },
      ),
  );

  test("may append to a file by a flag of fs/promises", () =>
    expectFullMarks(
      "String log()",
      { call: "log()", returns: "ab" },
      {
        "Quiz.js": `import { readFile, writeFile } from "node:fs/promises";
          export async function log() {
            for (const text of ["a", "b"]) await writeFile("log.txt", text, { flag: "a" });
            return readFile("log.txt", "utf8");
          }`,
      },
    ));

  test("may import a file with TypeScript's form of require", () =>
    expectFullMarks(
      "int answer()",
      { call: "answer()", returns: 42 },
      {
        "Quiz.ts": 'import half = require("./half");\nexport function answer(): number { return 2 * half.N; }',
        "half.ts": "export const N = 21;",
      },
    ));
});

test.each([
  ["Quiz.js", "with (Math) var N = max(010, 42);\nfunction answer() { return N; }"],
  ["Quiz.ts", "const same = (own: any, _: any) => own;\nclass Quiz { @same static answer() { return 42; } }"],
  ["quiz.py", "from math import e, tau as unused\nfrom turtle import *\nimport sys, readline\ndef answer(): return 42"],
])("a right program in %s may use an odd corner of its language", (path, text) =>
  expectFullMarks("int answer()", { call: "answer()", returns: 42 }, { [path]: text }),
);

test.each([
  "(function (factory) { module.exports = factory(); })(function () { const api = { half: 21 }; api.answer = function () { return 2 * this.half; }; return api; });",
  "(() => { function answer() { return 42; } console.log(answer()); })();",
  "const Tools = (function () { return { half: 21, answer() { return 2 * this.half; } }; })();",
  "function work() { return 42; }\nexports.answer = work;\nif (work() !== 1) throw new Error('a try-out');",
  "function answer() { return 42; }\nfunction finish() { process.exit(0); }\nfinish();",
])("a right JavaScript function may be defined as in: %s", (text) =>
  expectFullMarks("int answer()", { call: "answer()", returns: 42 }, { "Quiz.js": text }),
);

test.each([
  "var Quiz = (function () { function Q(n) { this.n = n; } Q.prototype = { add() { this.n += arguments[0]; }, total() { return this.n; } }; return Q; })();",
  "function Quiz(n) { this.add = function (more) { n += more; }; this.total = () => n; }",
  "function Quiz(n) { function add(more) { n += more; } return { add, total() { return n; } }; }",
  "class Quiz { constructor(n) { this.n = n; this.add = (more) => { this.n += more; }; } total() { return this.n; } }",
  "(function () { function Quiz(n) { this.n = n; } Quiz.prototype = { add(more) { this.n += more; }, total() { return this.n; } }; })();",
])("a right JavaScript class may be defined as in: %s", async (text) => {
  const methods = ["public Quiz(int n)", "public void add(int more)", "public int total()"];
  const rubric = {
    add: { points: 1, setup: ["a = new Quiz(1)", "b = new Quiz(9)", "a.add(2)"], call: "a.total()", returns: 3 },
  };
  const spec = await loadSpec(folderOf({ "spec.yaml": dump({ class: "Quiz", methods, rubric }) }));
  const grader = new Grader(spec, { cache: false, locate: false }, toolchains);
  const result = await grader.grade(await readSubmission(folderOf({ "Quiz.js": text })));
  expect([result.score, result.review, result.checks[0].message]).toEqual([1, [], ""]);
});

test("a right Python function may be one that is imported", () =>
  expectFullMarks("int gcd(int a, int b)", { call: "gcd(8, 12)", returns: 4 }, { "quiz.py": "from math import gcd" }));

test.each([
  ["Quiz.js", 'process.stdin.once("data", (all) => console.log(String(all).split("\\n").length - 1));'],
  ["quiz.py", "import os\nprint(len(os.read(0, 999).split()))"],
])("a right program in %s may take all of its input in one read", async (path, text) => {
  for (const endOfInput of [true, false])
    await expectFullMarks("void main(String[] args)", { input: ["a", "b"], endOfInput, prints: "2" }, { [path]: text });
});

test.each([
  ["Quiz.js", "function main(a, b) { console.log(a + b); }\nmain(1, 2);"],
  ["quiz.py", "def main(a, b): print(a + b)\nmain(1, 2)"],
])("a right script in %s may have a helper named main", (path, text) =>
  expectFullMarks("void main(String[] args)", { prints: "3" }, { [path]: text }),
);

test("a right Python program may import what only another system has", () =>
  expectFullMarks(
    "int answer()",
    { call: "answer()", returns: 42 },
    { "quiz.py": 'import os\nif os.name == "java":\n    import jarray\ndef answer():\n    return 42\n' },
  ));

test.runIf(hasJdk())("a part of the JDK that the runner lacks is flagged for review", async () => {
  const spec = {
    class: "Quiz",
    methods: ["static int one()"],
    rubric: { one: { points: 1, call: "one()", returns: 1 } },
  };
  const grader = new Grader(await loadSpec(folderOf({ "spec.yaml": dump(spec) })), { locate: false }, toolchains);
  const text = `import java.io.*;
    class Quiz { static int one() { new FileReader(FileDescriptor.in); return 1; } }`;
  const { doubts } = await grader.grade(await readSubmission(folderOf({ "Quiz.java": text })));
  expect(doubts).toMatchObject([{ kind: "guard", message: expect.stringContaining("FileReader") }]);
});
