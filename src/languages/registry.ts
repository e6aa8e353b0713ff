import { GraderError } from "../model/errors.ts";
import type { LanguageName } from "../model/result.ts";
import type { LanguageEntry } from "./entry.ts";
import { stemOf } from "./given.ts";
import { java } from "./java/index.ts";
import { node } from "./node/index.ts";
import { python } from "./python/index.ts";

/** Every language, and the only place outside its own folder that names one. In a mixed hand-in, the earlier wins. */
export const LANGUAGES: readonly LanguageEntry[] = [java, node, python];

/** Undefined for a file that is no source file of any language. */
export function languageOf(path: string): LanguageEntry | undefined {
  return LANGUAGES.find(({ files }) => files.isSource(path));
}

export function isSource(path: string): boolean {
  return languageOf(path) !== undefined;
}

/** The class that a source file is named after. */
export function classNameOf(path: string): string {
  return languageOf(path)?.files.classNameFor?.(stemOf(path)) ?? stemOf(path);
}

export function languageNamed(name: LanguageName): LanguageEntry {
  const entry = LANGUAGES.find((language) => language.name === name);
  if (!entry) throw new GraderError(`This release has no language "${name}".`);
  return entry;
}

/** The endings of all source files, for a message: ".java, .ts, .js or .py". */
export function sourceExtensions(): string {
  const all = LANGUAGES.flatMap(({ files }) => files.extensions);
  return `${all.slice(0, -1).join(", ")} or ${all.at(-1)}`;
}
