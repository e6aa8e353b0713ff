import stripAnsi from "strip-ansi";
import { TYPED_END, TYPED_START } from "../../model/protocol.ts";
import { onScreen } from "../../model/transcript.ts";

export interface TextComparison {
  /** `format` differs only in letter case, spacing, blank lines or a line break after a prompt. */
  verdict: "same" | "format" | "different";
  /** The expected text, with lines that may come in either order put in the order that the program uses. */
  expected: string;
  /** The first lines that differ. Absent past the end of a text. */
  expectedLine?: string;
  actualLine?: string;
  /** How many answers the program had read before that line. */
  answersBefore: number;
  /** No more was printed after that line. */
  atEnd: boolean;
}

const BREAK_BEFORE_TYPING = new RegExp(`(?<![${TYPED_END}\n])\n+${TYPED_START}`, "g");

/** A class prints the same few lines again and again. */
const gists = new Map<string, string>();
const MAX_GISTS = 2000;
const MAX_GIST_CHARS = 100;

export function compareText(expectedText: string, actualText: string, eitherOrder: [string, string][]): TextComparison {
  if (expectedText === actualText) return { verdict: "same", expected: expectedText, answersBefore: 0, atEnd: true };
  const actual = visibleLines(actualText);
  const expected = eitherOrder.reduce((lines, pair) => inOrderOf(actual, pair, lines), visibleLines(expectedText));
  const [wanted = [], printed = []] = [expected, actual].map((lines) =>
    lines.join("\n").replace(BREAK_BEFORE_TYPING, TYPED_START).split("\n").filter(Boolean),
  );
  const real = firstDifference(wanted.map(gist), printed.map(gist));
  const [left, right, at] = real >= 0 ? [wanted, printed, real] : [expected, actual, firstDifference(expected, actual)];
  const pair = [left[at], right[at]];
  // What was typed is not the program's to print, so it is shown only where nothing else differs.
  const [wantedPart, printedPart] = pair.map((line) => line?.split(TYPED_START)[0]);
  const [expectedLine, actualLine] =
    wantedPart === printedPart ? pair.map((line) => line && onScreen(line)) : [wantedPart, printedPart];
  return {
    verdict: real >= 0 ? "different" : at >= 0 ? "format" : "same",
    expected: expected.join("\n"),
    expectedLine,
    actualLine,
    answersBefore: right.slice(0, Math.max(0, at)).filter((line) => line.includes(TYPED_START)).length,
    atEnd: at >= right.length - 1,
  };
}

/** A line without its letter case and spacing. A gap between two numbers is kept, since 1 2 is not 12. */
export function gist(line: string): string {
  const known = gists.get(line);
  if (known !== undefined) return known;
  if (gists.size >= MAX_GISTS) gists.clear();
  const found = line
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/(?<!\d) | (?!\d)/g, "");
  if (line.length < MAX_GIST_CHARS) gists.set(line, found);
  return found;
}

/** Line ends, space at the end of a line or of the text, and colour codes cannot be seen. */
function visibleLines(text: string): string[] {
  return stripAnsi(text)
    .replace(/[\uFEFF\u200B]/g, "")
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
}

function firstDifference(a: string[], b: string[]): number {
  const at = a.findIndex((line, index) => line !== b[index]);
  return at >= 0 || a.length === b.length ? at : a.length;
}

function inOrderOf(actual: string[], pair: [string, string], expected: string[]): string[] {
  const swapped = [...expected];
  const [wanted = [], printed = []] = [expected, actual.filter(Boolean)].map((lines) => lines.map(gist));
  for (const [first = "", second = ""] of [pair.map(gist), pair.map(gist).reverse()]) {
    const follows = (lines: string[], at: number, one: string, other: string): boolean =>
      Boolean(lines[at]?.startsWith(one) && lines[at + 1]?.startsWith(other));
    if (!printed.some((_, at) => follows(printed, at, second, first))) continue;
    wanted.forEach((_, at) => {
      if (follows(wanted, at, first, second)) swapped.splice(at, 2, expected[at + 1] ?? "", expected[at] ?? "");
    });
  }
  return swapped;
}
