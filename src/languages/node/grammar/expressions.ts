import type { Literal, Reference } from "../../../syntax/grammar.ts";
import { numberLiteral, piecesOf } from "../../../syntax/literals.ts";
import { type SyntaxNode, withoutParentheses } from "../../../syntax/tree.ts";

export function literalOf(node: SyntaxNode): Literal | undefined {
  if (!node.isNamed) return undefined;
  switch (node.type) {
    case "number":
      return numberLiteral(node, /^[\d_]*[.e]/i.test(node.text) ? "real" : "integer");
    case "true":
    case "false":
      return { kind: "truth", value: node.type === "true" };
    case "string":
    case "template_string": {
      const holes = node.parts.filter(({ type }) => type === "template_substitution");
      return { kind: "text", pieces: piecesOf(node, 1, 1, holes) };
    }
    default:
      return undefined;
  }
}

export function referenceOf(node: SyntaxNode): Reference | undefined {
  if (node.type === "call_expression" || node.type === "new_expression") {
    const callee = node.child("function") ?? node.child("constructor");
    const named = callee && nameAndReceiver(withoutParentheses(callee));
    const kind = node.type === "new_expression" || callee?.type === "super" ? "construction" : "call";
    return named && { kind, ...named, arguments: node.child("arguments")?.parts ?? [] };
  }
  if (node.field === "function" || node.field === "constructor") return undefined;
  if (node.type === "type_identifier") return isUse(node) ? { kind: "type", name: node } : undefined;
  const named = node.type === "super" || (node.role === "name" && !isUse(node)) ? undefined : nameAndReceiver(node);
  return named && { kind: "value", ...named };
}

export function typeOf(node: SyntaxNode): string | undefined {
  if (node.type === "new_expression") return node.child("constructor")?.text;
  if (node.type === "member_expression") return node.child("property")?.text === "length" ? "int" : undefined;
  return node.type === "array" ? "Array" : undefined;
}

function nameAndReceiver(node: SyntaxNode): Pick<Reference, "name" | "receiver"> | undefined {
  if (node.role === "name" || node.type === "super") return { name: node };
  const name = node.type === "member_expression" ? node.child("property") : undefined;
  return name && { name, receiver: node.child("object") };
}

const DECLARING_FIELDS = new Set(["name", "pattern", "parameter", "alias"]);
const USED_NAMES = new Set(["identifier", "type_identifier", "shorthand_property_identifier"]);

function isUse(node: SyntaxNode): boolean {
  if (!USED_NAMES.has(node.type)) return false;
  if (node.parent?.type === "generic_type") return true;
  if (DECLARING_FIELDS.has(node.field ?? "") || (node.field === "left" && node.parent?.child("kind"))) return false;
  return !/^(import_|namespace_import|rest_pattern|pair_pattern)/.test(node.parent?.type ?? "");
}
