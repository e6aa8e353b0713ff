import { distance } from "fastest-levenshtein";
import { FORMAT, unescaped } from "../../literals.ts";
import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import type { Constants, Correction } from "../edit.ts";
import { mutant, type Proposal } from "../proposal.ts";

/** How many of the known texts are tried in one place, the most alike first. */
const MAX_TEXTS = 6;
/** Longer texts are slow to compare, and are data rather than wording. */
const MAX_LENGTH = 500;

type Rewording = [text: string, prior: number, isMutant?: boolean];

/** Changes a text or a character: its spacing, its letter case, a part that was printed wrongly, or the whole of it to a known one. */
export function* text(node: SyntaxNode, file: ParsedFile, { texts, corrections = [] }: Constants): Iterable<Proposal> {
  const literal = file.grammar.literalOf(node);
  if (!literal || !("pieces" in literal)) return;
  for (const piece of literal.pieces) {
    const said = unescaped(file.source.text.slice(piece.start, piece.end));
    if (said.length > MAX_LENGTH) continue;
    const isCharacter = literal.kind === "character";
    const known = texts.filter((other) => (isCharacter ? other.length === 1 : other.length <= MAX_LENGTH));
    const rewordings = [
      ...(isCharacter ? characterRewordings(said) : textRewordings(said)),
      ...mostAlike(said, known),
      ...formatRewordings(said, known),
      ...corrected(said, isCharacter ? [] : corrections),
    ];
    for (const [rewording, prior, isMutant = false] of rewordings) {
      const written = rewording === said ? undefined : file.grammar.edits.escape(rewording, node);
      if (written !== undefined) yield mutant(piece, written, prior, isMutant);
    }
  }
}

function textRewordings(said: string): Rewording[] {
  const rewordings: Rewording[] = [
    [`${said} `, 0.25],
    [said.replace(/ $/, ""), 0.25],
    [said.replace(/^ /, ""), 0.15],
    [` ${said}`, 0.1],
    [`${said}\n`, 0.15],
    [said.replace(/\n$|^\n/, ""), 0.2],
    [said.replace(/\p{L}/u, otherCase), 0.15],
    [said.replace(/.$/u, ""), 0.15],
    [said.replace(/^./u, ""), 0.1],
  ];
  return said === "" ? rewordings : [[`X${said}`, 0, true], ...rewordings];
}

/** The text with a known format in one place or in all, or with nothing but its formats. */
function formatRewordings(said: string, known: string[]): Rewording[] {
  const own = [...said.matchAll(FORMAT)];
  if (own.length === 0) return [];
  const others = [...new Set([...known.flatMap((text) => text.match(FORMAT) ?? []), "%d", "%f", "%lf"])];
  return [
    [`${own.map(([format]) => format).join(" ")}\n`, 0.5],
    ...others
      .slice(0, MAX_TEXTS)
      .flatMap((other): Rewording[] => [
        [said.replace(FORMAT, other), 0.4],
        ...own
          .slice(0, MAX_TEXTS)
          .map(
            ({ 0: format, index }): Rewording => [
              said.slice(0, index) + other + said.slice(index + format.length),
              0.2,
            ],
          ),
      ]),
  ];
}

function characterRewordings(said: string): Rewording[] {
  if (!/^[ -~]$/.test(said)) return [];
  const moved = (by: number): string => String.fromCharCode(said.charCodeAt(0) + by);
  return [
    [moved(1), 0.2, true],
    [moved(-1), 0.2],
    [otherCase(said), 0.5],
  ];
}

function corrected(said: string, corrections: Correction[]): Rewording[] {
  return corrections.flatMap(([wrong, right]) =>
    [said.indexOf(wrong), said.lastIndexOf(wrong)]
      .filter((at) => at >= 0)
      .map(
        (at): Rewording => [
          said.slice(0, at) + right + said.slice(at + wrong.length),
          /\p{L}{2}/u.test(wrong) ? 1 : 0.4,
        ],
      ),
  );
}

function mostAlike(said: string, known: string[]): Rewording[] {
  return known
    .filter((other) => other !== said)
    .map((other): Rewording => [other, 0.9 - (0.75 * distance(said, other)) / Math.max(said.length, other.length)])
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_TEXTS);
}

function otherCase(letter: string): string {
  return letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
}
