import type { ParsedFile } from "../../parsed-file.ts";
import { lineBreaksIn, type SyntaxNode } from "../../tree.ts";
import { mutant, type Proposal } from "../proposal.ts";

/** Leaves out an assignment, a call or a jump. */
export function* droppedStatement(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { role } = node;
  if (role !== "statement" && role !== "break" && role !== "continue" && role !== "return") return;
  const { edits } = file.grammar;
  const isLastOfMethod = node.parent?.parts.at(-1) === node && file.methodAround(node)?.node === node.parent?.parent;
  if (role === "return" && isLastOfMethod) return;
  const isMutant = role === "statement" ? edits.isDispensable(node, file) : role === "continue" || !edits.checksFlow;
  const replacement = edits.emptyStatement + lineBreaksIn(node.text).join("");
  yield mutant(node, replacement, role === "statement" ? 0.2 : 0.3, isMutant);
}
