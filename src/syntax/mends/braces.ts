import type { ParsedFile } from "../parsed-file.ts";
import type { SyntaxNode } from "../tree.ts";
import { insertion, type Mend, writtenTokens } from "./mend.ts";

interface Line {
  indent: number;
  tokens: SyntaxNode[];
}

const TAB_WIDTH = 4;
const MAX_PLACES = 6;

/** Makes the braces pair up. The compiler notices far too late, so the place is read from the indentation. */
export function braces(file: ParsedFile): Mend[] {
  const lines = linesOf(file);
  const tokens = lines.flatMap((line) => line.tokens);
  const closers = tokens.filter(({ type }) => type === "}");
  const surplus = tokens.filter(opens).length - closers.length;
  if (surplus === 0) return [];
  const [lacking, spare]: [Mend[], Mend[]] = [[], []];
  // The indents of the lines whose braces are still open.
  const open: number[] = [];
  for (const [at, { indent, tokens: own }] of lines.entries()) {
    const [first] = own as [SyntaxNode];
    const inner = open.at(-1) ?? -1;
    const isLabel = /^(case|default)$/.test(first.type);
    if (first.type === "}" && indent > inner) {
      const header = lines
        .slice(0, at)
        .findLast((line) => line.indent <= indent)
        ?.tokens.at(-1);
      if (header && !/^[{};]$/.test(header.type))
        spare.push(insertion(header.end, " {", `line ${header.line} has its opening brace`));
      spare.push(removal(first));
    } else if (first.type === "}" || isLabel ? indent < inner : indent <= inner) {
      lacking.push(...closing(lines[at - 1]?.tokens.at(-1)));
      if (surplus > 0) open.pop();
    }
    for (const token of own) {
      if (opens(token)) open.push(indent);
      else if (token.type === "}") open.pop();
    }
  }
  return surplus > 0
    ? [...lacking.slice(0, MAX_PLACES), ...closing(tokens.at(-1))]
    : [...spare.slice(0, MAX_PLACES), ...closers.slice(-1).map(removal)];
}

function opens({ type }: SyntaxNode): boolean {
  return type === "{" || type === "${";
}

function closing(after: SyntaxNode | undefined): Mend[] {
  return after ? [insertion(after.end, " }", `a closing brace follows line ${after.line}`)] : [];
}

function removal({ start, end, line }: SyntaxNode): Mend {
  return { start, end, replacement: "", says: `line ${line} loses its extra brace` };
}

function linesOf(file: ParsedFile): Line[] {
  const { text } = file.source;
  const lines = new Map<number, Line>();
  for (const token of writtenTokens(file)) {
    if (!lines.has(token.line)) {
      const margin = text.slice(text.lastIndexOf("\n", token.start) + 1, token.start);
      lines.set(token.line, { indent: margin.replaceAll("\t", " ".repeat(TAB_WIDTH)).length, tokens: [] });
    }
    lines.get(token.line)?.tokens.push(token);
  }
  return [...lines.values()];
}
