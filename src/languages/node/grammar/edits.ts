import { controlWithBraces } from "../../../syntax/edits/braces.ts";
import {
  after,
  before,
  binaryOf,
  type EditGrammar,
  mutant,
  type Proposal,
  repair,
} from "../../../syntax/edits/proposal.ts";
import { canBeKept, keptBy } from "../../../syntax/edits/state.ts";
import { escapeFor } from "../../../syntax/literals.ts";
import type { ParsedFile } from "../../../syntax/parsed-file.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";

export const edits: EditGrammar = {
  inertTypes: ["type_annotation", "type_arguments", "type_alias_declaration", "interface_declaration"],
  equal: "===",
  unequal: "!==",
  opposites: [["===", "!=="]],
  true: "true",
  false: "false",
  not: "!",
  // Braces could be read as part of a statement before them that has no semicolon.
  emptyStatement: "void 0;",
  print: (text) => `process.stdout.write(${text}); `,
  appended: (assignment) => `; ${assignment};`,
  siblings: [
    ["max", "min"],
    ["floor", "ceil", "round", "trunc"],
    ["indexOf", "lastIndexOf"],
    ["startsWith", "endsWith", "includes"],
    ["toLowerCase", "toUpperCase"],
    ["some", "every"],
    ["push", "unshift"],
    ["pop", "shift"],
    ["slice", "splice"],
    ["replace", "replaceAll"],
    ["padStart", "padEnd"],
    ["keys", "values"],
    ["parseInt", "parseFloat"],
    ["length", "size"],
    ["log", "error"],
    ["stdout", "stderr"],
  ],
  takeBounds: ["slice", "splice", "substring", "charAt", "at", "Array", "randomInt"],
  escape: (text, literal) => {
    const escaped = escapeFor(literal.text.charAt(0), text);
    return literal.type === "template_string" ? escaped.replaceAll("${", "\\${") : escaped;
  },
  isDispensable: ({ text, parts }) => parts[0]?.type !== "string" && !/^(super\s*\(|(module\.)?exports\b)/.test(text),
  checksFlow: false,
  keptState,
  equality,
  division,
  control,
};

function* keptState(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  if (node.type === "lexical_declaration" && node.parent?.role === "block") {
    const variables = node.parts.flatMap((part) => file.declarationsOf(part.child("name") ?? part).slice(0, 1));
    const outermost = node.ancestor(({ parent }) => parent === file.nodes[0]);
    if (outermost && variables.length === node.parts.length && variables.every((one) => canBeKept(one, file))) {
      const replacement = `${node.text.replace(/;?$/, ";")} `;
      yield { ...mutant(node, ";", 0), also: { ...before(outermost), replacement } };
    }
  }
  const method = file.methods.get(node);
  const body = node.child("body");
  const brace = body?.role === "block" ? body.children[0] : undefined;
  if (!method || !brace) return;
  for (const { name, value } of keptBy(method, file)) {
    const isConstant = name.parent?.parent?.children[0]?.type === "const";
    yield repair(after(brace), ` ${isConstant ? "const " : ""}${name.text} = ${value.text};`, 0.6);
  }
}

const LOOSENED: Record<string, string> = { "===": "==", "!==": "!=", "==": "===", "!=": "!==" };

function* equality(node: SyntaxNode): Iterable<Proposal> {
  const sign = binaryOf(node)?.sign;
  const other = sign && LOOSENED[sign.type];
  if (other) yield repair(sign, other, 0.15);
}

function* division(node: SyntaxNode, { grammar }: ParsedFile): Iterable<Proposal> {
  if (binaryOf(node)?.sign.type === "/") yield mutant(node, `Math.floor(${node.text})`, 0.6);
  const call = grammar.referenceOf(node);
  const list = node.child("arguments");
  if (!call || !list) return;
  if (/^(floor|trunc|ceil|round)$/.test(call.name.text)) yield mutant({ start: node.start, end: list.start }, "", 0.2);
  // Without a comparison, numbers are sorted as text.
  if (/^(sort|toSorted)$/.test(call.name.text) && list.parts.length === 0) yield repair(list, "((a, b) => a - b)", 0.8);
}

function* control(node: SyntaxNode): Iterable<Proposal> {
  yield* controlWithBraces(node);
  const keyword = node.type === "for_in_statement" ? node.child("operator") : undefined;
  if (keyword) yield repair(keyword, keyword.type === "in" ? "of" : "in", keyword.type === "in" ? 0.8 : 0.1);
  const isLast = node.role === "statement" && node.parent?.role === "block" && !node.next?.isNamed;
  if (isLast && node.parts[0]?.role !== "assignment") yield repair(before(node), "return ", 0.15);
}
