import type { ClassHeader, Import, MethodHeader, Variable } from "../../../syntax/grammar.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import { CONTAINERS } from "./library.ts";

const CLASSES = new Set(["class_specifier", "struct_specifier", "union_specifier"]);
const SHARED_TYPE_NAMES = new Map(Object.entries({ bool: "boolean", string: "String", size_t: "long" }));

export function classOf(node: SyntaxNode): ClassHeader | undefined {
  const outside = node.type === "function_definition" ? nameIn(node)?.parent?.child("scope") : undefined;
  if (outside) return { name: lastNameIn(outside).text, parents: [], isPart: true };
  if (!CLASSES.has(node.type) || !node.child("body")) return undefined;
  const parents = node.childOfType("base_class_clause")?.parts.filter(({ type }) => type !== "access_specifier");
  const name = node.child("name") ?? (node.parent?.type === "type_definition" ? nameIn(node.parent) : undefined);
  return { name: name?.text ?? "", parents: (parents ?? []).map((parent) => lastNameIn(parent).text) };
}

export function methodOf(node: SyntaxNode): MethodHeader | undefined {
  const name = node.type === "function_definition" ? nameIn(node) : undefined;
  if (!name) return undefined;
  const isConstructor = !node.child("type") && name.role === "name" && name.text !== "main";
  const parameters = parametersOf(node);
  const required = parameters.filter(({ type }) => type === "parameter_declaration");
  return {
    name: isConstructor ? "new" : name.text,
    returns: declaredType(node, name),
    overload: {
      types: parameters.slice(0, required.length + 1).map((one) => declaredType(one, nameIn(one)) ?? ""),
      takesMore: parameters.length > required.length,
    },
  };
}

export function parametersOf(definition: SyntaxNode): SyntaxNode[] {
  const list = nameIn(definition)
    ?.ancestor(({ type }) => type === "function_declarator")
    ?.child("parameters");
  return list?.parts.filter(({ text }) => text !== "void") ?? [];
}

export function variablesOf(node: SyntaxNode): Variable[] {
  const { parent } = node;
  if (!parent) return [];
  switch (node.type) {
    case "declaration":
    case "field_declaration": {
      const scope = /^(condition_clause|case_statement)$/.test(parent.type) ? parent.parent : undefined;
      const isField = node.type === "field_declaration";
      return declared(node, scope ?? parent).map((variable) => ({ ...variable, isField }));
    }
    case "parameter_declaration":
    case "optional_parameter_declaration":
      return declared(node, node.ancestor(({ type }) => !/declarator$|^parameter_list$/.test(type)) ?? parent).filter(
        // The parameters of a prototype are known nowhere.
        ({ scope }) => scope.child("body"),
      );
    case "for_range_loop":
      return declared(node, node);
    case "preproc_def":
    case "enumerator": {
      const name = node.child("name");
      const scope = node.ancestor((outer) => outer.role === "block" || !outer.parent);
      return name && scope ? [{ name, scope, isConstant: true, value: node.child("value") }] : [];
    }
    default:
      return [];
  }
}

/** A header of the library. One that is named after a container does not count, since it may never be used. */
export function importsOf(node: SyntaxNode): Import[] {
  const header = node.type === "preproc_include" ? /^<(.*)>$/.exec(node.child("path")?.text ?? "")?.[1] : undefined;
  return header && !CONTAINERS.has(header) ? [{ path: header.split("."), as: "" }] : [];
}

/** A type by the names that all languages share, without its namespace and arguments. Undefined for `auto`. */
export function typeName(type: SyntaxNode | undefined): string | undefined {
  if (!type || type.type === "placeholder_type_specifier") return undefined;
  if (type.type === "sized_type_specifier")
    return ["double", "char", "long"].find((word) => type.text.includes(word)) ?? "int";
  const { text } = lastNameIn(type);
  return SHARED_TYPE_NAMES.get(text) ?? text;
}

/** `sort` in `std::sort`, and `vector` in `vector<int>`. */
export function lastNameIn(node: SyntaxNode): SyntaxNode {
  const name = node.child("name");
  return name ? lastNameIn(name) : node;
}

/** The name at the heart of a declaration such as `char *lines[10]`. */
export function nameIn(declaration: SyntaxNode): SyntaxNode | undefined {
  const isWrapper = /^(reference|parenthesized)_declarator$/.test(declaration.type);
  const inner = isWrapper ? declaration.parts[0] : declaration.child("declarator");
  return inner && (inner.type.endsWith("declarator") ? nameIn(inner) : lastNameIn(inner));
}

function declared(node: SyntaxNode, scope: SyntaxNode): Variable[] {
  const isConst = node.parts.some(({ type, text }) => type === "type_qualifier" && text.startsWith("const"));
  return node.parts.flatMap((declarator) => {
    if (declarator.field !== "declarator") return [];
    const name = declarator.role === "name" ? declarator : nameIn(declarator);
    if (name?.role !== "name" || name.parent?.type === "function_declarator") return [];
    const value = declarator.child("value") ?? node.child("default_value");
    return { name, scope, type: declaredType(node, name), value, isConstant: isConst && !isIndirect(name.parent) };
  });
}

/** A pointer counts as an array, since it can be used as one. */
function declaredType(declaration: SyntaxNode, name: SyntaxNode | undefined): string | undefined {
  let type = typeName(declaration.child("type"));
  for (let node = name?.parent; type && node && node !== declaration; node = node.parent)
    if (isIndirect(node)) type += "[]";
  return type;
}

function isIndirect(node: SyntaxNode | undefined): boolean {
  return node?.type === "pointer_declarator" || node?.type === "array_declarator";
}
