import type { ParsedFile } from "../../parsed-file.ts";
import { lineBreaksIn, type Role, type SyntaxNode } from "../../tree.ts";
import { mutant, type Proposal } from "../proposal.ts";

const DROPPED: Role[] = ["statement", "break", "continue", "return", "throw"];

/** Leaves out an assignment, a call, a jump or a throw. */
export function* droppedStatement(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { role } = node;
  if (!role || !DROPPED.includes(role)) return;
  const { edits } = file.grammar;
  const isLastOfMethod = node.parent?.parts.at(-1) === node && file.methodAround(node)?.node === node.parent?.parent;
  if ((role === "return" || role === "throw") && isLastOfMethod) return;
  const isMutant =
    role === "statement"
      ? edits.isDispensable(node, file)
      : role === "continue" || role === "throw" || !edits.checksFlow;
  const replacement = edits.emptyStatement + lineBreaksIn(node.text).join("");
  yield mutant(node, replacement, role === "statement" ? 0.2 : role === "throw" ? 0 : 0.3, isMutant);
}
