import type { ParsedFile } from "../parsed-file.ts";
import type { SyntaxNode } from "../tree.ts";
import { type Complaint, insertion, type Mend, spanOfLine, writtenTokens } from "./mend.ts";

const NAMES: Record<string, string> = {
  ";": "semicolon",
  ":": "colon",
  "(": "opening parenthesis",
  ")": "closing parenthesis",
  "[": "opening bracket",
  "]": "closing bracket",
};
const PAIRS = [
  ["(", ")"],
  ["[", "]"],
] as const;
const PASTED: [RegExp, string][] = [
  [/[\u201C\u201D\u201E]/g, '"'],
  [/[\u2018\u2019]/g, "'"],
  [/[\u2013\u2212]/g, "-"],
  [/[\u00A0\u200B\u3000]/g, " "],
];
/** Each place costs a parse of the file. */
const MAX_PLACES = 40;

/** Puts plain characters in place of those that a word processor makes. */
export function* pastedCharacters({ source: { text } }: ParsedFile, { line }: Complaint): Iterable<Mend> {
  const span = spanOfLine(text, line);
  const written = text.slice(span.start, span.end);
  const replacement = PASTED.reduce((plain, [pattern, character]) => plain.replace(pattern, character), written);
  const what = /[\u2018-\u201E]/.test(written) ? "straight quotes" : "plain spaces and dashes";
  if (replacement !== written) yield { ...span, replacement, says: `line ${line} has ${what}` };
}

/** Ends a statement or a text, or makes the brackets pair up. A compiler often complains a line late. */
export function* signs(file: ParsedFile, { line }: Complaint): Iterable<Mend> {
  const tokens = writtenTokens(file);
  const earlier = tokens.findLast((token) => token.line < line)?.line;
  const onLine = (wanted: number | undefined): SyntaxNode[] =>
    tokens
      .filter((token) => token.line === wanted)
      .slice(-MAX_PLACES)
      .reverse();
  const [own, before] = [onLine(line), onLine(earlier)];
  const places = [...own.slice(0, 1), ...before.slice(0, 1), ...own.slice(1), ...before.slice(1)];
  const adding = (sign: string, after: SyntaxNode[]): Mend[] =>
    after.map((token) => insertion(token.end, sign, `line ${token.line} has its ${NAMES[sign]}`));

  for (const sign of file.grammar.mends.endings) yield* adding(sign, places.slice(0, own.length + 1));
  for (const [open, close] of PAIRS) {
    const [opened = 0, closed = 0] = [open, close].map((sign) => tokens.filter(({ type }) => type === sign).length);
    if (opened === closed) continue;
    const [lacking, spare] = opened > closed ? [close, open] : [open, close];
    const removing = places
      .filter(({ type }) => type === spare)
      .map(({ start, end, line: at }) => ({
        start,
        end,
        replacement: "",
        says: `line ${at} loses its extra ${NAMES[spare]}`,
      }));
    yield* opened > closed ? [...adding(lacking, places), ...removing] : [...removing, ...adding(lacking, places)];
  }

  const { start, end } = spanOfLine(file.source.text, line);
  const written = file.source.text.slice(start, end);
  const quote = ['"', "'"].find((mark) => written.replace(/\\./g, "").split(mark).length % 2 === 0);
  const tail = /\)?[;:]?\s*$/.exec(written)?.index ?? written.length;
  if (quote) yield insertion(start + tail, quote, `line ${line} has its closing quote`);
}
