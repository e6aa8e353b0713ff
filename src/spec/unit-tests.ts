import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { FoundTest } from "../languages/entry.ts";
import { stemOf } from "../languages/given.ts";
import { languageOf } from "../languages/registry.ts";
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

/** All that the `junit` keys of a rubric name. */
export interface Suite {
  sources: SourceText[];
  tests: ListedTest[];
  unitTests: UnitTests;
}

export async function readSuite(file: YamlFile, written: WrittenSpec, spec: Spec): Promise<Suite | undefined> {
  const named = Object.entries(written.rubric).flatMap(([id, { junit = [] }]) =>
    [junit].flat().map((path, at) => ({ path, key: ["rubric", id, "junit", at] as KeyPath })),
  );
  const [first] = named;
  if (!first) return undefined;
  const onDisk = new Map<string, string>();
  const sources = named.flatMap(({ path, key }) => {
    const [full, known] = [pathAt(file, key, path), onDisk.get(basename(pathAt(file, key, path)))];
    if (!languageOf(path)?.readTests || languageOf(path) !== languageOf(first.path))
      throw mistakeAt(
        file,
        key,
        `${path} is not a source file of JUnit tests. For pairs of input and output, use "tests".`,
      );
    if (known && known !== full) throw mistakeAt(file, key, `Two files are named ${basename(full)}. Rename one.`);
    onDisk.set(basename(full), full);
    return known ? [] : [{ path: basename(full), text: readText(file, key, path) }];
  });
  const located = sources.map(({ path, text }) => ({ path: onDisk.get(path) ?? path, text }));
  const resources = placed(file, [], first.key, () => resourcesOf(located, pathAt(file, first.key, ".")));
  const neighbours = [...new Set(located.map(({ path }) => dirname(path)))].flatMap((folder) => readdirSync(folder));
  const read = await languageOf(first.path)
    ?.readTests?.({ files: sources, spec, resources, neighbours })
    .catch((error: unknown) => {
      throw error instanceof Mistake ? mistakeAt(file, first.key, error.message) : error;
    });
  if (!read) return undefined;
  const tests = read.tests.map((test) => ({
    ...test,
    key: keyOf(stemOf(test.listedIn), [...test.owner, test.name].join("$"), 0),
    place: `${onDisk.get(test.file) ?? test.file}:${test.line}`,
  }));
  const stored = tests.map(({ title, line, place, points, hidden, ...test }) => test);
  const files = read.files.map(({ path }) => path);
  return { sources: read.files, tests, unitTests: { files, tests: stored, libraries: read.libraries, resources } };
}

/** An item's tests, by the ids of their parts. A name that two classes share is written after its class. */
export function testsOfItem({ junit = [], only }: WrittenItem, suite: Suite | undefined): Map<string, ListedTest> {
  const files = [junit].flat().map((path) => basename(path.replaceAll("\\", "/")));
  const all = suite?.tests.filter(({ listedIn }) => files.includes(listedIn)) ?? [];
  if (files.length > 0 && all.length === 0)
    throw new Mistake(`${files.join(", ")} has no test that is switched on. Mark each with @Test.`);
  const fullName = ({ owner, name }: ListedTest): string => `${owner.at(-1)}.${name}`;
  const idOf = (test: ListedTest): string =>
    all.filter(({ name }) => name === test.name).length > 1 ? fullName(test) : test.name;
  const chosen = [only ?? "*"].flat().flatMap((pattern) => {
    const fits = new RegExp(`^${pattern.replace(/[^\p{L}\d_*]/gu, ".").replaceAll("*", ".*")}$`, "u");
    const found = all.filter((test) => fits.test(test.name) || fits.test(fullName(test)));
    if (only && found.length === 0)
      throw new Mistake(
        `"only" names ${pattern}, which is no test under "junit". ${didYouMean(pattern, all.map(idOf))}`,
      );
    return found;
  });
  return new Map(all.filter((test) => chosen.includes(test)).map((test) => [idOf(test), test]));
}
