import type { ClassHeader, Import, MethodHeader, Variable } from "../../../syntax/grammar.ts";
import { nameThroughWrapper, type SyntaxNode } from "../../../syntax/tree.ts";

const CLASSES = new Set(["class_declaration", "abstract_class_declaration", "class"]);
const DECLARED_FUNCTIONS = new Set(["function_declaration", "generator_function_declaration", "method_definition"]);
const FUNCTION_VALUES = new Set(["arrow_function", "function_expression", "generator_function"]);

export function classOf(node: SyntaxNode): ClassHeader | undefined {
  // An object with methods, such as `const game = { roll() {} }`, is used as a class is.
  if (node.type === "object" && node.parent?.type === "variable_declarator") {
    const hasMethods = node.parts.some((part) => methodOf(part.child("value") ?? part));
    return hasMethods ? { name: givenName(node) ?? "", parents: [] } : undefined;
  }
  if (node.type === "internal_module") return { name: node.child("name")?.text ?? "", parents: [], isNamespace: true };
  if (!CLASSES.has(node.type)) return undefined;
  const clauses = node.childOfType("class_heritage")?.parts ?? [];
  const parents = clauses.flatMap(({ parts }) => parts.map(({ text }) => text.replace(/<.*/s, "")));
  return { name: node.child("name")?.text ?? givenName(node) ?? "", parents };
}

export function methodOf(node: SyntaxNode): MethodHeader | undefined {
  if (!DECLARED_FUNCTIONS.has(node.type) && !FUNCTION_VALUES.has(node.type)) return undefined;
  const name = givenName(node) ?? nameThroughWrapper(node) ?? node.child("name")?.text;
  return name === undefined ? undefined : { name: name === "constructor" ? "new" : name };
}

export function variablesOf(node: SyntaxNode): Variable[] {
  const { parent } = node;
  if (!parent) return [];
  const value = node.child("value");
  if (value && methodOf(value)) return [];
  switch (node.type) {
    case "variable_declarator": {
      if (importsOf(node).length > 0) return [];
      const isVar = parent.type === "variable_declaration";
      return declared(node.child("name"), isVar ? functionAround(node) : blockAround(node), node, value);
    }
    case "required_parameter":
    case "optional_parameter": {
      const variables = declared(node.child("pattern"), parent.parent, node, value);
      const isField = node.childOfType("accessibility_modifier") ?? node.childOfType("readonly");
      return isField ? [...variables, ...variables.map((variable) => ({ ...variable, isField: true }))] : variables;
    }
    case "arrow_function":
    case "catch_clause":
      return declared(node.child("parameter"), node);
    case "for_in_statement":
      return node.child("kind") ? declared(node.child("left"), node) : [];
    case "public_field_definition":
      return declared(node.child("name"), parent, node, value).map((variable) => ({ ...variable, isField: true }));
    case "assignment_expression": {
      const [target, right] = [node.child("left"), node.child("right")];
      const name = target?.child("object")?.type === "this" ? target.child("property") : undefined;
      const scope = name && node.ancestor(classOf);
      return name && scope ? [{ name, scope, isField: true, value: right }] : [];
    }
    default:
      return [];
  }
}

export function importsOf(node: SyntaxNode): Import[] {
  if (node.type === "import_statement") {
    const path = modulePath(node.child("source") ?? node.parts[0]?.child("source"));
    const names = node.descendants().flatMap((part): Import[] => {
      if (part.type === "import_specifier") return [member(path, part.child("name"), part.child("alias"))];
      return part.role === "name" && part.parent?.type !== "import_specifier" ? [{ path, as: part.text }] : [];
    });
    return names.length > 0 ? names : [{ path, as: "" }];
  }
  if (node.type !== "variable_declarator") return [];
  const [target, value] = [node.child("name"), node.child("value")];
  const path = value && importedPath(value);
  if (!target || !path) return [];
  if (target.type !== "object_pattern") return [{ path, as: target.text }];
  return target.parts.map((part) => member(path, part.child("key") ?? part, part.child("value")));
}

const PLAIN_TYPES: Record<string, string> = { string: "String", number: "double", any: "", unknown: "" };

function declared(
  pattern: SyntaxNode | undefined,
  scope: SyntaxNode | undefined,
  annotated?: SyntaxNode,
  value?: SyntaxNode,
): Variable[] {
  if (!pattern || !scope) return [];
  if (pattern.role !== "name") {
    const names = pattern.descendants().filter(({ role, field }) => role === "name" && field !== "key");
    return names.filter(({ field }) => field !== "right").map((name) => ({ name, scope }));
  }
  const written = annotated?.child("type")?.parts[0]?.text.replace(/<.*>|^readonly\s|\s*\|\s*(null|undefined)/gs, "");
  const type = written?.replace(/^\w+/, (name) =>
    Object.hasOwn(PLAIN_TYPES, name) ? (PLAIN_TYPES[name] ?? "") : name,
  );
  return [{ name: pattern, scope, type: type || undefined, value }];
}

/** The name of the variable or property that a function or class is the value of. */
function givenName({ parent, field }: SyntaxNode): string | undefined {
  if (field === "value") return (parent?.child("name") ?? parent?.child("key"))?.text;
  if (field !== "right" || parent?.type !== "assignment_expression") return undefined;
  const target = parent.child("left");
  const name = (target?.child("property") ?? target)?.text;
  return name === "exports" ? undefined : name;
}

function blockAround(node: SyntaxNode): SyntaxNode | undefined {
  return node.ancestor(
    ({ role, type, parent }) => role === "block" || role === "for" || type === "switch_body" || !parent,
  );
}

function functionAround(node: SyntaxNode): SyntaxNode | undefined {
  return node.ancestor(({ type, parent }) => DECLARED_FUNCTIONS.has(type) || FUNCTION_VALUES.has(type) || !parent);
}

const NAMESPACES = new Set(["Math", "Object", "Array", "Number", "String", "JSON", "console", "process"]);

/** What `require("fs").promises`, `await import("fs")` or a built-in namespace such as `Math` stands for. */
function importedPath(value: SyntaxNode): string[] | undefined {
  if (value.role === "name") return NAMESPACES.has(value.text) ? [value.text] : undefined;
  const [inner, property] = value.parts;
  if (!inner) return undefined;
  if (value.type === "await_expression") return importedPath(inner);
  if (value.type === "member_expression" && property && inner.role !== "name") {
    return importedPath(inner)?.concat(property.text);
  }
  const isImport = value.type === "call_expression" && (inner.type === "import" || inner.text === "require");
  return isImport ? modulePath(property?.parts[0]) : undefined;
}

function modulePath(specifier: SyntaxNode | undefined): string[] {
  const name = specifier?.text.slice(1, -1).replace(/^node:|\.[cm]?[jt]s$/g, "") ?? "";
  return name.split("/").filter((part) => !/^\.*$/.test(part));
}

function member(path: string[], name: SyntaxNode | undefined, alias: SyntaxNode | undefined): Import {
  return { path: [...path, name?.text ?? ""], as: (alias ?? name)?.text ?? "" };
}
