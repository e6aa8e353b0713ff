import { expect, test } from "vitest";
import { grammars, written } from "../../../../test/grammars.ts";
import { changedLines, editsIn } from "../../../syntax/edits/index.ts";
import { mendsFor } from "../../../syntax/mends/index.ts";
import { findAll } from "../../../syntax/outline.ts";
import { ParsedFile } from "../../../syntax/parsed-file.ts";
import { SourceFacts } from "../../../syntax/source-facts.ts";
import { methodsOf } from "../../../syntax/tokens.ts";
import { stretchFor } from "../../../syntax/variants/stretches.ts";
import { outlineOf } from "./outline.ts";

const factsOf = (extension, ...texts) =>
  new SourceFacts(
    texts.map((text, at) => written(extension, text, `part${at}`)[0]),
    grammars[extension],
  );

test.each([
  [true, "c", "int f(int); int f(int n) { return n ? f(n - 1) : 0; }"],
  [true, "c", "int f(int n) { return g(n); }", "int g(int n) { return f(n); }"],
  [false, "c", 'int f(void); int f(void) { int g = 1; return printf("f()", g); } int g() { return g(); }'],
  [true, "cpp", "struct A { int size(); };", "int A::size() { return 1 + size(); } int f(A &a) { return a.size(); }"],
  [false, "cpp", "int f(int n) { return f(n, 0); } int f(int n, int s) { return s; }"],
  [false, "cpp", "int size(vector<int> v) { return v.size(); } int f() { return size({}); }"],
])("recursion is %s in %s: %s", (recurses, extension, ...texts) => {
  expect(factsOf(extension, ...texts).recursionIn("f").length > 0).toBe(recurses);
});

test.each([
  [true, "c", "sort", "int main() { qsort(a, 3, 4, by); }"],
  [true, "c", "string.h", "#include <string.h>\nint main() {}"],
  [false, "c", "strlen", "int main() { return strlen(s); }", "int strlen(char *s) { return 0; }"],
  [false, "c", "break", "int main() { for (;;) switch (n) { case 1: break; } }"],
  [true, "cpp", "std::sort", "using namespace std; int main() { sort(a, a + 3); }"],
  [true, "cpp", "sort", "int main() { std::sort(a, a + 3); }"],
  [true, "cpp", "vector", "int main() { std::vector<int> all; }"],
  [false, "cpp", "vector", "#include <vector>\nint main() { int vector = 1; return vector; }"],
  [false, "cpp", "sort", "class A { void sort(); }; void A::sort() {} int main() { A a; a.sort(); }"],
  [true, "cpp", "loops", "int main() { for (auto &x : all) x++; }"],
])("it is %s that this %s uses %s: %s", (uses, extension, name, ...texts) => {
  expect(factsOf(extension, ...texts).usesOf(name).length > 0).toBe(uses);
});

test.each(["c", "cpp"])("in %s, names and layout do not change a function's fingerprint", (extension) => {
  const printOf = (text) => methodsOf(...written(extension, text))[0].fingerprint;
  const first = printOf("int sum(int *a, int n) { int s = 0; while (n--) s += a[n]; return s; }");
  expect(printOf("int all(int *v,int k){\n int t=0; /* so far */\n while(k--){ t+=v[k]; }\n return t;}")).toBe(first);
  expect(printOf("int sum(int *a, int n) { int s = 0; while (n--) s -= a[n]; return s; }")).not.toBe(first);
});

test.each([
  ["c", "\nint main() {\n  return 0\n}", "expected ';'", "\nint main() {\n  return 0;\n}"],
  ["c", "\nint main() {\n  puts(s);\n}", "implicit 'puts'", "#include <stdio.h>\nint main() {\n  puts(s);\n}"],
  ["c", "\nint main() {\n  Printf(s);\n}", "implicit 'Printf'", "\nint main() {\n  printf(s);\n}"],
  ["cpp", "\nint main() {\n  cout << 1;\n}", "'cout' was not declared", "\nint main() {\n  std::cout << 1;\n}"],
])("in %s, %j is mended", (extension, text, message, mended) => {
  const [source, grammar] = written(extension, text);
  expect(mendsFor(source, { line: 3, message }, [source], grammar).mechanical.map((one) => one.text)).toContain(mended);
});

/** The edit that turns the body of a function into `mended`. */
function editTo(extension, body, mended) {
  const file = new ParsedFile(...written(extension, `void f(int n) {\n${body}\n}`));
  const edit = editsIn(file).find((one) => changedLines(file.source, [one])[0].after === mended);
  return { prior: edit?.prior, sharesBuild: Boolean(edit && stretchFor(edit, file)) };
}

test.each([
  ["int *a = malloc(n + 1);", "int *a = malloc((n + 1) * sizeof(*a));"],
  ["list->items = (long *) realloc(old, n);", "list->items = (long *) realloc(old, n * sizeof(*list->items));"],
  ["struct node *p = malloc(sizeof(p));", "struct node *p = malloc(sizeof(*p));"],
])("the size of a block is mended in %s", (body, mended) => {
  expect(editTo("c", body, mended).prior).toBeGreaterThan(0);
});

test.each(["c", "cpp"])("in %s, a first value is cheap to try, and likeliest where it is read", (extension) => {
  const firstValue = (rest) => editTo(extension, `int s; ${rest}`, `int s = 0; ${rest}`);
  for (const rest of ["s += n;", "s = s + n;", "if (n > s) s = n;"])
    expect(firstValue(rest)).toEqual({ prior: 1, sharesBuild: true });
  for (const rest of ["s = n; s++;", 'scanf("%d", &s);']) expect(firstValue(rest).prior).toBeLessThan(0.5);
});

test("an outline has each function's lines and texts", () => {
  const text = 'char *name(void);\nchar *name(void)\n{\n\n  /* Fixed. */\n  return "Ada";\n}\n';
  const [method, other] = outlineOf(new ParsedFile(...written("c", text)));
  expect([method, other]).toMatchObject([
    { name: "name", line: 2, endLine: 7, codeLines: 4, parameters: [] },
    undefined,
  ]);
  expect(findAll(method.body, "text")).toEqual([["text", "Ada"]]);
});
