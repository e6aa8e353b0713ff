import type { SyntaxNode } from "../../tree.ts";
import { mutant, type Proposal, repair, signsOf } from "../proposal.ts";

/** Counts the other way, or takes the value from the other side of the step. */
export function* increment(node: SyntaxNode): Iterable<Proposal> {
  const [sign] = signsOf(node, "increment");
  const [operand] = node.parts;
  if (!sign || !operand) return;
  yield mutant(sign, sign.type === "++" ? "--" : "++", 0.6);
  if (node.parent?.role === "statement" || node.parent?.role === "for") {
    yield repair(node, `${operand.text} ${sign.type[0]}= 2`, 0.1);
    return;
  }
  yield repair(node, sign.start < operand.start ? operand.text + sign.type : sign.type + operand.text, 0.5);
  yield repair(node, operand.text, 0.2);
}
