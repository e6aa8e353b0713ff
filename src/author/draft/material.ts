import { statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { readSubmission } from "../../course/intake/read-submission.ts";
import { grammarOf, languageOfAll } from "../../languages/choose.ts";
import type { LanguageEntry } from "../../languages/entry.ts";
import { stemOf } from "../../languages/given.ts";
import { sourceExtensions } from "../../languages/registry.ts";
import { UsageError } from "../../model/errors.ts";
import type { SourceText } from "../../model/result.ts";
import type { WrittenSpec } from "../../spec/schema.ts";
import { ParsedFile } from "../../syntax/parsed-file.ts";
import { jarsIn, servesTests, sourceAt, testsOf } from "./beside.ts";
import { Examples, promptedCode } from "./examples.ts";
import type { Sample, Samples } from "./samples.ts";

/** All that an author hands to `init`, sorted by what it is for. */
export interface Material {
  entry: LanguageEntry;
  /** The reference's own files, by their paths from `root`. */
  sources: SourceText[];
  root: string;
  /** The keys of the spec that hold whatever students must write. Their paths are whole. */
  setting: Partial<WrittenSpec>;
  /** Files of the course's own tests, by their whole paths. */
  tests: SourceText[];
  /** The samples that are runs of a program. */
  runs: Sample[];
  /** The code of the other samples. */
  calls: string[];
  /** The calls in those, in the tests and in doctests. They show what the handout allows. */
  handout: Examples;
  /** Those calls, and the ones with which the reference tries itself out. */
  examples: Examples;
}

/** A file with so many methods, most of which the rest of the reference never names, is a course's library. */
const LIBRARY_METHODS = 10;

export async function readMaterial(path: string, samples: Samples): Promise<Material> {
  const { sources: all, problem, uploads } = await readSubmission(path);
  const written = all.filter((source) => !servesTests(source));
  if (problem || uploads || written.length === 0)
    throw new UsageError(`${path} is no reference. Name a ${sourceExtensions()} file, or a folder of them.`);
  const whole = resolve(path).replaceAll(sep, "/");
  const named = all.find((source) => whole.endsWith(`/${source.path}`))?.path ?? "";
  const root = statSync(path).isDirectory() ? whole : whole.slice(0, whole.length - named.length);
  const entry = languageOfAll(written);
  const grammar = await grammarOf(entry);

  const own = written.filter((source) => entry.files.isSource(source.path));
  const handedOut = samples.sourceFiles.filter((file) => entry.files.isSource(file) && !servesTests(sourceAt(file)));
  const isLibrary = (source: SourceText): boolean => {
    const words = new Set(own.flatMap((other) => (other === source ? [] : other.text.split(/\W+/))));
    const names = new Set([...new ParsedFile(source, grammar).methods.values()].map(({ name }) => name));
    const used = [...names].filter((name) => words.has(name));
    return words.has(stemOf(source.path)) && names.size >= LIBRARY_METHODS && used.length * 3 < names.size;
  };
  const isHandedOut = (source: SourceText): boolean =>
    handedOut.some((file) => basename(file) === basename(source.path));
  const libraries = own.filter((source) => !isHandedOut(source) && isLibrary(source));
  const sources = own.filter((source) => !isHandedOut(source) && !libraries.includes(source));
  if (sources.length === 0)
    throw new UsageError(
      `The samples hold all of ${path}, so students would be given it. Move it out of their folder.`,
    );
  const tests = testsOf(sources, root, [...all.map((source) => join(root, source.path)), ...samples.sourceFiles]);

  const files = sources.map((source) => new ParsedFile(source, grammar));
  const callable = files.flatMap(({ methods, classes }) => [...methods.values(), ...classes.values()]);
  const holdsCalls = ({ input }: Sample): boolean =>
    callable.some(
      ({ name }) => name !== "main" && input.some((line) => line.split(/[^\w(]+|(?<=\()/).includes(`${name}(`)),
    );
  const calls = samples.runs.filter(holdsCalls).map(({ input }) => promptedCode(input.join("\n")) || input.join("\n"));
  const doctests = sources.map(({ text }) => promptedCode(text));
  const [handout, examples] = [new Examples(grammar), new Examples(grammar)];
  for (const text of [...calls, ...doctests, ...tests.map((test) => test.text)])
    for (const one of [handout, examples]) one.read({ path: "", text });
  for (const source of sources) examples.read(source, true);

  const isJar = (file: string): boolean => file.endsWith(".jar");
  const setting = {
    languages: [entry.name],
    given: [...handedOut, ...libraries.map((source) => join(root, source.path))],
    classPath: entry.name === "java" ? [...jarsIn(root), ...samples.dataFiles.filter(isJar)] : [],
    files: samples.dataFiles.filter((file) => !isJar(file)),
  };
  return {
    ...{ entry, sources, root, tests, calls, handout, examples },
    setting: Object.fromEntries(Object.entries(setting).filter(([, list]) => list.length > 0)),
    runs: samples.runs.filter((sample) => !holdsCalls(sample)),
  };
}
