import { changesOf, type Edit } from "../edits/edit.ts";
import type { Span } from "../grammar.ts";
import type { ParsedFile } from "../parsed-file.ts";
import type { SyntaxNode } from "../tree.ts";
import { indentOf, statementsOf } from "./sites.ts";

/** Code that can be written out once for each of its edits: a value, a statement, or the rest of a block. */
export interface Stretch extends Span {
  /** Absent for a value. */
  indent?: string;
}

/** The smallest stretch that holds an edit. Without one, the edit needs a build of its own. */
export function stretchFor(edit: Edit, file: ParsedFile): Stretch | undefined {
  const changes = changesOf(edit);
  const holdsEdit = (node: Span): boolean => changes.every(({ start, end }) => node.start <= start && end <= node.end);
  const inner = innermost(file.nodes[0] as SyntaxNode, holdsEdit);
  if (reachesBeyond(edit, inner, file)) return undefined;
  for (let node: SyntaxNode | undefined = inner; node; node = node.parent) {
    if (file.methods.has(node) || file.classes.has(node)) return undefined;
    if (isValue(node, file)) return holdsDeclarations([node], file) ? undefined : { start: node.start, end: node.end };
    const statements = statementsAround(node, edit, file);
    const [first, last] = [statements[0], statements.at(-1)];
    if (!first || !last || !holdsEdit({ start: first.start, end: last.end })) continue;
    const indent = indentOf(first, file);
    if (file.grammar.variants.canChoose(statements, indent) && !holdsDeclarations(statements, file))
      return { start: first.start, end: last.end, indent: indent ?? "" };
  }
  return undefined;
}

function innermost(node: SyntaxNode, test: (node: SyntaxNode) => boolean): SyntaxNode {
  const child = node.children.find(test);
  return child ? innermost(child, test) : node;
}

/** Such an edit changes what a name means in the code around it, or what a loop's body is. */
function reachesBeyond({ kind, replacement }: Edit, node: SyntaxNode, file: ParsedFile): boolean {
  if (kind === "kept-state" || (kind === "control" && node.text === ";" && replacement === "")) return true;
  const isTarget = kind === "variable" && node.field === "left" && node.parent?.role === "assignment";
  if (!isTarget || !file.methodAround(node)) return false;
  return [...file.variablesAt(node)].some(({ name, scope }) => name.text === replacement && !scope.parent);
}

/** The first value of a variable, or the whole of a function without braces. */
function isValue(node: SyntaxNode, file: ParsedFile): boolean {
  const { parent } = node;
  if (!parent || node.role === "block" || node.type === "array_initializer") return false;
  if (file.methods.has(parent)) return node.field === "body";
  const isDeclared =
    parent.type === "variable_declarator" || (parent.role === "assignment" && !parent.parent?.parent?.parent);
  return isDeclared && (node.field === "value" || node.field === "right");
}

/** The statements to copy, if the node is one of a block or is a method's body. */
function statementsAround(node: SyntaxNode, { kind }: Edit, file: ParsedFile): SyntaxNode[] {
  const { parent } = node;
  if (!parent) return [];
  if (file.methods.has(parent)) return node.role === "block" ? statementsOf(node, file) : [];
  const isTopLevel = !parent.parent;
  const all = parent.role === "block" || isTopLevel ? statementsOf(parent, file) : [];
  const at = all.indexOf(node);
  if (at < 0) return [];
  // What a statement declares is needed by those after it, and an `else` joins one to the statement before.
  const joinsAnother = kind === "control" && node.role === "if";
  if (node.role && !joinsAnother) return [node];
  return isTopLevel && !node.role ? [] : all.slice(joinsAnother ? Math.max(0, at - 1) : at);
}

/** A language finds the spec's methods by where they stand. */
function holdsDeclarations(nodes: SyntaxNode[], file: ParsedFile): boolean {
  const declared = [...file.methods.keys(), ...file.classes.keys()];
  return nodes.some((node) => declared.some((inner) => node.contains(inner)));
}
