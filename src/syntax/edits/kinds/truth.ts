import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { mutant, type Proposal } from "../proposal.ts";

/** Swaps true and false. */
export function* truth(node: SyntaxNode, { grammar }: ParsedFile): Iterable<Proposal> {
  const literal = grammar.literalOf(node);
  if (literal?.kind !== "truth") return;
  // A loop that never runs is unreachable code.
  const isLoopCondition = node.ancestor(({ role }) => role !== "parentheses")?.role === "while";
  const { edits } = grammar;
  yield mutant(node, literal.value ? edits.false : edits.true, 0.7, !(isLoopCondition && edits.checksFlow));
}
