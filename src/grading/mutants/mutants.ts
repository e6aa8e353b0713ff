import type { LineEdit, SourceText } from "../../model/result.ts";
import { applyEdits, changedLines, type Edit, editsOf } from "../../syntax/edits/index.ts";
import type { Grammar } from "../../syntax/grammar.ts";

/** The reference with one small edit. */
export interface Mutant {
  /** The file that is edited. */
  source: SourceText;
  edit: Edit;
}

export function mutantsOf(reference: SourceText[], grammar: Grammar): Mutant[] {
  return reference.flatMap((source) =>
    editsOf(source, grammar)
      .filter(({ isMutant }) => isMutant)
      .map((edit) => ({ source, edit })),
  );
}

export function sourcesOf({ source, edit }: Mutant, reference: SourceText[]): SourceText[] {
  return reference.map((file) => (file === source ? { ...file, text: applyEdits(file.text, [edit]) } : file));
}

/** The edited line, and the other one that some edits change. */
export function linesOf({ source, edit }: Mutant): LineEdit & { also?: LineEdit } {
  const lines = changedLines(source, [edit]).map((one) => ({
    ...one,
    before: one.before.trim(),
    after: one.after.trim(),
  }));
  const own = lines.find(({ line }) => line === edit.line) ?? (lines[0] as LineEdit);
  return { ...own, also: lines.find((other) => other !== own) };
}
