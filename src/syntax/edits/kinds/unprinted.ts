import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { before, type Proposal, repair } from "../proposal.ts";
import { usesOf } from "../state.ts";

const MAX_BLOCKS = 5;

/** Prints a text that a method is given and never uses, as a helper that asks a question must, perhaps in a loop. */
export function* unprinted(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { grammar } = file;
  const body = file.methods.has(node) ? node.child("body") : undefined;
  if (body?.role !== "block") return;
  for (const variable of file.variables) {
    const { name, type = "String" } = variable;
    const isParameter = node.child("parameters")?.contains(name) && !grammar.selfWords.includes(name.text);
    if (!isParameter || type !== "String" || usesOf(variable, body, file).length > 0) continue;
    const blocks = new Set([body, ...body.descendants().filter(({ role }) => role === "block")]);
    for (const block of [...blocks].slice(0, MAX_BLOCKS)) {
      const first = block.parts.find((part) => !grammar.isDocumentation?.(part));
      // Without braces, only a simple statement can share its line.
      if (first && (grammar.variants.hasBareBodies || /statement|return/.test(first.role ?? "")))
        yield repair(before(first), grammar.edits.print(name.text), 0.8);
    }
  }
}
