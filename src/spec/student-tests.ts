import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { grammarOf } from "../languages/choose.ts";
import type { LanguageEntry } from "../languages/entry.ts";
import { languageOf } from "../languages/registry.ts";
import { Mistake } from "../model/errors.ts";
import type { SourceText } from "../model/result.ts";
import type { Check, Spec } from "../model/spec.ts";
import type { FaultyVersion } from "../model/student-tests.ts";
import { type KeyPath, mistakeAt, type YamlFile } from "../support/yaml.ts";
import type { WrittenSpec } from "./schema.ts";
import { pathAt, readText } from "./spec-files.ts";

/** Adds what the `studentTests` items of a rubric need: the framework's libraries, and the instructor's faulty versions. */
export async function withStudentTests(
  spec: Spec,
  file: YamlFile,
  { rubric, methods, classes }: WrittenSpec,
): Promise<Spec> {
  const names = spec.checks.flatMap(({ test }) => (test.kind === "student-tests" ? test.file : []));
  const stray = Object.keys(rubric).find((id) => rubric[id]?.faultyVersions && !rubric[id].studentTests);
  if (stray) throw mistakeAt(file, ["rubric", stray, "faultyVersions"], 'This key needs "studentTests" beside it.');
  if (names.length === 0) return spec;
  // A model solution may well come with its own tests.
  const reference = spec.answeredBy.reference?.filter(({ path }) => !names.includes(basename(path))) ?? [];
  const language = languageOf(reference[0]?.path ?? "");

  const checks: Check[] = [];
  let libraries: Spec["libraries"];
  for (const check of spec.checks) {
    const { id, test } = check;
    if (test.kind !== "student-tests") {
      checks.push(check);
      continue;
    }
    const refuse = (message: string): Error => mistakeAt(file, ["rubric", id, "studentTests"], message);
    if (!language) throw refuse('A student\'s tests are run on the reference. Name one under "reference".');
    if (!methods && !classes) throw refuse('List the methods that the tests may call, under "methods".');
    if (!language.readTests || languageOf(test.file) !== language)
      throw refuse(`${test.file} must be a file of pytest, unittest or JUnit tests, in the language of the reference.`);
    libraries ??= await language.testLibraries?.(spec.libraries ?? []).catch((error: unknown) => {
      throw error instanceof Mistake ? refuse(error.message) : error;
    });
    const written = rubric[id]?.faultyVersions;
    const versions =
      written && (await readVersions(written, file, ["rubric", id, "faultyVersions"], reference, language));
    checks.push({ ...check, test: { ...test, versions } });
  }
  return { ...spec, checks, answeredBy: { reference }, studentTests: { names, libraries: libraries ?? [] } };
}

/** A list gives only paths. A mapping gives each path the words for its fault. */
async function readVersions(
  written: string[] | Record<string, string>,
  file: YamlFile,
  listKey: KeyPath,
  reference: SourceText[],
  language: LanguageEntry,
): Promise<FaultyVersion[]> {
  const [{ methodsOf }, grammar] = await Promise.all([import("../syntax/tokens.ts"), grammarOf(language)]);
  const printsOf = (files: SourceText[]): { name: string; fingerprint: string }[] =>
    files.flatMap((source) => methodsOf(source, grammar));
  const right = printsOf(reference);
  const entries = Array.isArray(written) ? [...written.entries()] : Object.entries(written);
  if (entries.length === 0) throw mistakeAt(file, listKey, "The list is empty. Name a file, or remove the key.");
  return entries.map(([name, path]) => {
    const key = [...listKey, name];
    const isFolder = statSync(pathAt(file, key, path), { throwIfNoEntry: false })?.isDirectory();
    const paths = isFolder ? readdirSync(pathAt(file, key, path)).map((inner) => join(path, inner)) : [path];
    const files = paths
      .filter((one) => !isFolder || language.files.isSource(one))
      .map((one) => {
        const replaced = reference.find((own) => reference.length === 1 || basename(own.path) === basename(one));
        if (!replaced)
          throw mistakeAt(file, key, `${one} must have the name of the reference's file that it replaces.`);
        return { path: replaced.path, text: readText(file, key, one) };
      });
    if (files.every((one) => reference.some(({ text }) => text === one.text)))
      throw mistakeAt(file, key, `${path} holds nothing that differs from the reference, so no test could catch it.`);
    const method = printsOf(files).find((one) => !right.some(({ fingerprint }) => fingerprint === one.fingerprint));
    return { files, method: method?.name, fault: typeof name === "string" ? name : "a fault" };
  });
}
