import MagicString from "magic-string";
import type { LineEdit, SourceText } from "../../model/result.ts";
import type { Span } from "../grammar.ts";
import { LINE_BREAK } from "../tree.ts";

export type EditKind =
  | "boundary"
  | "relational"
  | "arithmetic"
  | "logical"
  | "assignment"
  | "increment"
  | "number"
  | "text"
  | "truth"
  | "negation"
  | "dropped-statement"
  | "kept-state"
  | "sibling-call"
  | "variable"
  | "unknown-name"
  | "field"
  | "off-by-one"
  | "control"
  | "equality"
  | "division"
  | "grouping"
  | "order"
  | "unprinted";

/** A stretch of a file and what takes its place. An empty stretch is an insertion. */
export interface Change extends Span {
  replacement: string;
}

/** One small change to a program. It never adds or removes a line break, so every line keeps its number. */
export interface Edit extends Change {
  kind: EditKind;
  line: number;
  /** The name of the method that it is in; `new` for a constructor. */
  method?: string;
  /** A second change that the first needs, such as the field that takes a local variable's place. */
  also?: Change;
  /** It makes a fault that a spec should catch, and nearly always compiles. */
  isMutant: boolean;
  /** It undoes a mistake that novices make. It may well not compile. */
  isRepair: boolean;
  /** From 0 to 1: roughly how likely it is to be the repair, given that the fault is on its line. */
  prior: number;
}

/** Values that an edit may put in place of a literal. */
export interface Constants {
  numbers: number[];
  texts: string[];
  corrections?: Correction[];
  /** The words in the messages of the program's crashes. A name that is among them may be one that does not exist. */
  crashWords?: string[];
}

/** A piece of text that a program printed, and what it should have printed there. */
export type Correction = [wrong: string, right: string];

/** The text after the edits, of which no two may overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const edited = new MagicString(text);
  for (const { start, end, replacement } of edits.flatMap(changesOf)) {
    if (start === end) edited.appendLeft(start, replacement);
    else edited.update(start, end, replacement);
  }
  return edited.toString();
}

/** The lines that the edits change, as they read before and after. */
export function changedLines(source: SourceText, edits: readonly Edit[]): LineEdit[] {
  return differingLines(source, applyEdits(source.text, edits));
}

/** The same, from a text that has as many lines as the file. */
export function differingLines({ path, text }: SourceText, editedText: string): LineEdit[] {
  const edited = editedText.split(LINE_BREAK);
  return text
    .split(LINE_BREAK)
    .map((before, at) => ({ file: path, line: at + 1, before, after: edited[at] ?? "" }))
    .filter(({ before, after }) => before !== after);
}

export function changesOf(edit: Edit): Change[] {
  return edit.also ? [edit, edit.also] : [edit];
}
