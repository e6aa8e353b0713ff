import type { SyntaxNode } from "../../syntax/tree.ts";

interface Feature {
  since: string;
  what: string;
  isAt(node: SyntaxNode): boolean;
}

const quoteOf = (string: SyntaxNode): string => string.text.match(/"""|'''|["']/)?.[0] ?? "";
const fieldsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.type === "string" ? node.parts.filter(({ type }) => type === "interpolation") : [];

const FEATURES: Feature[] = [
  { since: "3.14", what: "a template string", isAt: ({ type, text }) => type === "string" && /^r?t/i.test(text) },
  {
    since: "3.14",
    what: "several exceptions without brackets",
    isAt: ({ type, text }) => type === "except_clause" && /^except\s+[\w.]+\s*,\s*[\w.]*[A-Z]/.test(text),
  },
  {
    since: "3.12",
    what: "a type statement",
    isAt: ({ type }) => type === "type_alias_statement",
  },
  {
    since: "3.12",
    what: "type parameters",
    isAt: ({ type, parts }) => /^(function|class)_definition$/.test(type) && parts[1]?.type === "type_parameter",
  },
  {
    since: "3.12",
    what: "an f-string whose braces hold its own kind of quotes, a backslash or a line break",
    isAt: (node) =>
      fieldsOf(node).some(
        ({ text }) =>
          text.includes(quoteOf(node)) || text.includes("\\") || (quoteOf(node).length === 1 && /\n/.test(text)),
      ),
  },
  { since: "3.11", what: "except*", isAt: ({ type, text }) => type.startsWith("except") && /^except\s*\*/.test(text) },
  { since: "3.10", what: "a match statement", isAt: ({ type }) => type === "match_statement" },
];

/** Why a file that does not compile may be right all the same: its error lies in syntax that a later Python has. */
export async function newerSyntaxAt(line: number, text: string, version: string): Promise<string | undefined> {
  const { grammar } = await import("./grammar/index.ts");
  const nodes = grammar.parse(text);
  if (nodes.some(({ type }) => type === "ERROR")) return undefined;
  const here = nodes.filter((node) => node.line <= line && line <= node.endLine);
  const feature = FEATURES.find(
    ({ since, isAt }) => since.localeCompare(version, "en", { numeric: true }) > 0 && here.some(isAt),
  );
  return feature && `This uses ${feature.what}, which needs Python ${feature.since}. The grader has Python ${version}.`;
}
