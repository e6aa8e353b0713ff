import type { ParsedFile } from "../parsed-file.ts";
import { lineBreaksIn, type SyntaxNode } from "../tree.ts";
import type { Complaint, Mend } from "./mend.ts";

/** Gives up the method or the import that holds an error, so that the rest can be graded. */
export function* setAside(file: ParsedFile, { line }: Complaint): Iterable<Mend> {
  const holds = (node: SyntaxNode): boolean => node.line <= line && line <= node.endLine;
  const replacing = (node: SyntaxNode, by: (lineBreaks: string) => string, says: string): Mend => ({
    start: node.start,
    end: node.end,
    replacement: by(lineBreaksIn(node.text).join("")),
    says,
  });
  const method = [...file.methods.values()].find(({ node }) => holds(node));
  const body = method?.node.child("body");
  const says =
    method?.name === "new"
      ? `the constructor on line ${method.node.line} is set aside`
      : `${method?.name} is set aside`;
  if (body) yield replacing(body, file.grammar.mends.failingBody, says);
  if (method) yield replacing(method.node, String, says);
  const imported = file.nodes[0]?.parts.find((node) => holds(node) && node.type.startsWith("import"));
  if (imported) yield replacing(imported, String, `the import on line ${imported.line} is removed`);
}
