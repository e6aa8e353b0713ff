import type { SourceText } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import { squashed } from "../syntax/spelling.ts";
import type { SourceFiles } from "./source-files.ts";

/** Marks the path of a given file; no student's path starts with a slash. */
const GIVEN = "/given/";

export function givenFiles(spec: Spec, language: SourceFiles): SourceText[] {
  return spec.given
    .filter(({ path }) => language.isSource(path))
    .map(({ path, text }) => ({ path: givenPath(path), text }));
}

export function givenPath(name: string): string {
  return GIVEN + name;
}

export function isGiven(path: string): boolean {
  return path.startsWith(GIVEN);
}

/** A file's name without its folder or extension. */
export function stemOf(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.[^.]*$/, "");
}

/** Whether two stems are one name, each as its own language spells names. */
export function sameStem(a: string, b: string): boolean {
  return squashed(a) === squashed(b);
}

/** A word about each of the student's files that was not graded. */
export function leftOut(sources: SourceText[], graded: SourceText[], given: SourceText[]): string[] {
  return sources
    .filter((source) => !graded.some(({ path }) => path === source.path))
    .map(({ path }) =>
      given.some((file) => sameStem(stemOf(file.path), stemOf(path)))
        ? `${path} was replaced by the given file.`
        : `${path} is not part of the program and was left out.`,
    );
}

/** Takes a piece out of a text, and leaves all the rest at its line and offset. */
export function blankOut(text: string, { start, end }: { start: number; end: number }): string {
  return text.slice(0, start) + text.slice(start, end).replace(/[^\r\n]/g, " ") + text.slice(end);
}
