import type { Literal, Reference } from "../../../syntax/grammar.ts";
import { nameTable } from "../../../syntax/library.ts";
import { piecesOf } from "../../../syntax/literals.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import { lastNameIn, typeName } from "./declarations.ts";

const RETURNED_TYPES = nameTable({
  "strlen strcmp strncmp atoi getchar rand size length": "int",
  "sqrt pow fabs floor ceil round atof": "double",
  "substr to_string": "String",
});

export function literalOf(node: SyntaxNode): Literal | undefined {
  switch (node.type) {
    case "number_literal":
    // The parser does not look into what a `#define` stands for.
    case "preproc_arg": {
      const digits = node.text.trim().replaceAll("'", "");
      const isReal = /^[^x]*[.e]/i.test(digits);
      const value = Number(digits.replace(isReal ? /[fl]$/i : /[ul]+$/i, ""));
      return Number.isNaN(value) ? undefined : { kind: isReal ? "real" : "integer", value };
    }
    case "true":
    case "false":
      return { kind: "truth", value: node.type === "true" };
    case "char_literal":
    case "string_literal": {
      const pieces = piecesOf(node, node.text.search(/["']/) + 1, 1);
      return { kind: node.type === "char_literal" ? "character" : "text", pieces };
    }
    default:
      return undefined;
  }
}

export function referenceOf(node: SyntaxNode): Reference | undefined {
  const called = node.type === "call_expression" ? node.child("function") : undefined;
  const made = node.type === "new_expression" ? node.child("type") : undefined;
  const target = called ?? made;
  if (target) {
    const named = namedBy(target);
    return (
      named && { ...named, kind: called ? "call" : "construction", arguments: node.child("arguments")?.parts ?? [] }
    );
  }
  const named = isUse(node) ? namedBy(node) : undefined;
  return named && { ...named, kind: named.name.type === "type_identifier" ? "type" : "value" };
}

export function typeOf(node: SyntaxNode): string | undefined {
  if (node.type === "cast_expression") {
    const type = node.child("type");
    return type?.child("declarator") ? undefined : typeName(type?.child("type"));
  }
  if (node.type === "new_expression") return typeName(node.child("type"));
  return node.type === "call_expression" ? RETURNED_TYPES.get(referenceOf(node)?.name.text ?? "")?.[0] : undefined;
}

function namedBy(node: SyntaxNode): Pick<Reference, "name" | "receiver"> | undefined {
  const isMember = node.type === "field_expression";
  const name = lastNameIn((isMember && node.child("field")) || node);
  const isName = isMember || /identifier$|^template_(type|function)$/.test(node.type);
  return isName && name.role === "name" ? { name, receiver: node.child(isMember ? "argument" : "scope") } : undefined;
}

/** It is neither being declared, nor a part of a longer name or of a call, which is the reference. */
function isUse({ field = "", parent, type }: SyntaxNode): boolean {
  if (/^(declarator|name|scope|field|function)$/.test(field) || type === "field_identifier") return false;
  const isMade = parent?.type === "new_expression" && field === "type";
  return !isMade && !/^(reference_declarator|using_declaration|preproc_params)$/.test(parent?.type ?? "");
}
