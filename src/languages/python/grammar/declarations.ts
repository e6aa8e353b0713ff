import type { ClassHeader, Import, MethodHeader, Variable } from "../../../syntax/grammar.ts";
import { nameThroughWrapper, type SyntaxNode } from "../../../syntax/tree.ts";

export const SELF_WORDS = ["self", "cls"];

export function classOf(node: SyntaxNode): ClassHeader | undefined {
  if (node.type !== "class_definition") return undefined;
  const parents = node.child("superclasses")?.parts.map(({ text }) => text) ?? [];
  return { name: node.child("name")?.text ?? "", parents };
}

export function methodOf(node: SyntaxNode): MethodHeader | undefined {
  if (node.type === "lambda") {
    const target = node.parent?.type === "assignment" ? node.parent.child("left") : undefined;
    const name = target?.role === "name" ? target.text : nameThroughWrapper(node);
    return name ? { name } : undefined;
  }
  if (node.type !== "function_definition") return undefined;
  const name = node.child("name")?.text ?? "";
  return { name: name === "__init__" ? "new" : name };
}

export function variablesOf(node: SyntaxNode): Variable[] {
  const { parent } = node;
  if (!parent) return [];
  switch (node.type) {
    case "parameters":
    case "lambda_parameters":
      return node.parts.flatMap((parameter) => {
        const name = parameter.descendants().find(({ role }) => role === "name");
        return name ? [{ name, scope: parent, type: annotation(parameter), value: parameter.child("value") }] : [];
      });
    case "assignment": {
      const value = node.child("right");
      return value && methodOf(value) ? [] : assigned(node.child("left"), value, annotation(node));
    }
    case "named_expression":
      return assigned(node.child("name"), node.child("value"));
    case "for_statement":
      return assigned(node.child("left"));
    case "as_pattern_target":
      return assigned(node.parts[0]);
    case "for_in_clause":
      return assigned(node.child("left")).map(({ name }) => ({ name, scope: parent }));
    default:
      return [];
  }
}

export function importsOf(node: SyntaxNode): Import[] {
  if (node.type !== "import_statement" && node.type !== "import_from_statement") return [];
  const from = namesIn(node.child("module_name"));
  if (node.childOfType("wildcard_import")) return [{ path: from, as: "*" }];
  return node.parts
    .filter(({ field }) => field === "name")
    .map((imported) => {
      const names = namesIn(imported.child("name") ?? imported);
      return { path: [...from, ...names], as: imported.child("alias")?.text ?? names.join(".") };
    });
}

/** The `global` or `nonlocal` statement by which a function shares this name with the code around it. */
export function sharingStatement(scope: SyntaxNode, name: string): SyntaxNode | undefined {
  let statements = sharingStatements.get(scope);
  if (!statements) {
    statements = scope
      .descendants()
      .filter((node) => /^(global|nonlocal)_statement$/.test(node.type) && scopeAround(node) === scope);
    sharingStatements.set(scope, statements);
  }
  return statements.find(({ parts }) => parts.some(({ text }) => text === name));
}

const sharingStatements = new WeakMap<SyntaxNode, SyntaxNode[]>();

function assigned(target: SyntaxNode | undefined, value?: SyntaxNode, type?: string): Variable[] {
  if (!target) return [];
  if (target.type.includes("pattern")) return target.parts.flatMap((part) => assigned(part));
  if (target.type === "attribute") {
    const [name, scope] = [target.child("attribute"), target.ancestor(classOf)];
    const isOwn = SELF_WORDS.includes(target.child("object")?.text ?? "");
    return name && scope && isOwn ? [{ name, scope, isField: true, type, value }] : [];
  }
  let scope = scopeAround(target);
  if (!scope || target.role !== "name") return [];
  if (sharingStatement(scope, target.text)) scope = scopeAround(scope) ?? scope;
  return [{ name: target, scope, isField: scope.type === "class_definition", type, value }];
}

function scopeAround(node: SyntaxNode): SyntaxNode | undefined {
  return node.ancestor(({ type, parent }) => type === "function_definition" || type === "class_definition" || !parent);
}

const PLAIN_TYPES = new Map([
  ["str", "String"],
  ["float", "double"],
  ["bool", "boolean"],
  ["List", "list"],
]);

function annotation(node: SyntaxNode): string | undefined {
  const name = /^["']?(?:Optional\[["']?)?([\w.]+)/.exec(node.child("type")?.text ?? "")?.[1];
  return name && (PLAIN_TYPES.get(name) ?? name);
}

function namesIn(node: SyntaxNode | undefined): string[] {
  return node?.descendants().flatMap(({ role, text }) => (role === "name" ? text : [])) ?? [];
}
