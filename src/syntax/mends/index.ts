import type { SourceText } from "../../model/result.ts";
import type { Grammar } from "../grammar.ts";
import { ParsedFile } from "../parsed-file.ts";
import { braces } from "./braces.ts";
import { indentation } from "./indentation.ts";
import type { Complaint, Mend } from "./mend.ts";
import { names } from "./names.ts";
import { setAside } from "./set-aside.ts";
import { pastedCharacters, signs } from "./signs.ts";

export type { Complaint } from "./mend.ts";

/** A file after one mend. */
export interface Mended {
  text: string;
  says: string;
  /** How much of it the parser cannot make sense of. */
  flaws: number;
}

/** The mechanical mends for an error, those that leave the fewest flaws first, and then the ways to set its code aside. */
export function mendsFor(
  source: SourceText,
  complaint: Complaint,
  program: readonly SourceText[],
  grammar: Grammar,
): { mechanical: Mended[]; settingAside: Mended[] } {
  const file = new ParsedFile(source, grammar);
  const made = ({ start, end, replacement, says }: Mend): Mended => {
    const text = source.text.slice(0, start) + replacement + source.text.slice(end);
    return { text, says, flaws: flawsIn(text, grammar) };
  };
  const mends = [
    ...pastedCharacters(file, complaint),
    ...names(file, complaint, program.map(({ text }) => text).join("\n")),
    ...(grammar.mends.own?.(file, complaint) ?? []),
    ...indentation(file, complaint),
    ...braces(file),
    ...signs(file, complaint),
  ];
  return {
    mechanical: mends.map(made).sort((a, b) => a.flaws - b.flaws),
    settingAside: [...setAside(file, complaint)].map(made),
  };
}

/** The characters that the parser skips, and one for each sign that it has to suppose. */
export function flawsIn(text: string, grammar: Grammar): number {
  return grammar
    .parse(text)
    .filter(({ type, start, end, parent }) => type === "ERROR" || (start === end && parent && type !== "block"))
    .reduce((total, { start, end }) => total + 1 + end - start, 0);
}
