import type { Variable } from "../grammar.ts";
import type { DeclaredMethod, ParsedFile } from "../parsed-file.ts";
import type { SyntaxNode } from "../tree.ts";

/** A variable with a first value. */
export type Initialised = Variable & { value: SyntaxNode };

/**
 * Whether a local variable could be kept from call to call instead, and that could show: it may change, its first
 * value needs nothing of the call, and its name means nothing else outside.
 */
export function canBeKept(variable: Variable, file: ParsedFile): variable is Initialised {
  const { name, value, scope, isField } = variable;
  const method = file.methodAround(name);
  if (!method || !value || isField || !method.node.contains(scope) || !standsAlone(value, file)) return false;
  if (file.variables.some((other) => other.name.text === name.text && isShared(other, file))) return false;
  const isObject = !file.grammar.literalOf(value) && value.role !== "unary" && value.role !== "name";
  return isObject || usesOf(variable, scope, file).some((use) => use !== name && isAssigned(use));
}

/** The variables outside all methods that this method changes, and so may have meant to start afresh. */
export function keptBy(method: DeclaredMethod, file: ParsedFile): Initialised[] {
  const names = method.node.descendants().filter((node) => node.role === "name" && isChanged(node, file));
  const variables = new Set(names.flatMap((name) => file.declarationsOf(name)[0] ?? []));
  return [...variables]
    .filter((variable) => isShared(variable, file) && method.name !== "new")
    .filter((variable): variable is Initialised => variable.value !== undefined);
}

export function usesOf(variable: Variable, within: SyntaxNode, file: ParsedFile): SyntaxNode[] {
  const { text } = variable.name;
  return within
    .descendants()
    .filter((node) => node.role === "name" && node.text === text && file.declarationsOf(node)[0] === variable);
}

function isShared({ scope, isField }: Variable, { nodes }: ParsedFile): boolean {
  return isField === true || scope === nodes[0];
}

function standsAlone(value: SyntaxNode, file: ParsedFile): boolean {
  return value.descendants().every((node) => {
    if (file.grammar.selfWords.includes(node.text)) return false;
    const reference = file.grammar.referenceOf(node);
    if (reference?.kind === "call")
      return reference.arguments?.length === 0 && /^(list|set|dict)$/.test(reference.name.text);
    return node.role !== "name" || file.declarationsOf(node).every((variable) => isShared(variable, file));
  });
}

function isAssigned({ parent, field }: SyntaxNode): boolean {
  return parent?.role === "increment" || (parent?.role === "assignment" && field === "left");
}

/** It is assigned, one of its elements is, or a method is called on it for the effect. */
function isChanged(node: SyntaxNode, file: ParsedFile): boolean {
  const { parent } = node;
  if (isAssigned(node)) return true;
  if (parent?.role === "element") return parent.parts[0] === node && isChanged(parent, file);
  const call = node.ancestor((outer) => outer.parent?.role === "statement");
  return call !== undefined && file.grammar.referenceOf(call)?.receiver === node;
}
