import type { Code, MethodOutline } from "../../../syntax/outline.ts";
import type { ParsedFile } from "../../../syntax/parsed-file.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import { operatorsOf } from "../../../syntax/types.ts";
import { parametersOf, variablesOf } from "./declarations.ts";

/** The functions of a file, as the rules about source code need them. */
export function outlineOf(file: ParsedFile): MethodOutline[] {
  return [...file.methods.values()].map(({ name, node }) => ({
    name,
    modifiers: [],
    line: node.line,
    endLine: node.endLine,
    parameters: parametersOf(node).map((one) => ({ name: variablesOf(one)[0]?.name.text ?? "" })),
    codeLines: new Set(node.descendants().map(({ line }) => line)).size,
    body: sketch(node.child("body"), file),
  }));
}

function sketch(node: SyntaxNode | undefined, file: ParsedFile): Code {
  if (!node) return ["block", ""];
  const all = (parts: (SyntaxNode | undefined)[]): Code[] => parts.map((part) => sketch(part, file));
  const fields = (...names: string[]): Code[] => all(names.map((name) => node.child(name)));
  const literal = file.grammar.literalOf(node);
  if (literal) return "pieces" in literal ? ["text", node.text.slice(1, -1)] : ["number", node.text];
  const call = file.grammar.referenceOf(node);
  if (call?.arguments) return ["call", call.name.text, ...all([call.receiver, ...call.arguments])];
  const sign = operatorsOf(node)[0]?.type ?? "";
  switch (node.role) {
    case "name":
      return ["name", node.text];
    case "for":
    case "while":
      return ["loop", "", ...fields("initializer", "condition", "update", "body")];
    case "if":
      return ["if", "", ...fields("condition", "consequence", "alternative")];
    case "break":
      return ["break", ""];
    case "assignment":
      return ["assign", sign.charAt(0), ...all(node.parts)];
    case "increment":
      return ["assign", sign.charAt(0), ...all(node.parts), ["number", "1"]];
    case "binary":
      return ["operator", /^[<>]=?$/.test(sign) ? "compare" : /^[+-]$/.test(sign) ? sign : "other", ...all(node.parts)];
    case "element":
      return ["element", "", ...all(node.parts)];
    default: {
      const declared = variablesOf(node).map(
        ({ name, value, type = "" }): Code => ["declare", name.text, sketch(value, file), ["type", type]],
      );
      const parts = declared.length > 0 ? declared : all(node.parts);
      return parts.length === 1 ? (parts[0] as Code) : ["block", "", ...parts];
    }
  }
}
