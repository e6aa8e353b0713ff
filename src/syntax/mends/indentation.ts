import type { ParsedFile } from "../parsed-file.ts";
import { LINE_BREAK } from "../tree.ts";
import { type Complaint, type Mend, spanOfLine } from "./mend.ts";

/** Lines up a line with the one above it, with a block around that, or with the one below. */
export function* indentation({ source: { text } }: ParsedFile, { line, message }: Complaint): Iterable<Mend> {
  if (!/indent/i.test(message)) return;
  const lines = text.split(LINE_BREAK);
  const isCode = (one: string): boolean => /^\s*[^\s#]/.test(one);
  const above = lines.slice(0, line - 1).filter(isCode);
  const [last = "", below = ""] = [above.at(-1), lines.slice(line).find(isCode)];
  const own = indentOf(lines[line - 1] ?? "");
  const enclosing: string[] = [];
  for (const indent of above.map(indentOf).reverse())
    if (indent.length < (enclosing.at(-1)?.length ?? Infinity)) enclosing.push(indent);
  const offBy = (indent: string): number => Math.abs(widthOf(indent) - widthOf(own));
  const choices = /:\s*(#.*)?$/.test(last)
    ? [indentOf(below), indentOf(last) + (last.startsWith("\t") ? "\t" : "    ")].filter(
        (indent) => indent.length > indentOf(last).length,
      )
    : enclosing.sort((a, b) => offBy(a) - offBy(b));
  const { start } = spanOfLine(text, line);
  for (const replacement of new Set(choices))
    if (replacement !== own)
      yield { start, end: start + own.length, replacement, says: `line ${line} is indented like its block` };
}

function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

/** As an editor shows it. */
function widthOf(indent: string): number {
  return indent.replaceAll("\t", "    ").length;
}
