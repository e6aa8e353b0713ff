import type { SyntaxNode } from "../../tree.ts";
import { binaryOf, mutant, type Proposal, repair } from "../proposal.ts";

const SWAPPED: Record<string, string> = { "&&": "||", "||": "&&", and: "or", or: "and", "&": "|", "|": "&" };

/** Swaps "and" for "or", or drops one of the two conditions. */
export function* logical(node: SyntaxNode): Iterable<Proposal> {
  const { left, sign, right } = binaryOf(node) ?? {};
  const swapped = sign && SWAPPED[sign.type];
  if (!left || !right || !swapped) return;
  yield mutant(sign, swapped, 0.8);
  if (sign.type.length === 1) yield repair(sign, sign.type.repeat(2), 0.3);
  if (sign.type === "&") yield repair(sign, "%", 0.3);
  yield repair({ start: left.start, end: right.start }, "", 0.15);
  yield repair({ start: left.end, end: right.end }, "", 0.15);
}
