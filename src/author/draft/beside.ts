import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { stemOf } from "../../languages/given.ts";
import { languageOf } from "../../languages/registry.ts";
import { withCodeOnly } from "../../model/notebook.ts";
import type { SourceText } from "../../model/result.ts";
import type { WrittenItem } from "../../spec/schema.ts";
import { decodeSource } from "../../support/files.ts";

/** What lies beside a reference without being part of it: the course's tests and its libraries. Paths are whole. */

const USES_FRAMEWORK = /^\s*(import|from) +(static +)?(org\.junit|pytest|unittest)\b/m;
const HOLDS_TESTS = /@(Parameterized)?Test\b|^\s*(async )?def test/m;
const TEST_FOLDERS = [".", "test", "tests", "../test", "../tests", "../../test/java"];
const JAR_FOLDERS = [".", "lib", "libs"];

/** A file of tests, or one that serves or starts them. */
export function servesTests({ path, text }: SourceText): boolean {
  return USES_FRAMEWORK.test(text) || (/^(test_.*|.*_test)\.py$/.test(basename(path)) && HOLDS_TESTS.test(text));
}

/** Of these files and those in the usual folders for tests, the ones with tests that name a file of the reference. */
export function testsOf(reference: SourceText[], root: string, others: string[]): SourceText[] {
  const paths = new Set([...others, ...TEST_FOLDERS.flatMap((folder) => filesIn(join(root, folder)))]);
  const names = reference.map(({ path }) => stemOf(path));
  return [...paths]
    .filter((path) => languageOf(path) === languageOf(reference[0]?.path ?? ""))
    .map(sourceAt)
    .filter((file) => servesTests(file) && HOLDS_TESTS.test(file.text))
    .filter(({ text }) => text.split(/\W+/).some((word) => names.includes(word)));
}

export function itemOfTests({ path, text }: SourceText): WrittenItem {
  const key = path.endsWith(".java")
    ? "junit"
    : /\bpytest\b/.test(text) || !/TestCase\b/.test(text)
      ? "pytest"
      : "unittest";
  return { points: 10, [key]: path };
}

export function jarsIn(root: string): string[] {
  return JAR_FOLDERS.flatMap((folder) => filesIn(join(root, folder))).filter((path) => path.endsWith(".jar"));
}

export function sourceAt(path: string): SourceText {
  return withCodeOnly({ path, text: decodeSource(readFileSync(path)) });
}

function filesIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ name }) => join(folder, name)).sort();
}
