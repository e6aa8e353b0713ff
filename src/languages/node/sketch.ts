import type { Node } from "@babel/types";
import type { Code, CodeKind } from "../../syntax/outline.ts";
import { bare, childrenOf, nameOf } from "./syntax.ts";

/** A body that holds only what a template has in its place is sketched as empty. */
export function sketchBody(body: Node): Code {
  const statements = body.type === "BlockStatement" ? body.body : [body];
  return sketch(statements.every(isPlaceholder) ? undefined : body);
}

function isPlaceholder(node: Node | null | undefined): boolean {
  if (!node) return true;
  if (node.type === "ReturnStatement") return isPlaceholder(node.argument && bare(node.argument));
  if (node.type !== "ThrowStatement")
    return (
      ["EmptyStatement", "NullLiteral"].includes(node.type) || (node.type === "Identifier" && node.name === "undefined")
    );
  const thrown = "arguments" in node.argument ? node.argument.arguments : [node.argument];
  return thrown.every(({ type }) => type === "StringLiteral");
}

/** Reduces code to the form that source rules are written against. */
export function sketch(whole: Node | null | undefined): Code {
  if (!whole) return ["block", ""];
  const node = bare(whole);
  const code = (kind: CodeKind, text: string, ...parts: (Node | null | undefined)[]): Code => [
    kind,
    text,
    ...parts.map(sketch),
  ];
  switch (node.type) {
    case "ForStatement":
      return code("loop", "", node.init, node.test, node.update, node.body);
    case "ForOfStatement":
    case "ForInStatement":
      return code("loop", "", node.right, null, null, node.body);
    case "WhileStatement":
    case "DoWhileStatement":
      return code("loop", "", null, node.test, null, node.body);
    case "IfStatement":
    case "ConditionalExpression":
      return code("if", "", node.test, node.consequent, node.alternate);
    case "BreakStatement":
      return code("break", "");
    case "VariableDeclarator":
      return code("declare", nameOf(node.id), node.init);
    case "AssignmentExpression":
      return code(
        "assign",
        node.operator === "=" || node.operator === "-=" ? node.operator.charAt(0) : "+",
        node.left,
        node.right,
      );
    case "UpdateExpression":
      return code("assign", node.operator.charAt(0), node.argument);
    case "BinaryExpression":
    case "LogicalExpression":
      return code(
        "operator",
        /^[<>]=?$/.test(node.operator) ? "compare" : /^[+-]$/.test(node.operator) ? node.operator : "other",
        node.left,
        node.right,
      );
    case "MemberExpression":
      return node.computed ? code("element", "", node.object, node.property) : code("name", nameOf(node), node.object);
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression":
      return code(
        "call",
        nameOf(node.callee),
        "object" in node.callee ? node.callee.object : nameOf(node.callee) ? null : node.callee,
        ...node.arguments,
      );
    case "ArrayExpression":
      return code("array", "", ...node.elements);
    case "Identifier":
      return code("name", node.name);
    case "NumericLiteral":
      return code("number", String(node.value));
    case "StringLiteral":
      return code("text", node.value);
    case "TemplateElement":
      return code("text", node.value.raw);
    default: {
      const children = childrenOf(node);
      return children.length === 1 ? sketch(children[0]) : code("block", "", ...children);
    }
  }
}
