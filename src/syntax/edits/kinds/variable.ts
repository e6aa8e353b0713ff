import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { isNumber, typeOf, typeOfVariable } from "../../types.ts";
import { type Proposal, repair } from "../proposal.ts";

/** How many variables are tried in one place, the nearest first. */
const MAX_VARIABLES = 10;

/** Uses another variable that is in scope, a variable for a whole number, or 0 or 1 for a variable. */
export function* variable(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const reference = file.grammar.referenceOf(node);
  const [declared] = reference?.kind === "value" && !reference.receiver ? file.declarationsOf(node) : [];
  const isVariable = declared !== undefined && declared.name !== node && !file.grammar.selfWords.includes(node.text);
  if (!isVariable && file.grammar.literalOf(node)?.kind !== "integer") return;
  const type = typeOf(node, file);
  const isIndex = node.parent?.role === "element" && node.parent.parts[0] !== node;
  const isTarget = node.parent?.role === "increment" || (node.parent?.role === "assignment" && node.field === "left");
  let tried = 0;
  for (const other of file.variablesAt(node)) {
    const otherType = typeOfVariable(other, file);
    const name = other.name.text;
    if (name === node.text || file.grammar.selfWords.includes(name) || !mayStandFor(type, otherType)) continue;
    if (isTarget && other.isConstant) continue;
    const prior = (isVariable ? 0.4 : 0.1) * (isIndex ? 1.5 : 1) * (type === otherType ? 1 : 0.7);
    yield repair(node, name, prior / (1 + tried / 3));
    if (++tried === MAX_VARIABLES) break;
  }
  if (isVariable && !isTarget && (isNumber(type) || isIndex)) yield* ["0", "1"].map((to) => repair(node, to, 0.06));
}

function mayStandFor(one: string | undefined, other: string | undefined): boolean {
  if (!one || !other || one === other || (isNumber(one) && isNumber(other))) return true;
  return [one, other].includes("Array") && [one, other].some((type) => type.endsWith("[]"));
}
