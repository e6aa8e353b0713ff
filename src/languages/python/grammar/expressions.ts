import type { Literal, Reference } from "../../../syntax/grammar.ts";
import { numberLiteral, piecesOf } from "../../../syntax/literals.ts";
import { type SyntaxNode, withoutParentheses } from "../../../syntax/tree.ts";

export function literalOf(node: SyntaxNode): Literal | undefined {
  switch (node.type) {
    case "integer":
      return numberLiteral(node, "integer");
    case "float":
      return numberLiteral(node, "real");
    case "true":
    case "false":
      return { kind: "truth", value: node.type === "true" };
    case "string": {
      const lengthOf = (type: string): number => node.childOfType(type)?.text.length ?? 0;
      const holes = node.parts.filter(({ type }) => type === "interpolation");
      return { kind: "text", pieces: piecesOf(node, lengthOf("string_start"), lengthOf("string_end"), holes) };
    }
    default:
      return undefined;
  }
}

export function referenceOf(node: SyntaxNode): Reference | undefined {
  if (node.type === "call") {
    const [callee, list] = [node.child("function"), node.child("arguments")];
    const named = callee && nameAndReceiver(withoutParentheses(callee));
    return named && list && { kind: "call", ...named, arguments: list.type === "argument_list" ? list.parts : [list] };
  }
  if (node.field === "function" || (node.role === "name" && !isUse(node))) return undefined;
  const named = nameAndReceiver(node);
  // A type hint runs nothing, so `text: str` is no use of `str`.
  return named && !node.ancestor(({ type }) => type === "type") ? { kind: "value", ...named } : undefined;
}

const TYPES = new Map(
  Object.entries({
    list: "list list_comprehension list() sorted()",
    dict: "dictionary dictionary_comprehension dict()",
    set: "set set_comprehension set()",
    tuple: "tuple tuple()",
    String: "str() input()",
    int: "int() len()",
    double: "float()",
  }).flatMap(([type, makers]) => makers.split(" ").map((maker) => [maker, type])),
);

export function typeOf(node: SyntaxNode): string | undefined {
  if (node.type !== "call") return TYPES.get(node.type);
  const callee = node.child("function");
  if (callee?.role !== "name") return undefined;
  // Classes are named with a capital, and a call of one makes its object.
  return /^[A-Z]/.test(callee.text) ? callee.text : TYPES.get(`${callee.text}()`);
}

function nameAndReceiver(node: SyntaxNode): Pick<Reference, "name" | "receiver"> | undefined {
  if (node.role === "name") return { name: node };
  const name = node.type === "attribute" ? node.child("attribute") : undefined;
  return name && { name, receiver: node.child("object") };
}

const WITHOUT_USES =
  /parameters$|^(typed_parameter|dotted_name|global_statement|nonlocal_statement|as_pattern_target)$/;

function isUse({ field, parent }: SyntaxNode): boolean {
  if (field === "name" || field === "attribute" || field === "alias") return false;
  return !WITHOUT_USES.test(parent?.type ?? "") && !(field === "left" && parent?.role === "for");
}
