import type { Node } from "@babel/types";
import type { ModuleMethod } from "../languages/node/module.ts";
import { isFunction } from "../languages/node/syntax.ts";
import { showSignature } from "../model/signature.ts";
import type { ClassOutline, MethodOutline } from "../syntax/outline.ts";

const JAVA_TYPES: Record<string, string> = {
  TSNumberKeyword: "int",
  TSStringKeyword: "String",
  TSBooleanKeyword: "boolean",
  TSVoidKeyword: "void",
};

/** The public methods of a reference, as a spec lists them. */
export function signaturesOf({ methods }: ClassOutline, className: string): string[] {
  return methods
    .filter(({ modifiers }) => modifiers.includes("public"))
    .map((method) => showSignature(method.returns === undefined ? typed(method) : method, className));
}

/** Types from TypeScript's annotations. Where there is none, a guess that the author can correct. */
function typed(method: MethodOutline): MethodOutline {
  const { node } = method as ModuleMethod;
  if (method.name === "main") return { ...method, returns: "void", parameters: [{ name: "args", type: "String[]" }] };
  if (!isFunction(node)) return { ...method, returns: "int", parameters: [] };
  const parameters = method.parameters.map(({ name }, at) => ({ name, type: javaType(node.params[at]) }));
  return { ...method, parameters, returns: javaType(node.returnType) };
}

function javaType(node: Node | null | undefined): string {
  if (!node) return "int";
  if (node.type === "TSParameterProperty") return javaType(node.parameter);
  if (node.type === "TSArrayType") return `${javaType(node.elementType)}[]`;
  if (node.type === "TSTypeReference" && node.typeName.type === "Identifier") {
    const [inner] = node.typeParameters?.params ?? [];
    if (!inner) return node.typeName.name;
    return node.typeName.name === "Promise" ? javaType(inner) : `${javaType(inner)}[]`;
  }
  return JAVA_TYPES[node.type] ?? javaType("typeAnnotation" in node ? node.typeAnnotation : undefined);
}
