import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { mutant, type Proposal, repair } from "../proposal.ts";

/** How many of the program's own methods are tried in place of one, those declared nearest to it first. */
const MAX_METHODS = 8;

/** Calls a sibling instead: `min` for `max`, `print` for `println`, or another of the program's methods. */
export function* siblingCall(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const reference = file.grammar.referenceOf(node);
  if (!reference || (reference.kind !== "call" && !reference.receiver)) return;
  const { name } = reference;
  const own = file.methodCalledBy(reference);
  if (own) {
    const around = file.methodAround(node);
    const alike = [...file.methods.values()]
      .filter((other) => other.name !== "new" && other !== around && other !== own && other.owner === own.owner)
      .filter(
        ({ overload, returns }) => returns === own.returns && overload?.types.join() === own.overload?.types.join(),
      )
      .sort((a, b) => Math.abs(a.node.line - own.node.line) - Math.abs(b.node.line - own.node.line));
    for (const other of alike.slice(0, MAX_METHODS)) yield repair(name, other.name, 0.15);
    return;
  }
  const { siblings, unlikeSiblings = [] } = file.grammar.edits;
  for (const group of [...siblings, ...unlikeSiblings].filter((names) => names.includes(name.text))) {
    const isMutant = siblings.includes(group) && group.indexOf(name.text) < 2;
    const others = group.filter((other) => other !== name.text);
    for (const [rank, other] of others.entries()) yield mutant(name, other, 0.7 / (rank + 1), isMutant && rank === 0);
  }
}
