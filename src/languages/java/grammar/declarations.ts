import type { ClassHeader, Import, MethodHeader, Variable } from "../../../syntax/grammar.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";

const CLASSES = new Set(["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"]);
const METHODS = new Set(["method_declaration", "constructor_declaration", "compact_constructor_declaration"]);
const PARENT_LISTS = new Set(["superclass", "super_interfaces", "extends_interfaces"]);

export function classOf(node: SyntaxNode): ClassHeader | undefined {
  if (node.type === "class_body" && node.parent?.type === "object_creation_expression") {
    return { name: "", parents: [typeName(node.parent.child("type")) ?? ""] };
  }
  if (!CLASSES.has(node.type)) return undefined;
  const parents = node.parts
    .filter(({ type }) => PARENT_LISTS.has(type))
    .flatMap((list) => (list.childOfType("type_list") ?? list).parts)
    .flatMap((type) => typeName(type) ?? []);
  return { name: node.child("name")?.text ?? "", parents };
}

export function methodOf(node: SyntaxNode): MethodHeader | undefined {
  if (!METHODS.has(node.type)) return undefined;
  const name = node.type === "method_declaration" ? (node.child("name")?.text ?? "") : "new";
  const parameters = node.child("parameters")?.parts;
  if (!parameters) return { name };
  const types = parameters.map((parameter) => variablesOf(parameter)[0]?.type ?? "");
  const takesMore = parameters.at(-1)?.type === "spread_parameter";
  return { name, returns: typeName(node.child("type")), overload: { types, takesMore } };
}

export function variablesOf(node: SyntaxNode): Variable[] {
  const { parent } = node;
  if (!parent) return [];
  switch (node.type) {
    case "local_variable_declaration":
    case "field_declaration":
    case "constant_declaration": {
      // In a compact source file, the fields stand outside any class.
      const isField = node.type !== "local_variable_declaration" || !parent.parent;
      const scope = parent.type === "switch_block_statement_group" ? parent.parent : parent;
      const isFinal = node.childOfType("modifiers")?.childOfType("final") !== undefined;
      return node.parts
        .filter(({ field }) => field === "declarator")
        .flatMap((declarator) => declared(declarator, node.child("type"), scope))
        .map((variable) => ({ ...variable, isField, isConstant: isFinal && variable.value !== undefined }));
    }
    case "formal_parameter":
    case "resource":
      return declared(node, node.child("type"), parent.parent).map((variable) => ({
        ...variable,
        isField: variable.scope.type === "record_declaration",
      }));
    case "spread_parameter":
      return declared(node.parts.at(-1) ?? node, undefined, parent.parent).map((variable) => ({
        ...variable,
        type: `${typeName(node.parts.at(-2))}[]`,
      }));
    case "catch_formal_parameter":
      return declared(node, node.childOfType("catch_type")?.parts[0], parent);
    case "enhanced_for_statement":
      return declared(node, node.child("type"), node).map((variable) => ({ ...variable, value: undefined }));
    case "instanceof_expression":
      return declared(
        node,
        node.child("right"),
        node.ancestor(({ role }) => role === "block"),
      );
    case "enum_constant":
      return declared(node, parent.parent?.child("name"), parent).map((variable) => ({ ...variable, isField: true }));
    case "lambda_expression": {
      const list = node.child("parameters");
      const names = list?.role === "name" ? [list] : (list?.parts.filter(({ role }) => role === "name") ?? []);
      return names.map((name) => ({ name, scope: node }));
    }
    default:
      return [];
  }
}

export function importsOf(node: SyntaxNode): Import[] {
  if (node.type !== "import_declaration") return [];
  const path = node.descendants().flatMap(({ role, text }) => (role === "name" ? text : []));
  return [{ path, as: node.childOfType("asterisk") ? "*" : (path.at(-1) ?? "") }];
}

/** A type as written, without its type arguments. Undefined for `var`. */
export function typeName(type: SyntaxNode | undefined): string | undefined {
  const name = type?.text.replace(/<.*>|\s/gs, "");
  return name === "var" ? undefined : name;
}

function declared(node: SyntaxNode, typeNode: SyntaxNode | undefined, scope: SyntaxNode | undefined): Variable[] {
  const name = node.child("name");
  if (!name || !scope) return [];
  const type = typeName(typeNode);
  return [{ name, scope, type: type && type + (typeName(node.child("dimensions")) ?? ""), value: node.child("value") }];
}
