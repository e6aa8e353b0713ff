import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { FoundTest } from "../languages/entry.ts";
import { stemOf } from "../languages/given.ts";
import { languageNamed, languageOf } from "../languages/registry.ts";
import { Mistake } from "../model/errors.ts";
import type { SourceText } from "../model/result.ts";
import { keyOf } from "../model/signature.ts";
import type { Spec } from "../model/spec.ts";
import type { UnitTest, UnitTests } from "../model/unit-tests.ts";
import { didYouMean } from "../support/nearest.ts";
import { type KeyPath, mistakeAt, type YamlFile } from "../support/yaml.ts";
import { placed } from "./layers.ts";
import type { WrittenItem, WrittenSpec } from "./schema.ts";
import { pathAt, readText } from "./spec-files.ts";
import { resourcesOf } from "./test-resources.ts";

export interface ListedTest extends FoundTest, Pick<UnitTest, "key"> {
  /** Its file and line on the author's machine. */
  place: string;
}

/** The keys by which an item names files of tests, each with the language of its framework. */
const FRAMEWORKS = { junit: "java", pytest: "python", unittest: "python", doctest: "python" } as const;
type Framework = keyof typeof FRAMEWORKS;

/** All the tests that a rubric names. */
export interface Suite {
  sources: SourceText[];
  tests: ListedTest[];
  unitTests: UnitTests;
}

export async function readSuite(file: YamlFile, written: WrittenSpec, spec: Spec): Promise<Suite | undefined> {
  const named = Object.entries(written.rubric).flatMap(([id, item]) =>
    testFilesOf(item).map(({ path, framework, at }) => ({
      path,
      framework,
      key: ["rubric", id, framework, at] as KeyPath,
    })),
  );
  const [first] = named;
  if (!first) return undefined;
  const language = languageNamed(FRAMEWORKS[first.framework]);
  const frameworks: Record<string, string> = {};
  const onDisk = new Map<string, string>();
  const sources = named.flatMap(({ path, framework, key }) => {
    const [full, known] = [pathAt(file, key, path), onDisk.get(basename(pathAt(file, key, path)))];
    if (FRAMEWORKS[framework] !== language.name)
      throw mistakeAt(file, key, `The tests of one spec must be in one language, and others are in ${language.title}.`);
    if (framework !== "doctest" && languageOf(path) !== language)
      throw mistakeAt(
        file,
        key,
        `${path} is not a source file of ${framework === "junit" ? "JUnit" : framework} tests. For pairs of input and output, use "tests".`,
      );
    if ((frameworks[basename(full)] ?? framework) !== framework)
      throw mistakeAt(
        file,
        key,
        `${path} is also under "${frameworks[basename(full)]}". Keep to one framework for it.`,
      );
    frameworks[basename(full)] = framework;
    if (known && known !== full) throw mistakeAt(file, key, `Two files are named ${basename(full)}. Rename one.`);
    onDisk.set(basename(full), full);
    return known ? [] : [{ path: basename(full), text: readText(file, key, path) }];
  });
  const located = sources.map(({ path, text }) => ({ path: onDisk.get(path) ?? path, text }));
  const resources = placed(file, [], first.key, () => resourcesOf(located, pathAt(file, first.key, ".")));
  const folders = [...new Set(located.map(({ path }) => dirname(path)))];
  const neighbours = folders.flatMap((folder) => readdirSync(folder));
  const readBeside = (name: string): string | undefined => {
    const path = [...folders, pathAt(file, first.key, ".")].map((folder) => join(folder, name)).find(existsSync);
    return path && readText(file, first.key, path);
  };
  const read = await language
    .readTests?.({ files: sources, spec, frameworks, resources, neighbours, readBeside })
    .catch((error: unknown) => {
      throw error instanceof Mistake ? mistakeAt(file, first.key, error.message) : error;
    });
  if (!read) return undefined;
  const tests = read.tests.map((test) => ({
    ...test,
    // A doctest is named after its function, and a key that ends in `main` would be taken for a program's.
    key: keyOf(stemOf(test.listedIn), [...test.owner, test.name, ...(test.writtenIn ? ["examples"] : [])].join("$"), 0),
    place: `${onDisk.get(test.writtenIn ?? test.file) ?? test.file}:${test.line}`,
  }));
  const stored = tests.map(({ title, writtenIn, line, place, points, hidden, ...test }) => test);
  const files = read.files.map(({ path }) => path);
  const { libraries, modules, sharesState } = read;
  return {
    sources: read.files,
    tests,
    unitTests: { files, tests: stored, libraries, resources, modules, sharesState },
  };
}

export function testFilesOf(item: WrittenItem | undefined): { path: string; framework: Framework; at: number }[] {
  return (Object.keys(FRAMEWORKS) as Framework[]).flatMap((framework) =>
    [item?.[framework] ?? []].flat().map((path, at) => ({ path, framework, at })),
  );
}

/** An item's tests, by the ids of their parts. A name that two classes share is written after its class. */
export function testsOfItem(item: WrittenItem, suite: Suite | undefined): Map<string, ListedTest> {
  const { junit, only } = item;
  const files = testFilesOf(item).map(({ path }) => basename(path.replaceAll("\\", "/")));
  const all = suite?.tests.filter(({ listedIn, writtenIn }) => files.includes(writtenIn ?? listedIn)) ?? [];
  if (files.length > 0 && all.length === 0)
    throw new Mistake(`${files.join(", ")} has no test that is switched on.${junit ? " Mark each with @Test." : ""}`);
  const fullName = ({ owner, name, listedIn }: ListedTest): string => `${owner.at(-1) ?? stemOf(listedIn)}.${name}`;
  const idOf = (test: ListedTest): string =>
    [test.name, fullName(test)].find(
      (id) => all.filter((one) => [one.name, fullName(one)].includes(id)).length === 1,
    ) ?? [stemOf(test.listedIn), ...test.owner, test.name].join(".");
  const chosen = [only ?? "*"].flat().flatMap((pattern) => {
    const fits = new RegExp(`^${pattern.replace(/[^\p{L}\d_*]/gu, ".").replaceAll("*", ".*")}$`, "u");
    const found = all.filter((test) => fits.test(test.name) || fits.test(fullName(test)));
    if (only && found.length === 0)
      throw new Mistake(
        `"only" names ${pattern}, which is no test of this item. ${didYouMean(pattern, all.map(idOf))}`,
      );
    return found;
  });
  return new Map(all.filter((test) => chosen.includes(test)).map((test) => [idOf(test), test]));
}
