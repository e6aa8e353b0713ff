import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { isNumber, typeOf, typeOfVariable } from "../../types.ts";
import { type Proposal, repair } from "../proposal.ts";

/** How many variables are tried in one place, the nearest first. */
const MAX_VARIABLES = 10;

/** Uses another variable that is in scope, a variable for a whole number, or 0 or 1 for a variable. */
export function* variable(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const reference = file.grammar.referenceOf(node);
  if (reference?.kind === "value" && reference.receiver) yield* otherFields(reference.name, file);

  const [declared] = reference?.kind === "value" && !reference.receiver ? file.declarationsOf(node) : [];
  const isVariable = declared !== undefined && declared.name !== node && !file.grammar.selfWords.includes(node.text);
  if (!isVariable && file.grammar.literalOf(node)?.kind !== "integer") return;
  const type = typeOf(node, file);
  const isIndex = node.parent?.role === "element" && node.parent.parts[0] !== node;
  let tried = 0;
  for (const other of file.variablesAt(node)) {
    const otherType = typeOfVariable(other, file);
    const name = other.name.text;
    if (name === node.text || file.grammar.selfWords.includes(name) || !mayStandFor(type, otherType)) continue;
    const prior = (isVariable ? 0.4 : 0.1) * (isIndex ? 1.5 : 1) * (type === otherType ? 1 : 0.7);
    yield repair(node, name, prior / (1 + tried / 3));
    if (++tried === MAX_VARIABLES) break;
  }
  const isTarget = node.parent?.role === "increment" || (node.parent?.role === "assignment" && node.field === "left");
  if (isVariable && !isTarget && (isNumber(type) || isIndex)) yield* ["0", "1"].map((to) => repair(node, to, 0.06));
  // In `name = name`, a field is meant on the left.
  if (isVariable && !declared.isField && fieldsOf(file).includes(node.text)) {
    yield repair(node, `${file.grammar.selfWords[0]}.${node.text}`, isTarget ? 0.8 : 0.2);
  }
}

function otherFields(name: SyntaxNode, file: ParsedFile): Proposal[] {
  const fields = fieldsOf(file);
  return fields.includes(name.text) ? fields.slice(0, MAX_VARIABLES).map((other) => repair(name, other, 0.2)) : [];
}

const fieldsByFile = new WeakMap<ParsedFile, string[]>();

function fieldsOf(file: ParsedFile): string[] {
  const fields = fieldsByFile.get(file) ?? [
    ...new Set(file.variables.filter(({ isField }) => isField).map(({ name }) => name.text)),
  ];
  fieldsByFile.set(file, fields);
  return fields;
}

function mayStandFor(one: string | undefined, other: string | undefined): boolean {
  return !one || !other || one === other || (isNumber(one) && isNumber(other)) || (isArray(one) && isArray(other));
}

function isArray(type: string): boolean {
  return type === "Array" || type.endsWith("[]");
}
