import type { ParsedFile } from "../../parsed-file.ts";
import { type SyntaxNode, withoutParentheses } from "../../tree.ts";
import { typeOf } from "../../types.ts";
import { after, before, binaryOf, grouped, mutant, type Proposal, signsOf } from "../proposal.ts";

/** Negates a condition or a part of one, or drops a negation. */
export function* negation(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  if (isNegation(node)) {
    yield mutant({ start: node.start, end: node.parts[0]?.start ?? node.start }, "", 0.7);
    return;
  }
  const outer = node.ancestor(({ role }) => role !== "parentheses");
  if (!outer || node.role === "parentheses" || isNegation(outer) || file.grammar.literalOf(node)) return;
  const condition = outer.child("condition");
  const isCondition = condition !== undefined && withoutParentheses(condition) === node;
  const isOperand = /^(&&|\|\||and|or)$/.test(binaryOf(outer)?.sign.type ?? "");
  const isValue = outer.role === "return" || node.field === "value" || node.field === "right";
  const type = typeOf(node, file);
  if (!isCondition && !isOperand && !(isValue && (type === "boolean" || (!type && outer.role === "return")))) return;

  // A comparison is better turned round by its sign.
  const prior = node.role === "binary" || !(isCondition || isOperand || type) ? 0.15 : 0.6;
  const { not } = file.grammar.edits;
  if (grouped(node) === node.text) yield mutant(before(node), not, prior, isCondition);
  else yield { ...mutant(before(node), `${not}(`, prior, isCondition), also: { ...after(node), replacement: ")" } };
}

function isNegation(node: SyntaxNode): boolean {
  return signsOf(node, "unary").some(({ type }) => type === "!" || type === "not");
}
