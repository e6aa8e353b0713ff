import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { mayBeNumber, typeOf } from "../../types.ts";
import { binaryOf, mutant, type Proposal, repair, signsOf } from "../proposal.ts";
import { OTHER_OPERATORS } from "./arithmetic.ts";

/** Swaps `=`, `+=` and their like for each other, and `=` for `==`. */
export function* assignment(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const compares = binaryOf(node)?.sign;
  if (compares && /^===?$/.test(compares.type) && node.parent?.role === "statement") yield repair(compares, "=", 1);

  const [sign] = signsOf(node, "assignment");
  const [target, value] = [node.child("left"), node.child("right")];
  if (!sign || !target || !value) return;
  const isNumeric = mayBeNumber(typeOf(target, file)) && mayBeNumber(typeOf(value, file));
  if (sign.type !== "=") {
    yield mutant(sign, "=", 0.4, !file.grammar.edits.checksFlow || isNumeric || typeOf(value, file) === "String");
    if (!isNumeric) return;
    for (const [rank, other] of (OTHER_OPERATORS[sign.type.slice(0, -1)] ?? []).entries()) {
      yield rank === 0 ? mutant(sign, `${other}=`, 0.6) : repair(sign, `${other}=`, 0.3 / rank);
    }
  } else if (node.parent?.role !== "statement") {
    yield repair(sign, file.grammar.edits.equal, 0.9);
  } else if (!target.type.includes("pattern") && file.declarationsOf(target)[0]?.name !== target) {
    // `total =+ n` is mistyped for `total += n`.
    const [turned] = value.start === sign.end ? (/^[+-]/.exec(value.text) ?? []) : [];
    if (turned) yield repair({ start: sign.start, end: sign.end + 1 }, `${turned}=`, 1);
    const [variable] = file.declarationsOf(target);
    const isFirstValue = variable?.name.parent?.type === "variable_declarator" && !variable.value && !variable.isField;
    if (isFirstValue && file.grammar.edits.checksFlow) return;
    if (typeOf(target, file) !== "boolean") yield repair(sign, "+=", 0.6);
    if (isNumeric) for (const other of ["-=", "*=", "/="]) yield repair(sign, other, 0.15);
  }
}
