import { GraderError } from "../model/errors.ts";
import type { LanguageName } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import { c, cpp } from "./c/index.ts";
import type { LanguageEntry } from "./entry.ts";
import { stemOf } from "./given.ts";
import { java } from "./java/index.ts";
import { node } from "./node/index.ts";
import { python } from "./python/index.ts";
import { toolchainEntry } from "./toolchain/index.ts";

/** The built-in languages. In a mixed hand-in, the earlier wins. */
export const LANGUAGES: readonly LanguageEntry[] = [java, node, python, cpp, c];

/** The languages of the specs that have been loaded, by their toolchains. Hand-ins are searched for their files too. */
const ofSpecs = new Map<string, LanguageEntry>();

/** The languages that there are for a spec: its own toolchain's first, which is known from then on. */
export function languagesFor({ toolchain }: Pick<Spec, "toolchain">): readonly LanguageEntry[] {
  if (!toolchain) return LANGUAGES;
  const key = JSON.stringify([toolchain.files, toolchain.build, toolchain.run]);
  const entry = ofSpecs.get(key) ?? toolchainEntry(toolchain);
  ofSpecs.set(key, entry);
  return [entry, ...LANGUAGES];
}

function known(): LanguageEntry[] {
  return [...LANGUAGES, ...[...ofSpecs.values()].reverse()];
}

/** Undefined for a file that is no source file of any language. */
export function languageOf(path: string): LanguageEntry | undefined {
  return known().find(({ files }) => files.isSource(path));
}

export function isSource(path: string): boolean {
  return languageOf(path) !== undefined;
}

/** The class that a source file is named after. */
export function classNameOf(path: string): string {
  return languageOf(path)?.files.classNameFor?.(stemOf(path)) ?? stemOf(path);
}

export function languageNamed(name: LanguageName): LanguageEntry {
  const entry = known().find((language) => language.name === name);
  if (!entry) throw new GraderError(`This release has no language "${name}".`);
  return entry;
}

/** The endings of all source files, for a message: ".java, .ts, .js or .py". */
export function sourceExtensions(): string {
  const all = [...new Set(known().flatMap(({ files }) => files.extensions))];
  return `${all.slice(0, -1).join(", ")} or ${all.at(-1)}`;
}
