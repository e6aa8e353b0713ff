import { acceptedBy } from "../languages/accepted.ts";
import type { LanguageEntry } from "../languages/entry.ts";
import { LANGUAGES, languageOf } from "../languages/registry.ts";
import { GraderError } from "../model/errors.ts";
import { CONSTRUCTS, type Spec } from "../model/spec.ts";
import { Cache } from "../support/cache.ts";
import { nearest } from "../support/nearest.ts";
import { mistakeAt, type YamlFile } from "../support/yaml.ts";
import type { WrittenSpec } from "./schema.ts";

const DOTTED_NAME = /^[\p{L}_$][\p{L}\d_$]*(\.[\p{L}_$][\p{L}\d_$]*)*$/u;
/** Some of Java's methods have these names, but an author who writes one means an operator or a statement. */
const MISLEADING = ["and", "or", "not", "in", "is", "loop"];
/** A course may forbid these without having installed them. */
const WELL_KNOWN_PACKAGES = /^(numpy|pandas|scipy|sympy)\b/;

/**
 * Refuses a name under `forbids` or `requires` that no program can use. Every program would pass such a `forbids`, and
 * the author would never find out.
 */
export async function refuseUnknownNames(file: YamlFile, written: WrittenSpec, spec: Spec): Promise<void> {
  const uses = spec.checks.flatMap(({ id, test }) => {
    if (test.kind !== "source" || !("features" in test.rule)) return [];
    const { kind, features } = test.rule;
    return features.map((feature) => ({ id, kind, feature, name: feature.replace(/^\.|(\(\)|\.\*)$/g, "") }));
  });
  const reference = spec.answeredBy.reference ?? [];
  const isOwn = (name: string, kind: string): boolean => {
    const words = [...spec.given, ...(kind === "requires" ? reference : [])].flatMap(({ text }) =>
      text.split(/[^\w$]/),
    );
    if (kind === "requires") words.push(...spec.methods.flatMap(({ key }) => key.split(/[./]/)));
    return name.split(".").every((word) => words.includes(word));
  };
  const open = uses.filter(({ name }) => !CONSTRUCTS.some((word) => word === name));
  const names = open.filter(({ name, kind }) => isName(name) && !isOwn(name, kind)).map(({ name }) => name);
  // The names in a course's own jars and packages are not listed, so any name may be one of them.
  const hasLibraries = ["classPath", "packages"].some((key) => key in written);
  const unknown = hasLibraries ? [] : await unknownAmong(names, spec, languageOf(reference[0]?.path ?? ""));
  const wrong = open.find(({ name }) => !isName(name) || unknown.includes(name));
  if (!wrong) return;
  const [item = "", part] = wrong.id.split("/");
  const meant = nearest(wrong.name, [...CONSTRUCTS, ...(await tabledNames(LANGUAGES))]);
  const fix = meant ? `Did you mean "${meant}"?` : "Correct it, or remove it.";
  throw mistakeAt(
    file,
    ["rubric", item, ...(part ? ["parts", part] : []), "source", wrong.kind],
    `No program can use "${wrong.feature}", since it is not in the library of any language that the spec accepts. ${fix} The words for code are ${CONSTRUCTS.join(", ")}.`,
  );
}

function isName(name: string): boolean {
  return DOTTED_NAME.test(name) && !MISLEADING.includes(name);
}

/** A toolchain is asked only about names that the grammars' own tables lack, so most specs start no process. */
async function unknownAmong(names: string[], spec: Spec, own: LanguageEntry | undefined): Promise<string[]> {
  if (names.length === 0) return [];
  const accepted = acceptedBy(spec);
  const languages = [...new Set([...accepted.filter((entry) => entry === own), ...accepted])];
  let unknown = names.filter((name) => !WELL_KNOWN_PACKAGES.test(name));
  for (const language of languages) {
    const tabled = unknown.length > 0 ? await tabledNames([language]) : [];
    unknown = unknown.filter((name) => !tabled.includes(name));
  }
  for (const language of languages) {
    const known = unknown.length > 0 ? await namesInLibrary(language, unknown) : [];
    // A language that cannot be asked gets the benefit of the doubt only if the author chose it.
    if (!known && (language === own || spec.languages)) return [];
    unknown = unknown.filter((name) => !known?.some((path) => `.${path}`.endsWith(`.${name}`)));
  }
  return unknown;
}

async function tabledNames(languages: readonly LanguageEntry[]): Promise<string[]> {
  const grammars = await Promise.all(languages.flatMap((language) => language.grammar?.() ?? []));
  return grammars.flatMap(({ library: { globals, builtInMethods, equivalents, substitutes } }) => [
    ...globals,
    ...builtInMethods,
    ...[...equivalents, ...substitutes].flat(2),
  ]);
}

/** Undefined if the language cannot list its library, or is not installed. */
async function namesInLibrary({ name, libraryNames }: LanguageEntry, names: string[]): Promise<string[] | undefined> {
  if (!libraryNames) return undefined;
  const words = [...new Set(names.flatMap((one) => one.split(".")))];
  try {
    return await new Cache(true).remember(["library names", name, words], () => libraryNames(words));
  } catch (error) {
    if (error instanceof GraderError) return undefined;
    throw error;
  }
}
