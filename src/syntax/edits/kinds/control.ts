import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import type { Constants } from "../edit.ts";
import { mutant, type Proposal, repair } from "../proposal.ts";

/** Changes where the program goes next: `break` and `continue`, `if` and `while`, and the language's own mistakes of that kind. */
export function* control(node: SyntaxNode, file: ParsedFile, constants: Constants): Iterable<Proposal> {
  const { edits } = file.grammar;
  const [keyword] = node.children;
  if (keyword?.type === "continue") yield mutant(keyword, "break", 0.6);
  if (keyword?.type === "break" && node.ancestor(({ role }) => role === "for" || role === "while")) {
    yield mutant(keyword, "continue", 0.6, !edits.checksFlow);
  }
  if (node.role === "if" && keyword?.type === "if" && !node.child("alternative")) yield repair(keyword, "while", 0.15);
  if (node.role === "while" && keyword?.type === "while") yield repair(keyword, "if", 0.1);
  yield* edits.control(node, file, constants);
}
