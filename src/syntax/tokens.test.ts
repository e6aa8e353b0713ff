import { describe, expect, test } from "vitest";
import { written } from "../../test/grammars.ts";
import { ParsedFile } from "./parsed-file.ts";
import { methodsOf, tokensOf } from "./tokens.ts";

const tokens = (extension, text) => tokensOf(new ParsedFile(...written(extension, text)));
const normal = (extension, text) =>
  tokens(extension, text)
    .map((token) => token.normal)
    .join(" ");
const print = (extension, text) => methodsOf(...written(extension, text))[0].fingerprint;

describe("tokens", () => {
  test.each([
    [
      "java",
      'int max = Math.max(1, 2.5); // no\nString s = "a";',
      "int <name> = Math . max ( <number> , <number> ) ; String <name> = <text> ;",
    ],
    ["ts", "let n = 1; f(`a $" + "{n} b`)", "let <name> = <number> ; f ( <text> $" + "{ <name> } )"],
    ["py", '"""Doc."""\nn = len(f"a{n}b")', "<name> = len ( <text> { <name> } )"],
  ])(
    "in %s, chosen names and literals are normalised and the library's names are kept",
    (extension, text, expected) => {
      expect(normal(extension, text)).toBe(expected);
    },
  );

  test("a file that does not parse keeps its tokens", () => {
    const right = "class A { int f(int a) { int b = a + 1; return b; } }";
    expect(normal("java", right.replace("1;", "1").slice(0, -1))).toBe(
      normal("java", right).replace("<number> ;", "<number>").slice(0, -2),
    );
  });

  test.each(["\n", "\r\n", "\r"])("lines that end in %j are counted, also after wide characters", (end) => {
    const found = tokens("java", ["\uFEFF// 🎲 é", "int a;", "", "int b;"].join(end)).filter(
      ({ kind }) => kind === "name",
    );
    expect(found.map(({ node }) => [node.text, node.line])).toEqual([
      ["a", 2],
      ["b", 4],
    ]);
  });

  test("nesting without end does not overflow the stack", () => {
    const text = `function f() { return ${"(".repeat(20_000)}1${")".repeat(20_000)}; }`;
    expect(methodsOf(...written("ts", text))).toHaveLength(1);
  });
});

describe("methods", () => {
  test.each([
    ["java", "class A {\n A() {}\n int f() {\n return 1;\n }\n}", ["new 2-2", "f 3-5"]],
    ["java", "import module java.base;\nint n;\nvoid main() {\n IO.println(n);\n}", ["main 3-5"]],
    [
      "ts",
      "const f = (a) =>\n a.map((x) => x);\nclass A { constructor() {} g = () => 1 }",
      ["f 1-2", "new 3-3", "g 3-3"],
    ],
    ["py", "class A:\n def __init__(self):\n  pass\n\n# end\ndef f():\n return 1\n", ["new 2-3", "f 6-7"]],
  ])("%s methods have names and lines", (extension, text, expected) => {
    expect(methodsOf(...written(extension, text)).map((m) => `${m.name} ${m.line}-${m.endLine}`)).toEqual(expected);
  });

  test.each([
    [
      "java",
      "int f(int a, int b) { if (a > b) return Math.max(a, 1); return b; }",
      "int g(int x, int max) {\n // Compare.\n if (x>max) { return Math.max(x, 1); }\n return (max);\n}",
      [
        ["a > b", "b > a"],
        ["max", "min"],
        ["1", "2"],
        [">", ">="],
      ],
    ],
    [
      "ts",
      "function f(a, b) { say('x', `$" + "{a}`); return b; }",
      'function g(p, q) {\n say("x", `$' + "{p}`)\n return q\n}",
      [
        ["'x'", "'y'"],
        ["{a}", "{b}"],
      ],
    ],
    [
      "py",
      "def f(a):\n for x in a:\n  print(x)\n  return 1",
      'def g(v):\n\t"""Doc."""\n\tfor e in v:\n\t\tprint( e )\n\t\treturn 1',
      [["  return", " return"]],
    ],
  ])("a %s fingerprint ignores names and layout, and nothing else", (extension, text, same, changes) => {
    expect(print(extension, same)).toBe(print(extension, text));
    for (const [from, to] of changes) expect(print(extension, text.replace(from, to))).not.toBe(print(extension, text));
  });
});
