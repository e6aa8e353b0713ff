import {
  after,
  before,
  binaryOf,
  type EditGrammar,
  mutant,
  type Proposal,
  repair,
  signsOf,
} from "../../../syntax/edits/proposal.ts";
import { canBeKept, keptBy, usesOf } from "../../../syntax/edits/state.ts";
import { escapeFor } from "../../../syntax/literals.ts";
import type { ParsedFile } from "../../../syntax/parsed-file.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import { sharingStatement } from "./declarations.ts";

export const edits: EditGrammar = {
  inertTypes: ["type", "decorator", "global_statement", "nonlocal_statement"],
  equal: "==",
  unequal: "!=",
  opposites: [
    ["in", "not in"],
    ["is", "is not"],
  ],
  true: "True",
  false: "False",
  not: "not ",
  emptyStatement: "pass",
  print: (text) => `print(${text}, end=""); `,
  appended: (assignment) => `; ${assignment}`,
  siblings: [
    ["max", "min"],
    ["floor", "ceil"],
    ["int", "float", "round"],
    ["any", "all"],
    ["find", "rfind"],
    ["index", "count"],
    ["startswith", "endswith"],
    ["lower", "upper"],
    ["islower", "isupper"],
    ["isdigit", "isalpha", "isalnum"],
    ["lstrip", "rstrip", "strip"],
    ["append", "extend"],
    ["pop", "remove"],
    ["keys", "values", "items"],
    ["list", "tuple", "set", "sorted"],
    ["len", "sum"],
    ["randint", "randrange"],
    ["stdout", "stderr"],
  ],
  takeBounds: ["range", "randint", "randrange", "pop", "insert"],
  escape: escapeIn,
  isDispensable: ({ parts: [first] }, file) => {
    const target = first?.child("left");
    return !target || file.declarationsOf(target)[0]?.name !== target;
  },
  checksFlow: false,
  keptState,
  equality,
  division,
  control,
};

function escapeIn(text: string, literal: SyntaxNode): string | undefined {
  const opening = literal.children[0]?.text ?? "";
  const escaped = escapeFor(opening.slice(-1), text);
  if (/r/i.test(opening)) return escaped === text ? text : undefined;
  return /f/i.test(opening) ? escaped.replace(/([{}])\1?/g, "$1$1") : escaped;
}

function* keptState(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const target = node.role === "statement" ? node.parts[0]?.child("left") : undefined;
  const [local] = target?.role === "name" ? file.declarationsOf(target) : [];
  if (local && local.name === target && canBeKept(local, file) && usesOf(local, local.scope, file)[0] === target) {
    const name = target.text;
    yield mutant(node, `global ${name}; ${name} = globals().get("${name}", ${local.value.text})`, 0);
  }
  const method = file.methods.get(node);
  const body = node.child("body");
  if (!method || !body || node.type !== "function_definition") return;
  for (const kept of keptBy(method, file)) {
    const reset = `${kept.name.text} = ${kept.value.text}`;
    const sharing = sharingStatement(node, kept.name.text);
    // Only a simple statement can share its line.
    const first = body.parts.find((part) => !file.grammar.isDocumentation?.(part));
    if (sharing) yield repair(after(sharing), `; ${reset}`, 0.6);
    else if (first?.role === "statement") yield repair(before(first), `${reset}; `, 0.6);
  }
}

const SWAPPED: Record<string, string> = { is: "==", "is not": "!=" };

function* equality(node: SyntaxNode): Iterable<Proposal> {
  for (const sign of signsOf(node, "binary")) {
    const other = SWAPPED[sign.type];
    if (other) yield repair(sign, other, node.childOfType("none") ? 0.02 : 0.7);
  }
}

const OTHER_DIVISIONS: Record<string, string> = { "/": "//", "//": "/", "%": "//", "^": "**", "*": "**" };

function* division(node: SyntaxNode): Iterable<Proposal> {
  const sign = binaryOf(node)?.sign ?? signsOf(node, "assignment")[0];
  const [, operator = "", assigns] = /^(.*?)(=?)$/.exec(sign?.type ?? "") ?? [];
  const other = OTHER_DIVISIONS[operator];
  const isDivision = operator.startsWith("/");
  if (sign && other) yield mutant(sign, other + assigns, isDivision || operator === "^" ? 0.8 : 0.15, isDivision);
  const callee = node.type === "call" ? node.child("function") : undefined;
  if (callee?.text === "int" || callee?.text === "round") yield repair(callee, "", 0.2);
  if (callee?.text === "input") yield repair(node, `int(${node.text})`, 0.2);
}

function* control(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const [keyword] = node.children;
  if (keyword?.type === "elif") yield repair(keyword, "if", 0.3);
  const earlier = node.previous;
  if (node.type === "if_statement" && keyword && earlier?.type === node.type && !earlier.childOfType("else_clause")) {
    yield repair(keyword, "elif", node.childOfType("else_clause") ? 0.8 : 0.3);
  }
  const [value] = node.parts;
  if (node.role === "statement" && value && value.role !== "assignment" && !node.next && file.methodAround(node)) {
    const printed = value.child("function")?.text === "print" ? value.child("function") : undefined;
    yield printed ? repair(printed, "return ", 0.4) : repair(before(node), "return ", 0.3);
  }
  yield* reindented(node, file);
  yield* lineEnds(node);
}

/** Moves the last statement of a block out of it, or the statement after a loop into it. */
function* reindented(node: SyntaxNode, { source: { text } }: ParsedFile): Iterable<Proposal> {
  if (node.parent?.role !== "block" || node.line !== node.endLine) return;
  const indentOf = ({ start }: SyntaxNode): string => {
    let from = start;
    while (text[from - 1] === " " || text[from - 1] === "\t") from--;
    return text.slice(from, start);
  };
  const indent = { start: node.start - indentOf(node).length, end: node.start };
  const outer = node.parent.parent;
  if (outer?.role && node.previous && !node.next && outer.children.at(-1) === node.parent) {
    yield repair(indent, indentOf(outer), node.role === "return" ? 0.7 : 0.25);
  }
  const inner = node.previous?.role ? node.previous.children.at(-1) : undefined;
  if (inner?.role === "block" && inner.parts[0]) yield repair(indent, indentOf(inner.parts[0]), 0.2);
}

/** What `print` and `println` are to Java. */
function* lineEnds(node: SyntaxNode): Iterable<Proposal> {
  const last = node.child("function")?.text === "print" ? node.child("arguments")?.parts.at(-1) : undefined;
  const end = last?.child("name")?.text === "end" ? last.child("value") : undefined;
  if (end) yield mutant(end, '"\\n"', 0.5);
  else if (last) yield mutant(after(last), ', end=""', 0.3);
}
