import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { mayBeNumber, typeOf } from "../../types.ts";
import { binaryOf, mutant, type Proposal, repair, signsOf } from "../proposal.ts";

/** For each operator, those that it is mistaken for, the likeliest first. */
export const OTHER_OPERATORS: Record<string, string[]> = {
  "+": ["-", "*", "/", "%"],
  "-": ["+", "*", "/", "%"],
  "*": ["/", "+", "-", "%"],
  "/": ["*", "%", "-", "+"],
  "//": ["%", "*", "-", "+"],
  "%": ["/", "*", "-", "+"],
  "**": ["*"],
};

/** Puts one arithmetic operator in place of another, or drops a minus sign, a factor or a text that is joined on. */
export function* arithmetic(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  for (const sign of signsOf(node, "unary")) if (sign.type === "-") yield mutant(sign, "", 0.3);
  const { left, sign, right } = binaryOf(node) ?? {};
  if (!left || !sign || !right) return;
  if (sign.type === "+" && file.grammar.literalOf(right)?.kind === "text")
    yield repair({ start: left.end, end: right.end }, "", 0.2);
  if (!mayBeNumber(typeOf(node, file))) return;
  if (/^[*/%]/.test(sign.type)) yield repair({ start: left.end, end: right.end }, "", 0.1);
  if (sign.type === "*") yield repair({ start: left.start, end: right.start }, "", 0.1);
  // Without a space, `a+-b` would become `a--b`.
  const gap = sign.end === right.start && /^[+-]/.test(right.text) ? " " : "";
  for (const [rank, other] of (OTHER_OPERATORS[sign.type] ?? []).entries()) {
    yield rank === 0 ? mutant(sign, other + gap, 0.6) : repair(sign, other + gap, 0.35 / rank);
  }
}
