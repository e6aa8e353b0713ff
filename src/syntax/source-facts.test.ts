import { describe, expect, test } from "vitest";
import { grammars, written } from "../../test/grammars.ts";
import { SourceFacts } from "./source-facts.ts";

function factsOf(extension, text, others = {}) {
  const more = Object.entries(others).map(([name, other]) => written(extension, other, name)[0]);
  return new SourceFacts([written(extension, text)[0], ...more], grammars[extension]);
}

describe("whether f recurses", () => {
  test.each([
    [true, "java", "class A { int f(int n) { return n < 1 ? 0 : f(n - 1); } }"],
    [true, "java", "class A { int f(int n) { return f(n, 0); } int f(int n, int s) { return A.f(n - 1, s); } }"],
    [true, "java", "class A { void f() { g(); } void g() { this.h(); } void h() { g(); } }"],
    [true, "java", "class A { A next; int f() { return size(); } int size() { return 1 + next.size(); } }"],
    [
      true,
      "java",
      "class A { A rest() { return null; } int f() { return size(); } int size() { return rest().size(); } }",
    ],
    [true, "java", "class A { void f(A a) { a.all.forEach(this::f); } }"],
    [true, "java", "int f(int n) { return f(n); } void main() {}"],
    [false, "java", "class A { int f(int n) { return f(n, 0); } int f(int n, int s) { return s; } }"],
    [false, "java", "class A { int f(String s) { return f(s.length()); } int f(int n) { return n; } }"],
    [false, "java", "class A { List<A> all; int f() { return size(); } int size() { return all.size(); } }"],
    [false, "java", "class A { int f(int n) { return max(n, 1); } int max(int a, int b) { return Math.max(a, b); } }"],
    [false, "java", "class B { void f() {} } class A extends B { void f() { super.f(); } }"],
    [false, "java", 'class A { void f() { int f = 1; g("f()" + f); /* f(); */ } void h() { h(); } }'],
    [true, "ts", "const f = (n) => (n ? f(n - 1) : 0);"],
    [true, "ts", "function f(a) { const go = (i) => go(i + 1); return go(0); }"],
    [true, "ts", "function f(a) { return a.map(f); }"],
    [true, "ts", "const f = function again(n) { return again(n); };"],
    [true, "ts", "module.exports = { f(n) { return this.f(n); } };"],
    [true, "ts", "class A { static f(n) { return A.#g(n); } static #g(n) { return A.f(n); } }"],
    [false, "ts", "function f(a) { f.calls++; return reverse(a); } function reverse(a) { return a.reverse(); }"],
    [false, "ts", "function f(f) { return f(1); }"],
    [true, "ts", "exports.f = (n) => n && exports.f(n - 1);"],
    [true, "ts", "const f = (n) => n && module.exports.f(n - 1); module.exports = { f };"],
    [true, "ts", "const f = remember((n) => n && f(n - 1));"],
    [true, "ts", "namespace A { export function f(n) { return g(n); } function g(n) { return A.f(n); } }"],
    [true, "py", "f = lru_cache(None)(lambda n: n and f(n - 1))"],
    [true, "py", "def f(n):\n return [f(m) for m in n]"],
    [true, "py", "def f(n):\n return f(n - 1)\nf = f(3)"],
    [
      true,
      "py",
      "class N:\n def f(self, v):\n  self.insert(v)\n def insert(self, v):\n  self.left = N()\n  self.left.insert(v)",
    ],
    [false, "py", "class S:\n def f(self):\n  self.pop()\n def pop(self):\n  return self.items.pop()"],
    [false, "py", "class S:\n def f(self):\n  self.max()\n def max(self):\n  return max(self.items)"],
    [false, "py", "def f(a):\n f = 0\n return f"],
  ])("is %s for %s: %s", (expected, extension, text) => {
    expect(factsOf(extension, text).recursionIn("f").length > 0).toBe(expected);
  });
});

describe("whether a program uses", () => {
  const inJava = (imports, code) => `${imports} class A { void f(int[] a) { ${code} } }`;
  test.each([
    ["Arrays.sort", true, "java", inJava("import java.util.*;", "Arrays.sort(a);")],
    ["Arrays.sort", true, "java", inJava("", "java.util.Arrays.sort(a);")],
    ["Arrays.sort", true, "java", inJava("import static java.util.Arrays.sort;", "sort(a);")],
    ["java.util.Arrays.sort", true, "java", inJava("import static java.util.Arrays.*;", "sort(a);")],
    ["Arrays.sort", true, "java", inJava("", "Consumer<int[]> c = Arrays::sort;")],
    ["Arrays.sort", true, "java", "class Arrays { void sort(int[] a) { java.util.Arrays.sort(a); } }"],
    [
      "Arrays.sort",
      false,
      "java",
      inJava("import java.util.Arrays;", 'Arrays.fill(a, 0); g("Arrays.sort(a)"); // Arrays.sort(a)\n'),
    ],
    [
      "sort",
      false,
      "java",
      "import static java.util.Arrays.*; class A { void sort() {} void f() { sort(); new A().sort(); } }",
    ],
    ["sort", true, "java", "class A { List<A> all; void sort() { all.sort(null); } }"],
    ["Math.max", true, "java", inJava("import static java.lang.Math.*;", "int max = max(1, 2);")],
    ["Math.max", false, "java", inJava("import static java.lang.Math.*;", "int max = 1; IntStream.of(max).max();")],
    ["String.contains", true, "java", inJava("", 'in.nextLine().trim().contains("a");')],
    ["ArrayList", true, "java", inJava("", "var all = new java.util.ArrayList<String>();")],
    ["ArrayList", false, "java", inJava("import java.util.ArrayList;", "")],
    [
      "Stack",
      false,
      "java",
      "class Stack { void push() {} } class A { Stack s = new Stack(); void f() { s.push(); } }",
    ],
    ["java.util.stream", true, "java", inJava("import java.util.*;", "Arrays.stream(a).sum();")],
    ["java.util.stream", true, "java", inJava("import java.util.stream.*;", "")],
    ["java.util.stream", false, "java", inJava("import java.util.*;", "int stream = 1; g(stream);")],
    ["while", true, "java", inJava("", "do {} while (true);")],
    ["break", true, "java", inJava("", "for (;;) break;")],
    ["break", false, "java", inJava("", "for (;;) switch (1) { case 1: break; }")],
    ["Arrays.sort", true, "ts", "const f = (a) => [...a].toSorted();"],
    ["Arrays.sort", true, "ts", "Array.prototype.sort.call(a);"],
    ["Arrays.sort", false, "ts", "function sort(a) {} class A { sort() {} } sort([]); new A().sort();"],
    ["Arrays.sort", false, "ts", "const tools = { sort(a) {} }; tools.sort([]);"],
    ["Math.max", true, "ts", "const { max: most } = Math; most(1, 2);"],
    ["Math.max", true, "ts", "const M = Math; [1].reduce(M.max);"],
    ["fs.readFileSync", true, "ts", 'import { readFileSync as read } from "node:fs"; read(0);'],
    ["fs", true, "ts", 'const files = require("fs");'],
    ["HashMap", true, "ts", "const seen = new Map();"],
    ["Collections.sort", true, "py", "def f(a):\n return sorted(a)"],
    ["Arrays.sort", true, "py", "def sort(a):\n a.sort()"],
    ["sorted", true, "py", "order = sorted\norder([])"],
    ["sorted", false, "py", "def f(a):\n sorted = []\n return sorted"],
    ["sorted", false, "py", "def sorted(a):\n pass\nsorted([])"],
    ["Math.max", false, "py", "def f(a, max):\n return max + a.max"],
    ["collections", true, "py", "from collections import Counter as C"],
    ["math.sqrt", true, "py", "import math as m\nm.sqrt(2)"],
    ["Math.sqrt", true, "py", "from math import *\nsqrt(2)"],
    ["str", false, "py", "def f(s: str) -> str:\n return s.lower()"],
    ["sort", false, "ts", "sort = []; sort.push(1);"],
    ["Arrays.sort", false, "py", "def f():\n return sort"],
    ["Arrays.sort", false, "ts", "namespace T { export function sort(a) {} function f(a) { T.sort(a); } }"],
    ["Arrays.sort", false, "ts", "const t = {}; t.sort = (a) => a; function f(a) { t.sort(a); }"],
    ["Arrays.sort", false, "ts", "function sort(a) {} const t = { sort }; function f(a) { t.sort(a); }"],
    ["Arrays.sort", true, "ts", "function sort(a) { a.sort(); }"],
    ["Arrays.sort", false, "py", "def f(a):\n sort(a)"],
    ["sort", false, "ts", "function f(a) { sort(a); }"],
    ["os.path", true, "py", "import os\nos.path.exists(a)"],
    ["loops", true, "py", "n = sum(x for x in a)"],
    ["ArrayList", false, "py", "a = []"],
  ])("%s is %s for %s: %s", (name, expected, extension, text) => {
    expect(factsOf(extension, text).usesOf(name).length > 0).toBe(expected);
  });
});

test.each([
  [
    "java",
    "class Main { void sumAll() {\nUtil.sort(); }\nvoid other() { for (;;) {} } }",
    "class Util {\nstatic void sort() { while (true) {} } }",
  ],
  [
    "ts",
    'import { sort as s } from "./Util.js";\nfunction sumAll() { s(); }\nfor (;;) {}',
    "export function sort() {\nwhile (true) {} }",
  ],
  ["py", "import Util\ndef sum_all(): Util.sort()\nfor x in a: pass", "def sort():\n while True: pass"],
])("in %s, a method stands for the helpers that it reaches, in other files too", (extension, main, Util) => {
  const facts = factsOf(extension, main, { Util });
  expect(facts.usesOf("loops", "Main.sumAll")).toEqual([{ file: `Util.${extension}`, line: 2, method: "sort" }]);
  expect(facts.usesOf("loops").map(({ line }) => line)).toEqual([3, 2]);
  expect(facts.usesOf("sort")).toEqual([]);
  expect(facts.callsOf("sort", "sumAll").map(({ line }) => line)).toEqual([2]);
  expect([facts.hasMethod("sumAll"), facts.hasMethod("absent")]).toEqual([true, false]);
});

test("what does a Java type's job meets a rule that requires it", () => {
  expect(factsOf("py", "a = []").meetsRequirement("java.util.ArrayList")).toBe(true);
  expect(factsOf("py", "a = 1").meetsRequirement("ArrayList")).toBe(false);
});

test("a call of what a variable holds is unknown, and one of the library or of a helper is not", () => {
  const facts = factsOf("py", "def f(n, again):\n return again(n)\ndef g(n):\n return abs(h(n))\ndef h(n): pass");
  expect([facts.unknownCallsIn("f").map(({ line }) => line), facts.unknownCallsIn("g")]).toEqual([[2], []]);
});
