import type { Literal, Reference } from "../../../syntax/grammar.ts";
import { numberLiteral, piecesOf } from "../../../syntax/literals.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import { typeName } from "./declarations.ts";

export function literalOf(node: SyntaxNode): Literal | undefined {
  switch (node.type) {
    case "decimal_integer_literal":
    case "hex_integer_literal":
    case "octal_integer_literal":
    case "binary_integer_literal":
      return numberLiteral(node, "integer");
    case "decimal_floating_point_literal":
      return numberLiteral(node, "real");
    case "true":
    case "false":
      return { kind: "truth", value: node.type === "true" };
    case "character_literal":
      return { kind: "character", pieces: piecesOf(node, 1, 1) };
    case "string_literal": {
      const quote = node.text.startsWith('"""') ? 3 : 1;
      return { kind: "text", pieces: piecesOf(node, quote, quote) };
    }
    default:
      return undefined;
  }
}

export function referenceOf(node: SyntaxNode): Reference | undefined {
  switch (node.type) {
    case "method_invocation":
      return reference("call", node.child("name"), node.child("object"), node);
    case "explicit_constructor_invocation":
      return reference("construction", node.child("constructor"), undefined, node);
    case "object_creation_expression": {
      const type = typeReference(node.child("type"));
      return reference("construction", type?.name, type?.receiver, node);
    }
    case "method_reference": {
      const [receiver, name] = [node.parts[0], node.children.at(-1)];
      return name?.type === "new" ? reference("construction", receiver) : reference("call", name, receiver);
    }
    case "field_access":
      return reference("value", node.child("field"), node.child("object"));
    case "scoped_type_identifier":
      return typeReference(node);
    case "type_identifier":
      return node.parent?.type === "scoped_type_identifier" && node.previous ? undefined : typeReference(node);
    case "identifier":
      return isUse(node) ? reference("value", node) : undefined;
    default:
      return undefined;
  }
}

const RETURNED_TYPES = new Map(
  Object.entries({
    String: "next nextLine readLine readln substring toLowerCase toUpperCase toString trim strip repeat replaceAll",
    int: "length size indexOf lastIndexOf compareTo nextInt parseInt",
    double: "nextDouble parseDouble random sqrt pow",
    char: "charAt",
    boolean: "equals equalsIgnoreCase contains containsKey isEmpty startsWith endsWith hasNext hasNextInt hasNextLine",
    StringBuilder: "append",
  }).flatMap(([type, methods]) => methods.split(" ").map((method) => [method, type])),
);

const STREAMS = new Map([
  ["System.in", "InputStream"],
  ["System.out", "PrintStream"],
]);

export function typeOf(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case "object_creation_expression":
    case "cast_expression":
      return typeName(node.child("type"));
    case "array_creation_expression":
      return `${typeName(node.child("type"))}[]`;
    case "field_access":
      return node.child("field")?.text === "length" ? "int" : STREAMS.get(node.text);
    case "method_invocation":
      return node.child("object") && RETURNED_TYPES.get(node.child("name")?.text ?? "");
    default:
      return undefined;
  }
}

const WITHOUT_USES = new Set([
  "scoped_identifier",
  "package_declaration",
  "import_declaration",
  "inferred_parameters",
  "labeled_statement",
  "break_statement",
  "continue_statement",
]);

function isUse({ field, parent, previous }: SyntaxNode): boolean {
  if (field === "name" || field === "field" || field === "parameters" || field === "key") return false;
  return !WITHOUT_USES.has(parent?.type ?? "") && previous?.type !== "::";
}

function typeReference(type: SyntaxNode | undefined): Reference | undefined {
  if (type?.type === "generic_type") return typeReference(type.parts[0]);
  if (type?.type === "scoped_type_identifier") return reference("type", type.parts.at(-1), type.parts[0]);
  return reference("type", type);
}

function reference(
  kind: Reference["kind"],
  name: SyntaxNode | undefined,
  receiver?: SyntaxNode,
  call?: SyntaxNode,
): Reference | undefined {
  return name && { kind, name, receiver, arguments: call?.child("arguments")?.parts };
}
