import type { Span } from "../grammar.ts";
import type { ParsedFile } from "../parsed-file.ts";
import type { SyntaxNode } from "../tree.ts";

/** Statements that run together: from the start of a body, or from where a branch or a loop may have left it. */
export interface Site extends Span {
  number: number;
  file: ParsedFile;
  /** The block or the bare statement that it is in, or the expression that is all of a method. */
  body: SyntaxNode;
  /** It begins the body, so that every turn of a loop passes it. */
  isEntry: boolean;
}

/** Text to put into a file. */
export interface Insertion {
  at: number;
  text: string;
  site: Site;
  /** It belongs to what stands before it. */
  closes?: boolean;
}

/** The sites of some files, numbered in order. A site comes before those inside it. */
export function sitesOf(files: readonly ParsedFile[]): Site[] {
  return files
    .flatMap((file) => file.nodes.flatMap((node) => spansOf(node, file).map((span) => ({ ...span, file, body: node }))))
    .map((site, number) => ({ ...site, number }));
}

/** What makes the program report a site when it gets there. */
export function insertionsFor(site: Site): Insertion[] {
  const { file, body, number } = site;
  const { variants } = file.grammar;
  if (variants.passSiteInValue && isValueBody(body, file))
    return [{ at: body.start, text: variants.passSiteInValue(number), site }];
  const first = statementsOf(body, file).find(({ start }) => start >= site.start);
  if (body.role === "block" && first)
    return [{ at: first.start, text: variants.passSite(number, indentOf(first, file)), site }];
  const report = variants.passSite(number, undefined);
  if (body.role === "block") return [{ at: body.end - 1, text: report, site }];
  return [
    { at: body.start, text: `{ ${report}`, site },
    { at: body.end, text: " }", site, closes: true },
  ];
}

export function statementsOf(block: SyntaxNode, { grammar }: ParsedFile): SyntaxNode[] {
  return block.parts.filter(({ type }) => !grammar.variants.notStatements.includes(type));
}

/** Undefined if something else comes first on the node's line. */
export function indentOf({ start }: SyntaxNode, { source: { text } }: ParsedFile): string | undefined {
  let from = start;
  while (text[from - 1] === " " || text[from - 1] === "\t") from--;
  return from === 0 || /[\r\n]/.test(text.charAt(from - 1)) ? text.slice(from, start) : undefined;
}

function spansOf(node: SyntaxNode, file: ParsedFile): Pick<Site, "start" | "end" | "isEntry">[] {
  const { hasBareBodies } = file.grammar.variants;
  if (node.role !== "block") {
    const isSite = isValueBody(node, file) || (hasBareBodies && isBody(node));
    return isSite ? [{ start: node.start, end: node.end, isEntry: true }] : [];
  }
  const statements = statementsOf(node, file);
  if (statements.length === 0 && !hasBareBodies) return [];
  const starts = statements.filter((_, at) => mayLeave(statements[at - 1])).map(({ start }) => start);
  return [node.start, ...starts].map((start, at) => ({ start, end: starts[at] ?? node.end, isEntry: at === 0 }));
}

function isValueBody({ parent, field, role }: SyntaxNode, { methods }: ParsedFile): boolean {
  return field === "body" && role !== "block" && parent !== undefined && methods.has(parent);
}

function isBody({ parent, field, type, isNamed }: SyntaxNode): boolean {
  if (parent?.type === "else_clause") return isNamed;
  const isBranch = parent?.role === "if" && (field === "consequence" || field === "alternative");
  const isLooped = (parent?.role === "for" || parent?.role === "while") && field === "body";
  return (isBranch || isLooped) && type !== "else_clause";
}

function mayLeave(statement: SyntaxNode | undefined): boolean {
  return /^(if|for|while|switch)$/.test(statement?.role ?? "");
}
