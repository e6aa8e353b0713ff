import { fileAndLine, withCell } from "../model/notebook.ts";
import type { SourceText } from "../model/result.ts";

export interface CompileError {
  file: string;
  line: number;
  /** From 0, or -1 where it is not known. */
  column: number;
  message: string;
  /** For an error whose wording points away from its cause. */
  advice?: string;
  /** Set if another file may be its cause: the name that could not be found, or empty if it is about no one name. */
  needs?: string;
  /** It is the import of a package that the grader does not supply. */
  missingPackage?: string;
  /** Why the error may be the grader's and not the student's, as a whole sentence. The points then wait for a person. */
  waits?: string;
}

const ERRORS_SHOWN = 3;

/** The first errors, each with its line of source. Later ones are mostly echoes of the first. */
export function describeErrors(errors: CompileError[], sources: SourceText[]): string {
  const shown = errors.slice(0, ERRORS_SHOWN).map(({ file, line, column, message, advice }) => {
    const [headline, ...details] = message.split("\n");
    const source = sources.find(({ path }) => path === file)?.text.split(/\r\n?|\n/)[line - 1] ?? "";
    const from = Math.max(source.length - source.trimStart().length, column - 70);
    const excerpt = source.slice(from, from + 100).replaceAll("\t", " ");
    const marked = [excerpt, column >= from ? `${" ".repeat(column - from)}^` : ""]
      .filter(Boolean)
      .map((row) => `    ${row}`);
    return [
      `${fileAndLine(withCell({ file, line }, sources))}: ${headline}`,
      ...marked,
      ...details.slice(0, 4),
      ...(advice ? [`  ${advice}`] : []),
    ].join("\n");
  });
  const more = errors.length - shown.length;
  return [
    ...shown,
    ...(more > 0 ? [`And ${more} more. Fix the first error first: it often causes the others.`] : []),
  ].join("\n");
}
