import type { Node } from "@babel/types";
import type { MethodOutline } from "../../syntax/outline.ts";
import type { ModuleMethod } from "./module.ts";
import { isFunction } from "./syntax.ts";

const SPEC_TYPES: Record<string, string> = {
  TSNumberKeyword: "int",
  TSStringKeyword: "String",
  TSBooleanKeyword: "boolean",
  TSVoidKeyword: "void",
};

/** Types from TypeScript's annotations. Where there is none, a guess that the author can correct. */
export function declare(method: MethodOutline): MethodOutline {
  const { node } = method as ModuleMethod;
  if (method.name === "main") return { ...method, returns: "void", parameters: [{ name: "args", type: "String[]" }] };
  if (!isFunction(node)) return { ...method, returns: "int", parameters: [] };
  const parameters = method.parameters.map(({ name }, at) => ({ name, type: specType(node.params[at]) }));
  return { ...method, parameters, returns: specType(node.returnType) };
}

function specType(node: Node | null | undefined): string {
  if (!node) return "int";
  if (node.type === "TSParameterProperty") return specType(node.parameter);
  if (node.type === "TSArrayType") return `${specType(node.elementType)}[]`;
  if (node.type === "TSTypeReference" && node.typeName.type === "Identifier") {
    const [inner] = node.typeParameters?.params ?? [];
    if (!inner) return node.typeName.name;
    return node.typeName.name === "Promise" ? specType(inner) : `${specType(inner)}[]`;
  }
  return SPEC_TYPES[node.type] ?? specType("typeAnnotation" in node ? node.typeAnnotation : undefined);
}
