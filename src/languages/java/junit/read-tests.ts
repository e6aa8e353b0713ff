import { Mistake } from "../../../model/errors.ts";
import type { SourceText } from "../../../model/result.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import type { FoundTest, TestFiles } from "../../entry.ts";
import { grammar } from "../grammar/index.ts";
import { type Jar, readClassPath } from "./class-path.ts";

interface TestClass {
  file: SourceText;
  node: SyntaxNode;
  name: string;
}

const TEST_MARKS = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"];
const OFF_MARKS = ["Disabled", "Ignore"];

/** Lists the tests in an instructor's files, and reads the jars that they need. */
export async function readTests(
  written: SourceText[],
  classPath: string[] | undefined,
  own: string[],
): Promise<TestFiles> {
  const frameworks = written.filter(({ text }) => /\bjunit\./.test(text)).map(frameworkOf);
  const jars = await readClassPath(classPath, frameworks, written.map(({ text }) => text).join("\n"));
  const files = written.map(({ path, text }) => ({ path, text: withSingleImports(text, jars, own) }));
  const classes = files.flatMap((file) =>
    grammar.parse(file.text).flatMap((node): TestClass[] => {
      if (node.type === "ERROR") throw new Mistake(`${file.path}:${node.line} has a syntax error. Correct it.`);
      const name = node.parts.length > 0 && grammar.classOf(node)?.name;
      return name ? [{ file, node, name }] : [];
    }),
  );
  const tests = classes.filter(isRun).flatMap((type) => testsOf(type, classes));
  return { files, tests, libraries: jars.map(({ classes: _, ...library }) => library) };
}

/** The name of its class in `runner/junit`. */
function frameworkOf({ text }: SourceText): string {
  return text.includes("org.junit.jupiter") ? "Junit5" : "Junit4";
}

/** A student's own `Test` or `Assert` would hide JUnit's from an import with a star, but not from one by name. */
function withSingleImports(text: string, jars: Jar[], own: string[]): string {
  const known = new Set(jars.flatMap(({ classes }) => classes));
  const taken = [...text.matchAll(/\b(?:import [\w.]+\.|class )(\w+)/g)].map(([, name]) => name);
  const words = [...new Set(text.match(/\b[A-Z]\w*/g))].filter((word) => ![...own, ...taken].includes(word));
  return text.replace(/\bimport\s+([\w.]+)\.\*\s*;/g, (line, name: string) =>
    [line, ...words.filter((word) => known.has(`${name}.${word}`)).map((word) => `import ${name}.${word};`)].join(" "),
  );
}

function isRun({ node }: TestClass): boolean {
  const isAbstract = node.type !== "class_declaration" || node.childOfType("modifiers")?.childOfType("abstract");
  return !isAbstract && !isOff(node) && !node.ancestor(isOff);
}

/** Its own tests, then those that it inherits. Overloads are one test. */
function testsOf(type: TestClass, classes: TestClass[]): FoundTest[] {
  const family = new Set([type]);
  for (const { node } of family) for (const parent of classes) if (isChildOf(parent.name, node)) family.add(parent);
  const isJunit3 = [...family].some(({ node }) => isChildOf("TestCase", node));
  const outer = classes.filter(({ file, node }) => file === type.file && node.contains(type.node));
  const tests = new Map<string, FoundTest>();
  for (const { file, node } of family) {
    for (const method of node.child("body")?.parts.filter((part) => part.type === "method_declaration") ?? []) {
      const name = method.child("name")?.text ?? "";
      const isTest = TEST_MARKS.some((mark) => annotation(method, mark)) || (isJunit3 && name.startsWith("test"));
      if (!isTest || isOff(method) || tests.has(name)) continue;
      tests.set(name, {
        owner: outer.map((one) => one.name),
        name,
        title: annotation(method, "DisplayName")
          ?.text.match(/"(.*)"/)?.[1]
          ?.replaceAll('\\"', '"'),
        framework: frameworkOf(file),
        listedIn: type.file.path,
        file: file.path,
        line: method.line,
        start: method.start,
        end: method.end,
      });
    }
  }
  return [...tests.values()];
}

function isChildOf(name: string, node: SyntaxNode): boolean {
  return grammar.classOf(node)?.parents.some((parent) => parent.split(".").at(-1) === name) ?? false;
}

function isOff(node: SyntaxNode): boolean {
  return OFF_MARKS.some((mark) => annotation(node, mark));
}

function annotation(node: SyntaxNode, name: string): SyntaxNode | undefined {
  return node.childOfType("modifiers")?.parts.find((part) => part.child("name")?.text.split(".").at(-1) === name);
}
