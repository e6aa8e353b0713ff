import type { Frame, Load } from "../model/protocol.ts";
import type { LanguageName, Location, SourceText } from "../model/result.ts";
import type { Limits, Spec } from "../model/spec.ts";
import type { Launch } from "../sandbox/isolation.ts";
import type { ClassOutline } from "../syntax/outline.ts";
import type { Match } from "./match.ts";

export interface OpenOptions {
  /** How many submissions are graded at once. */
  jobs: number;
  /** Told of one-off work that takes a few seconds. */
  onSlowStart(what: string): void;
}

export interface Language {
  /** Changes with anything about the toolchain that could change a result. */
  version: string;
  launch(limits: Limits): Launch;
  /** Starts on what a build of these sources will need, before the spec is known. */
  warmUp(sources: SourceText[]): void;
  build(sources: SourceText[], spec: Spec): Promise<Build>;
  close(): Promise<void>;
}

export interface Build {
  /** The student's files that make up the program. */
  sources: SourceText[];
  notices: string[];
  review: string[];
  outcome: Program | { compileErrors: string };
}

export interface Program extends Pick<Load, "bindings" | "code"> {
  /** The student's own classes; none that were given. */
  classes: ClassOutline[];
  match: Match;
  /** The first of these frames that lies in the student's own files. */
  locate(frames: Frame[]): Location | undefined;
}

export function languageOf(path: string): LanguageName {
  return /\.java$/i.test(path) ? "java" : "node";
}

/** Where a hand-in mixes languages, the one that has a file named after the class; Java if that does not decide. */
export function chooseLanguage(all: SourceText[], spec: Spec): Omit<Build, "outcome"> & { name: LanguageName } {
  const written = all.filter(({ path }) => !spec.given.some((file) => stemOf(file.path) === stemOf(path)));
  const named = written.filter(({ path }) => stemOf(path) === spec.className);
  const candidates = new Set(
    [named, written, all].find((files) => files.length > 0)?.map(({ path }) => languageOf(path)),
  );
  const name = candidates.has("java") ? "java" : "node";
  const sources = all.filter(({ path }) => languageOf(path) === name);
  const doubt =
    "Several files could be the submission. The Java ones were graded, not those in TypeScript or JavaScript.";
  return { name, sources, notices: leftOut(all, sources, []), review: candidates.size > 1 ? [doubt] : [] };
}

/** A file's name without its folder or extension. */
export function stemOf(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.[^.]*$/, "");
}

/** Marks the path of a given file; no student's path starts with a slash. */
const GIVEN = "/given/";

export function givenFiles(spec: Spec, language: LanguageName): SourceText[] {
  return spec.given
    .filter(({ path }) => languageOf(path) === language)
    .map(({ path, text }) => ({ path: GIVEN + path, text }));
}

export function isGiven(path: string): boolean {
  return path.startsWith(GIVEN);
}

/** A word about each of the student's files that was not graded. */
export function leftOut(sources: SourceText[], graded: SourceText[], given: SourceText[]): string[] {
  return sources
    .filter((source) => !graded.includes(source))
    .map(({ path }) =>
      given.some((file) => stemOf(file.path) === stemOf(path))
        ? `${path} was replaced by the given file.`
        : `${path} is not part of the program and was left out.`,
    );
}

export interface CompileError {
  file: string;
  line: number;
  /** From 0, or -1 where it is not known. */
  column: number;
  message: string;
}

const ERRORS_SHOWN = 3;
/** For errors whose wording points away from their cause. */
const ADVICE: [RegExp, string][] = [
  [/^illegal start of expression|^reached end of file/, "A closing brace } may be missing above this line."],
  [/^class, .*expected/, "There may be one closing brace } too many above this line."],
  [/^illegal character/, "It may be an invisible space or a curly quote, pasted from a document. Type it again."],
  [/^cannot find symbol/, "Check its spelling and capitals, and that it is declared or imported."],
  [/^missing return statement/, "Every path through the method must end in a return."],
];

/** The first errors, each with its line of source. Later ones are mostly echoes of the first. */
export function describeErrors(errors: CompileError[], sources: SourceText[]): string {
  const shown = errors.slice(0, ERRORS_SHOWN).map(({ file, line, column, message }) => {
    const [headline, ...details] = message.split("\n");
    const source = sources.find(({ path }) => path === file)?.text.split(/\r\n?|\n/)[line - 1] ?? "";
    const from = Math.max(source.length - source.trimStart().length, column - 70);
    const excerpt = source.slice(from, from + 100).replaceAll("\t", " ");
    const marked = [excerpt, column >= from ? `${" ".repeat(column - from)}^` : ""]
      .filter(Boolean)
      .map((row) => `    ${row}`);
    return [
      `${file}:${line}: ${headline}`,
      ...marked,
      ...details.slice(0, 4),
      ...ADVICE.filter(([pattern]) => pattern.test(message)).map(([, advice]) => `  ${advice}`),
    ].join("\n");
  });
  const more = errors.length - shown.length;
  return [
    ...shown,
    ...(more > 0 ? [`And ${more} more. Fix the first error first: it often causes the others.`] : []),
  ].join("\n");
}
