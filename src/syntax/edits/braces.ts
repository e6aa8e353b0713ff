import type { SyntaxNode } from "../tree.ts";
import { after, before, type Proposal, repair } from "./proposal.ts";

const CASES = new Set(["switch_block_statement_group", "switch_case", "case_statement"]);

/** The mistakes in control flow that languages with braces and semicolons share. */
export function* controlWithBraces(node: SyntaxNode): Iterable<Proposal> {
  if (node.role === "if" || node.role === "for" || node.role === "while") {
    const body = node.child("consequence") ?? node.child("body");
    if (body?.text === ";") yield repair(body, "", 1);
    else if (body?.role === "statement" && body.end === node.end) yield* missingBraces(node, body);
  }
  if (node.role === "if") {
    const keyword = node.previous?.type === "else" ? node.previous : undefined;
    if (keyword) yield repair(keyword, "", 0.3);
    // An `else` that ends a row of `if`s was nearly always meant to belong to them all.
    else if (node.previous?.role === "if") yield repair(before(node), "else ", node.child("alternative") ? 0.8 : 0.3);
  }
  const last = CASES.has(node.type) && node.parts.length > 1 ? node.parts.at(-1) : undefined;
  if (last?.role === "statement" && node.next?.isNamed)
    yield repair(after(last), last.text.endsWith(";") ? " break;" : "; break;", 0.8);
}

function missingBraces({ next }: SyntaxNode, body: SyntaxNode): Proposal[] {
  if (!next?.isNamed) return [];
  return [{ ...repair(before(body), "{ ", 0.2), also: { ...after(next), replacement: " }" } }];
}
