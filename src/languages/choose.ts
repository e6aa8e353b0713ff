import type { Doubt } from "../model/doubt.ts";
import { GraderError } from "../model/errors.ts";
import type { SourceText } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import type { LanguageEntry } from "./entry.ts";
import { leftOut, sameStem, stemOf } from "./given.ts";
import { LANGUAGES, languageOf } from "./registry.ts";

export interface Chosen {
  entry: LanguageEntry;
  sources: SourceText[];
  notices: string[];
  doubts: Doubt[];
}

/** Where a hand-in mixes languages, the one that has a file named after the class. Undefined if it has no source file. */
export function chooseLanguage(all: SourceText[], spec: Spec): Chosen | undefined {
  const known = all.filter(({ path }) => languageOf(path));
  const written = known.filter(({ path }) => !spec.given.some((file) => stemOf(file.path) === stemOf(path)));
  const named = written.filter(({ path }) => sameStem(stemOf(path), spec.className));
  const candidates = [named, written, known].find((files) => files.length > 0) ?? [];
  const [entry, rival] = LANGUAGES.filter(({ files }) => candidates.some(({ path }) => files.isSource(path)));
  if (!entry) return undefined;
  const sources = all.filter(({ path }) => entry.files.isSource(path));
  const message = `Several files could be the submission. The ${entry.title} ones were graded, not those in ${rival?.title}.`;
  const files = candidates.filter((source) => !sources.includes(source)).map(({ path }) => path);
  return {
    entry,
    sources,
    notices: leftOut(all, sources, []),
    doubts: rival ? [{ kind: "several-files", message, files }] : [],
  };
}

/** The language of files that are known to be sources of one, such as a reference's. */
export function languageOfAll([first]: SourceText[]): LanguageEntry {
  const entry = languageOf(first?.path ?? "");
  if (!entry) throw new GraderError(`${first?.path ?? "Nothing"} is not a source file of any language.`);
  return entry;
}
