import { controlWithBraces } from "../../../syntax/edits/braces.ts";
import {
  after,
  before,
  binaryOf,
  type EditGrammar,
  grouped,
  mutant,
  type Proposal,
  repair,
} from "../../../syntax/edits/proposal.ts";
import { canBeKept } from "../../../syntax/edits/state.ts";
import { escapeFor } from "../../../syntax/literals.ts";
import type { ParsedFile } from "../../../syntax/parsed-file.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import { isNumber, typeOf } from "../../../syntax/types.ts";

export const edits: EditGrammar = {
  inertTypes: ["preproc_include", "using_declaration", "template_argument_list"],
  equal: "==",
  unequal: "!=",
  opposites: [],
  true: "true",
  false: "false",
  not: "!",
  emptyStatement: "{}",
  ownField: "this->",
  print: (text) => `std::cout << ${text}; `,
  appended: (assignment) => ` ${assignment};`,
  siblings: [
    ["max", "min"],
    ["floor", "ceil", "round"],
    ["tolower", "toupper"],
    ["islower", "isupper"],
    ["isdigit", "isalpha", "isalnum", "isspace"],
    ["front", "back"],
    ["find", "rfind"],
  ],
  unlikeSiblings: [
    ["abs", "fabs"],
    ["printf", "puts"],
    ["strcpy", "strcat"],
  ],
  takeBounds: ["at", "substr", "fgets", "strncpy", "strncmp", "malloc", "calloc"],
  escape: (text, literal) => escapeFor(literal.text.slice(-1), text),
  isDispensable: () => true,
  checksFlow: false,
  keptState,
  equality,
  division,
  *control(node, file) {
    yield* controlWithBraces(node);
    yield* inputAndOutput(node, file);
    yield* allocation(node, file);
    yield* firstValues(node, file);
  },
};

/** A static local variable keeps its last value. */
function* keptState(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  if (node.type !== "declaration" || node.parent?.role !== "block") return;
  const keyword = node.childOfType("storage_class_specifier");
  if (keyword) yield repair(keyword, "", 0.4);
  const variables = file.variables.filter(({ name }) => node.contains(name));
  const isCalledOnce = file.methodAround(node)?.name === "main";
  if (!keyword && !isCalledOnce && variables.every((variable) => canBeKept(variable, file)))
    yield mutant(before(node), "static ", 0);
}

/**
 * A local variable that has no first value holds whatever was left in its place. These edits stand apart from those of
 * kept state, each of which needs a build of its own and so is seldom tried.
 */
function* firstValues(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  if (node.type !== "declaration" || node.parent?.role !== "block") return;
  for (const { name, type, value } of file.variables) {
    if (value || !node.contains(name)) continue;
    const prior = isSetFirst(name, node.parent) ? 0.3 : 1;
    if (isNumber(type)) yield* [repair(after(name), " = 0", prior), repair(after(name), " = 1", prior / 2)];
    if (name.parent?.type === "array_declarator" && name.parent.parent === node)
      yield repair(after(name.parent), " = {0}", 0.4);
  }
}

/** The first statement that names it assigns to it without reading it, or hands its address to a call such as `scanf`. */
function isSetFirst(declared: SyntaxNode, block: SyntaxNode): boolean {
  const [first, second] = block
    .descendants()
    .filter(({ type, text, start }) => type === "identifier" && text === declared.text && start > declared.start);
  const use = first?.parent;
  if (use?.type === "pointer_expression") return true;
  const isAssigned = use?.role === "assignment" && first?.field === "left" && use.child("operator")?.type === "=";
  return !use || (isAssigned && !(second && use.contains(second)));
}

function* equality(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { left, sign, right } = binaryOf(node) ?? {};
  const isText = (side: SyntaxNode): boolean => typeOf(side, file) === "char[]" || side.type === "string_literal";
  if (left && sign && right && /^[!=]=$/.test(sign.type) && isText(left) && isText(right))
    yield repair(node, `strcmp(${left.text}, ${right.text}) ${sign.type} 0`, 1);
}

function* division(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { sign, right } = binaryOf(node) ?? {};
  if (right && sign?.type === "/") {
    if (typeOf(node, file) !== "double") yield repair(before(right), "(double) ", 0.7);
    else yield mutant(node, `(int) (${node.text})`, 0.15);
  }
  const [type, value] = [node.child("type"), node.child("value")];
  if (node.type === "cast_expression" && value && isNumber(typeOf(node, file))) {
    yield mutant(node, value.text, 0.4);
    if (value.role === "parentheses") yield repair(value, value.text.slice(1, -1), 0.3);
  }
  if (node.type === "declaration" && type && isNumber(type.text))
    for (const other of ["double", "float", "long", "int"]) yield repair(type, other, 0.1);
}

/** A block is asked for in bytes, where novices give the count of its elements, or the size of the pointer to it. */
function* allocation(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const call = file.grammar.referenceOf(node);
  const size = /^(m|re)alloc$/.test(call?.name.text ?? "") ? call?.arguments?.at(-1) : undefined;
  const pointer = size && receiverOf(node);
  if (!size || !pointer) return;
  const element = `sizeof(*${pointer})`;
  const sizes = [size, ...size.descendants()].filter(({ type }) => type === "sizeof_expression");
  if (sizes.length === 0) yield repair(size, `${grouped(size)} * ${element}`, 1);
  for (const one of new Set(sizes)) if (one.text !== element) yield repair(one, element, 0.5);
}

/** The variable, field or element in which a value is stored, with or without a cast. */
function receiverOf({ parent }: SyntaxNode): string | undefined {
  if (parent?.type === "cast_expression") return receiverOf(parent);
  if (parent?.role === "assignment") return parent.child("left")?.text;
  return parent?.type === "init_declarator" ? /\w+$/.exec(parent.child("declarator")?.text ?? "")?.[0] : undefined;
}

/** The `&` that `scanf` needs, a piece of a chain of `<<`, and the line break that output lacks at its end. */
function* inputAndOutput(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const call = file.grammar.referenceOf(node);
  for (const target of call?.name.text.endsWith("scanf") ? (call.arguments ?? []) : [])
    if (isNumber(typeOf(target, file)) || typeOf(target, file) === "char") yield repair(before(target), "&", 1);

  const { left, sign, right } = binaryOf(node) ?? {};
  if (left && right && sign?.type === "<<" && /^(std::)?cout\b/.test(node.text)) {
    yield mutant({ start: left.end, end: right.end }, "", 0.25);
    yield repair(after(node), node.parent?.role === "statement" ? ' << "\\n"' : ' << " "', 0.25);
  }

  const last = file.methods.get(node)?.name === "main" ? node.child("body")?.parts.at(-1) : undefined;
  const lineBreak = file.source.text.includes("cout") ? 'std::cout << "\\n";' : 'printf("\\n");';
  if (last?.role === "return") yield repair(before(last), `${lineBreak} `, 0.3);
  else if (last) yield repair(after(last), ` ${lineBreak}`, 0.3);
}
