import type { Literal, Span } from "./grammar.ts";
import type { SyntaxNode } from "./tree.ts";

/** Reads a number as the C family writes it, with any separators and a suffix for its type. */
export function numberLiteral(node: SyntaxNode, kind: "integer" | "real"): Literal {
  const digits = node.text.replaceAll("_", "").replace(kind === "integer" ? /[lLn]$/ : /[fFdD]$/, "");
  return { kind, value: Number(digits) };
}

/** The stretches of a text literal between its quotes, which are so many characters long, and around `holes`. */
export function piecesOf(node: SyntaxNode, opening: number, closing: number, holes: Span[] = []): Span[] {
  const starts = [node.start + opening, ...holes.map(({ end }) => end)];
  return starts.map((start, at) => ({ start, end: Math.max(start, holes[at]?.start ?? node.end - closing) }));
}

/** A place for a value in a text for `printf` and its like, such as `%d` or `%.2f`. */
export const FORMAT = /%[-+0]*\d*(?:\.\d+)?l*[difgsc]/g;

const ESCAPED: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** The text that a piece of a literal stands for. Escapes by number are left as they are written. */
export function unescaped(written: string): string {
  return written.replace(/\\([ntr\\"'`$])/g, (_, letter: string) => ESCAPED[letter] ?? letter);
}

/** Writes text for a literal that the quote ends, with the escapes that the C family shares. */
export function escapeFor(quote: string, text: string): string {
  const escaped = JSON.stringify(text).slice(1, -1);
  return quote === '"' ? escaped : escaped.replaceAll('\\"', '"').replaceAll(quote, `\\${quote}`);
}
