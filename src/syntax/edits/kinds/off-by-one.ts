import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { isNumber, mayBeNumber, typeOf } from "../../types.ts";
import { after, binaryOf, isComparison, mutant, type Proposal, repair } from "../proposal.ts";

/** Adds 1 to an index, a bound or a result, takes 1 from it, or drops what is added. */
export function* offByOne(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { left, sign, right } = binaryOf(node) ?? {};
  if (left && sign && right && /^[+-]$/.test(sign.type) && mayBeNumber(typeOf(node, file))) {
    yield repair({ start: left.end, end: right.end }, "", right.text === "1" ? 0.8 : 0.12);
    if (sign.type === "+") yield repair({ start: left.start, end: right.start }, "", left.text === "1" ? 0.8 : 0.08);
    if (right.text === "1") return;
  }
  const prior = priorOf(node, file);
  if (prior === 0 || file.grammar.literalOf(node) || !bindsAsTightlyAsSum(node, file)) return;
  if (!mayBeNumber(typeOf(node, file))) return;
  // A loop over a range has no comparison for a boundary edit to change.
  const isMutant = node.parent?.parent?.parent?.role === "for" && isBoundOfCall(node, file);
  yield mutant(after(node), " - 1", prior, isMutant);
  yield mutant(after(node), " + 1", prior, isMutant);
}

function priorOf(node: SyntaxNode, file: ParsedFile): number {
  const { parent, field } = node;
  if (!parent) return 0;
  if (parent.role === "element") return parent.parts[0] === node ? 0 : 0.5;
  if (parent.type === "slice" || parent.type === "dimensions_expr" || isBoundOfCall(node, file)) return 0.6;
  if (isComparison(parent)) return parent.parts[0] === node ? 0.15 : 0.4;
  const isAssigned = field === "right" ? parent.role === "assignment" : field === "value" && parent.role === undefined;
  const isArgument = parent.field === "arguments";
  if (!isAssigned && !isArgument && parent.role !== "return" && parent.role !== "parentheses") return 0;
  if (parent.parent?.parent?.role === "for") return 0.5;
  return isNumber(typeOf(node, file)) ? 0.2 : 0.1;
}

function isBoundOfCall({ parent }: SyntaxNode, { grammar }: ParsedFile): boolean {
  const call = parent?.field === "arguments" && parent.parent ? grammar.referenceOf(parent.parent) : undefined;
  return call !== undefined && grammar.edits.takeBounds.includes(call.name.text);
}

function bindsAsTightlyAsSum(node: SyntaxNode, { grammar }: ParsedFile): boolean {
  if (node.role === "binary") return /^([-+%]|\*\*?|\/\/?)$/.test(binaryOf(node)?.sign.type ?? "");
  const reference = grammar.referenceOf(node);
  const isPlain = node.role === "element" || node.role === "parentheses" || node.type === "cast_expression";
  return isPlain || reference?.kind === "value" || reference?.arguments !== undefined;
}
