import { expect, test } from "vitest";
import { withNewerJava } from "./newer-java.ts";

const LOST = "class, interface, enum, or record expected";
const inMain = (code) => `class A { public static void main(String[] args) { ${code} } }`;
const noMethod = (name, type) =>
  `cannot find symbol\n  symbol:   method ${name}()\n  location: variable x of type ${type}`;

async function waitsFor(text, messages, release = 17) {
  const errors = messages.map((message) => ({ file: "A.java", line: 1, column: 0, message }));
  const [first] = await withNewerJava(errors, [{ path: "A.java", text }], release);
  return first.waits?.match(/needs Java (\d+)/)[1];
}

test.each([
  ["25", "void main() { IO.println(1); }", LOST],
  ["25", `import module java.base;\n${inMain("")}`, "'.' expected"],
  ["22", inMain("if (args[0] instanceof Pair(int a, _)) {}"), "')' expected"],
  ["21", inMain("if (args[0] instanceof Pair(int a, int b)) {}"), "')' expected"],
  ["21", inMain("switch (o) { case String s when s.isEmpty() -> f(); default -> g(); }"), ": or -> expected"],
  ["21", inMain("x.getLast();"), noMethod("getLast", "java.util.ArrayList<java.lang.Integer>")],
])("Java %s is named for %s", async (release, text, message) => {
  expect(await waitsFor(text, [message])).toBe(release);
  expect(await waitsFor(text, [message], Number(release))).toBeUndefined();
});

test.each([
  ["a brace too many", "class A { int f() { return 1; } } public static void main(String[] args) {} }", [LOST]],
  ["a lost semicolon beside newer syntax", "void main() { int n = 1 }", [LOST]],
  ["a method that the student's own list lacks", inMain("x.getLast();"), [noMethod("getLast", "MyList")]],
  ["another error beside a newer method", inMain(""), [noMethod("getLast", "java.util.List<T>"), "missing return"]],
])("%s is the student's error", async (_, text, messages) => {
  expect(await waitsFor(text, messages)).toBeUndefined();
});
