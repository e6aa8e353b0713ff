import { parse } from "@babel/parser";
import type { Node } from "@babel/types";

/** The relative specifiers that a script imports, exports from or requires. */
export function relativeImports(text: string): string[] {
  const specifiers: string[] = [];
  const waiting: unknown[] = [syntaxTreeOf(text)];
  while (waiting.length > 0) {
    const value = waiting.pop();
    if (typeof value !== "object" || value === null) continue;
    const named = moduleNamedBy(value as Node);
    if (named?.type === "StringLiteral" && named.value.startsWith(".")) specifiers.push(named.value);
    for (const child of Object.values(value)) waiting.push(child);
  }
  return specifiers;
}

function syntaxTreeOf(text: string): Node | undefined {
  try {
    return parse(text, {
      sourceType: "unambiguous",
      plugins: ["typescript", "decorators"],
      errorRecovery: true,
      createImportExpressions: true,
      attachComment: false,
    }).program;
  } catch {
    // The build reports the syntax error, with its place.
    return undefined;
  }
}

function moduleNamedBy(node: Node): Node | null | undefined {
  switch (node.type) {
    case "ImportDeclaration":
    case "ImportExpression":
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
      return node.source;
    case "TSExternalModuleReference":
      return node.expression;
    case "CallExpression":
      return node.callee.type === "Identifier" && node.callee.name === "require" ? node.arguments[0] : undefined;
    default:
      return undefined;
  }
}
