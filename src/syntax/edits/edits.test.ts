import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { grammars, written } from "../../../test/grammars.ts";
import { lineBreaksIn } from "../tree.ts";
import { applyEdits, changedLines, constantsOf, editsOf } from "./index.ts";

const AROUND = {
  java: (code) =>
    `class A { static int kept = 0; int f(int[] a, int n, int i, String s, boolean ok) { ${code} return n; } }`,
  ts: (code) => `let kept = 0;\nfunction f(a, n, i, s, ok) { ${code} return n; }`,
  c: (code) => `int kept = 0;\nint main(int a[], int n, int i, char *s, bool ok) { ${code} return n; }`,
  cpp: (code) => `int kept = 0;\nint main(vector<int> &a, int n, int i, std::string s, bool ok) { ${code} return n; }`,
  py: (code) => `kept = 0\ndef f(a, n, i, s, ok):\n ${code}\n return n`,
};
const given = { numbers: [25], texts: ['Say "hi": '] };
const results = (extension, text, use) =>
  editsOf(...written(extension, text), given)
    .filter((edit) => edit[use])
    .map((edit) => applyEdits(text, [edit]));

// Each mistake is written as «wrong|right».
const MISTAKES = {
  "java ts c cpp": [
    "if (n «<|<=» i) n++;",
    "if (n «<|>=» i) n++;",
    "if (n «==|>=» i) n++;",
    "if (ok «&&|||» n > 1) n++;",
    "if («|!»ok) n++;",
    "if («!|»ok) n++;",
    "n = n «+|*» i;",
    "n «=|+=» i;",
    "n «=+|+=» i;",
    "n«--|++»;",
    "n = «20|25»;",
    "n = «1|0»;",
    "ok = «true|false»;",
    "n = a[«n|i»];",
    "n = a[«0|i»];",
    "n = a[i«| - 1»];",
    "n = a[i« + 1|»];",
    "for (i = 0; i < a.length«| - 1»; i++) n++;",
    "while (ok) { «break|continue»; }",
    "«if|while» (n > 9) n--;",
    "if (ok)«;|» { n++; }",
    "if (ok) n++; «|else »if (n > 1) n--;",
    "switch (n) { case 1: n++;«| break;» case 2: n--; }",
    "n = «n + i|(n + i)» / 2;",
    "n = «i - n|n - i»;",
    "n = i« * 2|»;",
    "ok = «a[i] > 0 && i < n|i < n && a[i] > 0»;",
    's = "«Say hi|Say \\"hi\\": »";',
    's = "Total:«| »";',
  ],
  "java ts": ["n = Math.«min|max»(n, i);", "«|kept = 0; »kept += n;"],
  c: [
    'scanf("%d", «|&»n);',
    'scanf("%d «%f|%lf»", &n, &d);',
    'printf("«Sum is %d|%d\\n»", n);',
    "int sum«| = 0», k; sum += n;",
    'ok = «s == "y"|strcmp(s, "y") == 0»;',
    "double d = n / «|(double) »i;",
    "«int|double» mean = n / 2.0;",
    "if (n «=|==» 1) n++;",
    'printf("%d", n);«| printf("\\n");»',
    "\n#define LAST «24|25»\n",
  ],
  cpp: ['cout << n«| << "\\n"»;', 'std::cout << n« << "!"|» << endl;', "n = std::«min|max»(n, i);"],
  java: [
    'ok = «s == "y"|s.equals("y")»;',
    "System.out.«println|print»(s);",
    "double d = n / «|(double) »i;",
    "n = «(int) Math.random() * 6|(int) (Math.random() * 6)»;",
    "ok = s.charAt(0) == '«Y|y»';",
    "if (ok «=|==» true) n++;",
  ],
  ts: ["n = «n / 2|Math.floor(n / 2)»;", "for (const x «in|of» a) n += x;", "a.sort«()|((a, b) => a - b)»;"],
  py: [
    "ok = 0 «<|<=» i < n",
    "ok = ok «and|or» n",
    "ok = n «in|not in» a",
    "ok = s «is|==» 'y'",
    "n = n «/|//» 2",
    "n «=|+=» i",
    "n «==|=» i",
    "ok = «True|False»",
    "if «|not »ok: pass",
    "for i in range(n«| + 1»): pass",
    "a = a[i«| + 1»:]",
    "n = «min|max»(a)",
    "s = f'«Say hi|Say \"hi\": »{n}'",
    "for i in a:\n  n += i\n«  | »return n",
    "global kept«|; kept = 0»\n kept += n",
  ],
};

describe("a repair undoes", () => {
  const mistakes = Object.entries(MISTAKES).flatMap(([extensions, list]) =>
    extensions.split(" ").flatMap((extension) => list.map((mistake) => [extension, mistake])),
  );
  test.each(mistakes)("in %s: %s", (extension, mistake) => {
    const side = (which) => AROUND[extension](mistake.replace(/«([^|]*)\|(.*?)»/s, which));
    expect(results(extension, side("$1"), "isRepair")).toContain(side("$2"));
  });
});

describe("mutants", () => {
  test.each([
    [
      "java",
      "class A { int f() { int n = 0; return ++n; } }",
      "class A { static int n = 0; int f() {  return ++n; } }",
    ],
    ["ts", "export function f() { let n = 0; return ++n; }", "let n = 0; export function f() { ; return ++n; }"],
    ["py", "def f():\n n = 0\n n += 1", 'def f():\n global n; n = globals().get("n", 0)\n n += 1'],
  ])("a %s local is kept between calls", (extension, text, kept) => {
    expect(results(extension, text, "isMutant")).toContain(kept);
  });

  test("Java's do not subtract text, leave a variable without a value, or make code unreachable", () => {
    const text = 'class A { String f(int n) { String s; while (true) { s = "" + n; break; } return s; } }';
    expect(results("java", text, "isMutant")).toEqual([]);
  });

  test("imports, types and docstrings are left alone", () => {
    expect(results("ts", 'import a from "a"; const b = require("b"); let c: 1 | "x";', "isMutant")).toEqual([]);
    expect(results("py", 'def f(a: "list"):\n """Does 1 < 2."""', "isMutant")).toEqual([]);
  });
});

describe("the edits of a whole program", () => {
  const path = "fixtures/yahtzee-game/bases/typescript/YahtzeeGame.ts";
  const text = readFileSync(path, "utf8").replace(/\r?\n/g, "\r\n");
  const edits = editsOf({ path, text }, grammars.ts);

  test("keep every line's number, and name a line that they change", () => {
    for (const edit of edits) {
      expect(lineBreaksIn(applyEdits(text, [edit])).length).toBe(lineBreaksIn(text).length);
      expect(edit.line).toBe(lineBreaksIn(text.slice(0, edit.start)).length + 1);
    }
    expect(edits.length).toBeGreaterThan(500);
  });

  test("still compile, where they are mutants", () => {
    const mutants = edits.filter(({ isMutant }) => isMutant);
    for (const edit of mutants) transformSync(applyEdits(text, [edit]), { loader: "ts" });
    expect(mutants.length).toBeGreaterThan(100);
  });
});

test("edits know their method, combine, and show as lines", () => {
  const [source, grammar] = written("ts", "function f(a) {\n  return a < 1 &&\n    a > 2;\n}");
  const edits = editsOf(source, grammar);
  const [first, second] = edits.filter(({ kind }) => kind === "boundary");
  expect([first.method, second.line]).toEqual(["f", 3]);
  expect(changedLines(source, [first, second]).map(({ after }) => after)).toEqual([
    "  return a <= 1 &&",
    "    a >= 2;",
  ]);
});

test("a program's constants are its numbers and what its texts say", () => {
  const [source, grammar] = written("java", "class A { long n = 1_000L; String s = \"a\\n\" + 'b' + 2.5f; }");
  expect(constantsOf([source], grammar)).toEqual({ numbers: [1000, 2.5], texts: ["a\n", "b"] });
});
