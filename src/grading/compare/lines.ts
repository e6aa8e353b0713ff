import stripAnsi from "strip-ansi";
import { TYPED_START } from "../../model/protocol.ts";

/** A line that is not blank. An answer belongs to the line before it, even if it was typed below that. */
export interface Line {
  text: string;
  blanksBefore: number;
  /** Its answer was typed on a line of its own. */
  isBroken: boolean;
}

/** The students of a class print the same few lines again and again, so their gists are remembered. */
const gists = new Map<string, string>();
const MAX_GISTS = 2000;
const MAX_GIST_CHARS = 100;

/** A line without its letter case and spacing. A gap between two numbers is kept, since 1 2 is not 12. */
export function gist(line: string): string {
  const known = gists.get(line);
  if (known !== undefined) return known;
  if (gists.size >= MAX_GISTS) gists.clear();
  const found = line
    .normalize()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/(?<!\d) | (?!\d)/g, "");
  if (line.length < MAX_GIST_CHARS) gists.set(line, found);
  return found;
}

/** A text without what cannot be seen: colour codes, clearing the screen, the kind of line end, and how an accent is encoded. */
export function visible(text: string): string {
  return stripAnsi(text.replaceAll("\u001Bc", ""))
    .replace(/[\f\uFEFF\u200B]/g, "")
    .replace(/\r\n?/g, "\n")
    .normalize();
}

/** Space at the end of a line or of the text cannot be seen either. */
export function visibleLines(text: string): string[] {
  return visible(text)
    .trimEnd()
    .split("\n")
    .map((line) => line.trimEnd());
}

export function linesOf(visible: string[]): Line[] {
  const lines: Line[] = [];
  let blanksBefore = 0;
  for (const text of visible) {
    const last = lines.at(-1);
    if (text.startsWith(TYPED_START) && last && !isAnswered(last))
      Object.assign(last, { text: last.text + text, isBroken: true });
    else if (text) lines.push({ text, blanksBefore, isBroken: false });
    blanksBefore = text ? 0 : blanksBefore + 1;
  }
  return lines;
}

export function isAnswered(line: Line | undefined): boolean {
  return Boolean(line?.text.includes(TYPED_START));
}

/** What the program itself printed on the line. */
export function printedOn(line: Line | undefined): string | undefined {
  return line?.text.split(TYPED_START)[0];
}
