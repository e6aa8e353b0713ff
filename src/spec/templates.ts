import { Mistake } from "../model/errors.ts";
import type { Template } from "../model/steps.ts";
import { didYouMean } from "../support/nearest.ts";

/**
 * Finds the variables in a line such as `$a $b`. A `$` before any other word is text, as in a price, except where the
 * word stands alone and so can only be a misspelt variable.
 */
export function parseTemplate(text: string, names: string[]): Template {
  const alone = /^\$([a-z]\w*)$/i.exec(text)?.[1];
  if (alone && !names.includes(alone)) throw new Mistake(`${text} is not under "for". ${didYouMean(alone, names)}`);
  if (alone) return { input: names.indexOf(alone) };
  const pieces = text
    .split(/(\$[a-z]\w*)/i)
    .map((piece) =>
      piece.startsWith("$") && names.includes(piece.slice(1)) ? { input: names.indexOf(piece.slice(1)) } : piece,
    );
  return pieces.every((piece) => typeof piece === "string") ? text : pieces.filter(Boolean);
}

export function parseLines(lines: string[], names: string[]): Template[] {
  return lines.map((line) => {
    if (line.includes("\n"))
      throw new Mistake(`${JSON.stringify(line)} is more than one line. Give each its own entry.`);
    return parseTemplate(line, names);
  });
}
