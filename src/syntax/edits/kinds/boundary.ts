import type { SyntaxNode } from "../../tree.ts";
import { mutant, type Proposal, signsOf } from "../proposal.ts";

const MOVED: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };

/** Takes the boundary into a comparison, or out of it. */
export function* boundary(node: SyntaxNode): Iterable<Proposal> {
  for (const sign of signsOf(node, "binary")) {
    const moved = MOVED[sign.type];
    if (moved) yield mutant(sign, moved, 0.9);
  }
}
