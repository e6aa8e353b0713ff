import type { Node } from "@babel/types";
import type { MethodOutline } from "../../syntax/outline.ts";
import type { DeclaredMethod } from "../language.ts";
import type { Module, ModuleMethod } from "./module.ts";
import { endOf, isFunction, nameOf, startOf, walk } from "./syntax.ts";

const SPEC_TYPES: Record<string, string> = {
  TSNumberKeyword: "int",
  TSStringKeyword: "String",
  TSBooleanKeyword: "boolean",
  TSVoidKeyword: "void",
  TSBigIntKeyword: "long",
};
const BOXED: Record<string, string> = { int: "Integer", long: "Long", boolean: "Boolean" };

/** Types from TypeScript's annotations. Where there is none, a guess that the author can correct. */
export function declare(method: MethodOutline, modules: Module[]): DeclaredMethod {
  const { node } = method as ModuleMethod;
  if (method.name === "main") return { ...method, returns: "void", parameters: [{ name: "args", type: "String[]" }] };
  if (!isFunction(node)) return { ...method, returns: "int", parameters: [] };
  const parameters = method.parameters.map(({ name }, at) => {
    const type = specType(node.params[at]);
    if (!type.startsWith("int")) return { name, type };
    return { name, type, guessed: isAnnotated(node.params[at]) ? ("wholeness" as const) : ("type" as const) };
  });
  const modifiers = isHelper(method, modules) ? ["static"] : method.modifiers;
  const returns = node.returnType ? specType(node.returnType) : returnsValue(node) ? "Object" : "void";
  return { ...method, modifiers, parameters, returns };
}

/** In a file that exports some of its functions, the others are helpers. */
function isHelper(method: MethodOutline, modules: Module[]): boolean {
  const holder = modules.find(({ classes }) =>
    classes.some((type) => !type.name && type.methods.some((own) => own === method)),
  );
  const exports = holder?.program.body.filter(({ type }) => type.startsWith("Export")) ?? [];
  const { node } = method as ModuleMethod;
  const holdsIt = (statement: Node): boolean =>
    (startOf(statement) <= startOf(node) && endOf(node) <= endOf(statement)) ||
    (statement.type === "ExportNamedDeclaration" &&
      statement.specifiers.some(({ exported }) => nameOf(exported) === method.name));
  return exports.length > 0 && !exports.some(holdsIt);
}

function isAnnotated(parameter: Node | undefined): boolean {
  let found = false;
  if (parameter)
    walk(parameter, ({ type }) => {
      found ||= type === "TSTypeAnnotation";
    });
  return found;
}

function returnsValue(node: Node & { body: Node }): boolean {
  let found = node.body.type !== "BlockStatement";
  walk(node.body, (inner) => {
    found ||= inner.type === "ReturnStatement" && Boolean(inner.argument);
  });
  return found;
}

function specType(node: Node | null | undefined): string {
  if (!node) return "int";
  if (node.type === "TSParameterProperty") return specType(node.parameter);
  if (node.type === "AssignmentPattern") return specType(node.left);
  if (node.type === "TSUnionType") return specType(node.types[0]);
  if (node.type === "TSLiteralType" && node.literal.type === "StringLiteral") return "String";
  if (node.type === "TSArrayType") return `${specType(node.elementType)}[]`;
  if (node.type === "TSTypeReference" && node.typeName.type === "Identifier") {
    const { name } = node.typeName;
    const inner = (node.typeParameters?.params ?? []).map(specType);
    if (inner.length === 0) return name;
    if (name === "Promise" || name.endsWith("Array")) return `${inner[0]}${name === "Promise" ? "" : "[]"}`;
    return `${name === "Record" ? "Map" : name}<${inner.map((type) => BOXED[type] ?? type).join(", ")}>`;
  }
  return SPEC_TYPES[node.type] ?? specType("typeAnnotation" in node ? node.typeAnnotation : undefined);
}
