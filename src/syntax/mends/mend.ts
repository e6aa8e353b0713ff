import type { Change } from "../edits/edit.ts";
import type { ParsedFile } from "../parsed-file.ts";
import { LINE_BREAK, type SyntaxNode } from "../tree.ts";

/** A mechanical change that may let a file compile. It keeps the number of every line. */
export interface Mend extends Change {
  /** What it does, as in "line 80 has its semicolon". */
  says: string;
}

/** What the compiler says is wrong. */
export interface Complaint {
  line: number;
  message: string;
}

/** What the mends need to know of a language. */
export interface MendGrammar {
  /** The signs that may be missing at the end of a statement or a header. */
  endings: string[];
  /** Keywords and names of the library that the compiler needs in their own letter case. */
  words: string[];
  /** The statement that imports a name of the library, where the compiler needs one. */
  importFor?(name: string): string | undefined;
  /** The mends that only this language has. */
  own?(file: ParsedFile, complaint: Complaint): Iterable<Mend>;
  /** A method's body that does nothing but fail. It gets the line breaks of the one that it replaces. */
  failingBody(lineBreaks: string): string;
}

export const SET_ASIDE = "This method does not compile, so it was set aside";

/** The words and signs that are really in the file, without those that the parser supposed. */
export function writtenTokens({ nodes }: ParsedFile): SyntaxNode[] {
  return nodes.filter(({ children, start, end }) => children.length === 0 && end > start);
}

/** Where a line begins and ends, without its line break. */
export function spanOfLine(text: string, line: number): { start: number; end: number } {
  const breaks = [...text.matchAll(LINE_BREAK)];
  const before = breaks[line - 2];
  return { start: before ? before.index + before[0].length : 0, end: breaks[line - 1]?.index ?? text.length };
}

export function insertion(at: number, replacement: string, says: string): Mend {
  return { start: at, end: at, replacement, says };
}
