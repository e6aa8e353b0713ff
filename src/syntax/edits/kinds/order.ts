import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { typeOf } from "../../types.ts";
import { binaryOf, grouped, type Proposal, repair } from "../proposal.ts";

/** Swaps two operands, two arguments, or two statements that follow each other. */
export function* order(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { left, sign, right } = binaryOf(node) ?? {};
  if (left && sign && right && (/^(-|%|\/\/?)$/.test(sign.type) || typeOf(node, file) === "String")) {
    yield repair(node, `${grouped(right)} ${sign.type} ${grouped(left)}`, sign.type === "+" ? 0.05 : 0.25);
  }
  // The second of two conditions may run only if the first lets it.
  if (left && right && /^(&&|\|\||and|or)$/.test(sign?.type ?? "")) yield* swapped(left, right, 0.15);
  const next = node.parent?.field === "arguments" ? node.next?.next : undefined;
  if (next?.isNamed && typeOf(node, file) === typeOf(next, file)) yield* swapped(node, next, 0.2);
  if (node.role === "statement" && node.next?.role === "statement") yield* swapped(node, node.next, 0.1);
}

function swapped(one: SyntaxNode, other: SyntaxNode, prior: number): Proposal[] {
  return [{ ...repair(one, other.text, prior), also: { start: other.start, end: other.end, replacement: one.text } }];
}
