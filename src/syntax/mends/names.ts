import type { ParsedFile } from "../parsed-file.ts";
import { type Complaint, insertion, type Mend, writtenTokens } from "./mend.ts";

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

/** Imports a name, or gives it the letter case that it has in the library or in `program`, the text of all the files. */
export function* names(file: ParsedFile, { line, message }: Complaint, program: string): Iterable<Mend> {
  const { mends } = file.grammar;
  const mentioned = new Set(message.match(WORD));
  const known = [...new Set([...mends.words, ...(program.match(WORD) ?? [])])];
  const tokens = writtenTokens(file);
  for (const { start, end, text } of tokens.filter((token) => token.line === line && token.role === "name")) {
    const statement = mentioned.has(text) && mends.importFor?.(text);
    const header = file.nodes[0]?.childOfType("package_declaration");
    if (statement) yield insertion(header?.end ?? 0, `${statement} `, `${text} is imported`);
    // An error of syntax names nothing, and only a keyword's letter case can cause one.
    for (const word of mentioned.has(text) ? known : mends.words) {
      if (word !== text && word.toLowerCase() === text.toLowerCase())
        yield { start, end, replacement: word, says: `line ${line} says ${word} for ${text}` };
    }
  }
}
