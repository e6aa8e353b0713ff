import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { before, type Proposal, repair } from "../proposal.ts";
import { usesOf } from "../state.ts";

/** Prints a text that a method is given and never uses, as a helper that asks a question must. */
export function* unprinted(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const body = file.methods.has(node) ? node.child("body") : undefined;
  const first = body?.role === "block" ? body.parts.find((part) => !file.grammar.isDocumentation?.(part)) : undefined;
  // In Python only a simple statement can share its line.
  if (!body || !first || (!file.grammar.variants.hasBareBodies && !/statement|return/.test(first.role ?? ""))) return;
  for (const variable of file.variables) {
    const { name, type = "String" } = variable;
    const isParameter = node.child("parameters")?.contains(name) && !file.grammar.selfWords.includes(name.text);
    if (isParameter && type === "String" && usesOf(variable, body, file).length === 0)
      yield repair(before(first), file.grammar.edits.print(name.text), 0.8);
  }
}
