import type { Doubt } from "../model/doubt.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import type { SourceText } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { acceptedBy, refusalOf } from "./accepted.ts";
import type { LanguageEntry } from "./entry.ts";
import { leftOut, sameStem, stemOf } from "./given.ts";
import { languageOf, languagesFor } from "./registry.ts";

export interface Chosen {
  entry: LanguageEntry;
  sources: SourceText[];
  notices: string[];
  doubts: Doubt[];
  /** Why it is not graded, and which languages to use, if the assignment does not accept this one. */
  refusal?: string;
}

/**
 * Where a hand-in mixes languages, one that the assignment accepts, and of those the one that has a file named after
 * the class. Undefined if it has no source file.
 */
export function chooseLanguage(all: SourceText[], spec: Spec): Chosen | undefined {
  const written = all.filter(({ path }) => !spec.given.some((file) => stemOf(file.path) === stemOf(path)));
  const named = written.filter(({ path }) => sameStem(stemOf(path), spec.className));
  const [accepted, every] = [acceptedBy(spec), languagesFor(spec)];
  const searches: [SourceText[], readonly LanguageEntry[]][] = [
    [named, accepted],
    [written, accepted],
    [named, every],
    [written, every],
    [all, accepted],
    [all, every],
  ];
  const [candidates = [], among = []] =
    searches.find(([files, entries]) => languagesIn(files, entries).length > 0) ?? [];
  const [entry = withHeadersOnly(all, accepted), rival] = languagesIn(candidates, among);
  if (!entry) return undefined;
  const sources = all.filter(({ path }) => entry.files.isSource(path));
  const message = `Several files could be the submission. The ${entry.title} ones were graded, not those in ${rival?.title}.`;
  const files = candidates.filter((source) => !sources.includes(source)).map(({ path }) => path);
  return {
    entry,
    sources,
    notices: leftOut(all, sources, []),
    doubts: rival ? [{ kind: "several-files", message, files }] : [],
    refusal: refusalOf(entry, spec),
  };
}

/** The language of files that are known to be sources of one, such as a reference's. A spec may have a language of its own. */
export function languageOfAll(files: SourceText[], spec: Pick<Spec, "toolchain"> = {}): LanguageEntry {
  const entry = languagesIn(files, languagesFor(spec))[0] ?? languageOf(files[0]?.path ?? "");
  if (!entry) throw new GraderError(`${files[0]?.path ?? "Nothing"} is not a source file of any language.`);
  return entry;
}

/** The grammar, for work that cannot be done without one. */
export async function grammarOf({ grammar, title }: LanguageEntry): Promise<Grammar> {
  if (!grammar) throw new UsageError(`This needs to parse the program, and there is no grammar for ${title}.`);
  return grammar();
}

/** Each file counts for the first of these languages that has it. A header counts for none, since several share them. */
function languagesIn(sources: SourceText[], entries: readonly LanguageEntry[]): LanguageEntry[] {
  const found = sources.map(({ path }) => entries.find(({ files }) => files.isSource(path) && !files.isHeader?.(path)));
  return entries.filter((entry) => found.includes(entry));
}

/** All of a student's work may lie in headers, which a given driver includes. */
function withHeadersOnly(sources: SourceText[], entries: LanguageEntry[]): LanguageEntry | undefined {
  return entries.find(({ files }) => sources.some(({ path }) => files.isSource(path)));
}
