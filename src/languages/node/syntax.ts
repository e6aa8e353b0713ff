import type { Function as FunctionNode, Node } from "@babel/types";

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const [key, value] of Object.entries(node)) {
    if (typeof value !== "object" || key === "loc" || key === "extra" || key === "typeAnnotation") continue;
    for (const child of Array.isArray(value) ? value : [value])
      if (typeof child?.type === "string") children.push(child);
  }
  return children;
}

export function walk(node: Node, visit: (node: Node) => void): void {
  visit(node);
  for (const child of childrenOf(node)) walk(child, visit);
}

/** The specifiers that a file imports, exports from or requires. */
export function importsOf(program: Node): string[] {
  const specifiers: string[] = [];
  walk(program, (node) => {
    const named = moduleNamedBy(node);
    if (named?.type === "StringLiteral") specifiers.push(named.value);
  });
  return specifiers;
}

function moduleNamedBy(node: Node): Node | null | undefined {
  if (node.type === "CallExpression") return nameOf(node.callee) === "require" ? node.arguments[0] : undefined;
  if (node.type === "TSExternalModuleReference") return node.expression;
  return "source" in node ? node.source : undefined;
}

export function isFunction(node: Node): node is FunctionNode {
  return /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/.test(
    node.type,
  );
}

/** Without TypeScript's `as`, `satisfies` and `!`, and without an `export` in front. */
export function bare(node: Node): Node {
  if (/^TS(As|Satisfies|NonNull)Expression$/.test(node.type) && "expression" in node)
    return bare(node.expression as Node);
  return "declaration" in node && node.declaration ? bare(node.declaration) : node;
}

/** The last name in `a`, `a.b`, `#a` or `"a"`. */
export function nameOf(node: Node | null | undefined): string {
  if (node?.type === "Identifier") return node.name;
  if (node?.type === "StringLiteral") return node.value;
  if (node?.type === "PrivateName") return node.id.name;
  return node && "property" in node && !("computed" in node && node.computed) ? nameOf(node.property) : "";
}

export const startOf = (node: Node): number => node.start ?? 0;
export const endOf = (node: Node): number => node.end ?? 0;
