import type { SourceText } from "../model/result.ts";
import { digest } from "../support/digest.ts";
import type { Grammar } from "./grammar.ts";
import { unescaped } from "./literals.ts";
import { ParsedFile } from "./parsed-file.ts";
import type { SyntaxNode } from "./tree.ts";

export interface Token {
  /** A `name` is one that the program chose. Keywords, signs and the library's names are each a `word`. */
  kind: "name" | "number" | "text" | "word";
  /** As written; for a text, what it says, and for a number, its value. */
  text: string;
  /** What renaming and changing literals leave of it: the text of a word, and the kind of any other token. */
  normal: string;
  /** Its place in the file and in the tree. */
  node: SyntaxNode;
}

export interface MethodPrint {
  name: string;
  /** The class that it is a member of. */
  owner?: string;
  line: number;
  endLine: number;
  /** The same for methods that differ only in names, comments and layout. */
  fingerprint: string;
}

/**
 * A file's tokens without its comments, also where it does not parse. `program` is all the files that declare
 * the names which it uses.
 */
export function tokensOf(file: ParsedFile, program: readonly ParsedFile[] = [file]): Token[] {
  const chosen = chosenNames(program);
  const tokens: Token[] = [];
  const add = (kind: Token["kind"], text: string, node: SyntaxNode): void => {
    tokens.push({ kind, text, normal: kind === "word" ? text : `<${kind}>`, node });
  };
  const visit = (node: SyntaxNode): void => {
    if (file.grammar.isDocumentation?.(node)) return;
    const literal = node.isNamed ? file.grammar.literalOf(node) : undefined;
    if (literal?.kind === "integer" || literal?.kind === "real") {
      add("number", `${literal.kind} ${literal.value}`, node);
    } else if (literal && "pieces" in literal) {
      const pieces = literal.pieces.map(({ start, end }) => unescaped(file.source.text.slice(start, end)));
      add("text", pieces.join("{}"), node);
      if (pieces.length === 1) return;
      const ends = new Set(literal.pieces.map(({ end }) => end));
      for (const hole of node.parts) if (ends.has(hole.start) && hole.parts.length > 0) visit(hole);
    } else if (node.role === "name") {
      add(isChosen(node.text, tokens, chosen, file.grammar) ? "name" : "word", node.text, node);
    } else if (node.children.length > 0) {
      for (const child of node.children) visit(child);
    } else if (node.parent && node.end > node.start) {
      add("word", node.isNamed ? node.text : node.type, node);
    }
  };
  if (file.nodes[0]) visit(file.nodes[0]);
  return tokens;
}

/** A file's methods, in the order written. */
export function methodsOf(source: SourceText, grammar: Grammar): MethodPrint[] {
  const file = new ParsedFile(source, grammar);
  const tokens = new Map(tokensOf(file).map((token) => [token.node, token]));
  return [...file.methods.values()].map(({ name, owner, node }) => ({
    name,
    owner: owner?.name,
    line: node.line,
    endLine: node.endLine,
    fingerprint: digest(shapeOf(node, tokens, new Map())),
  }));
}

interface ChosenNames {
  all: Set<string>;
  /** Those that may stand after a dot. */
  members: Set<string>;
}

const namesByProgram = new WeakMap<readonly ParsedFile[], ChosenNames>();

function chosenNames(program: readonly ParsedFile[]): ChosenNames {
  const known = namesByProgram.get(program);
  if (known) return known;
  const names: ChosenNames = { all: new Set(), members: new Set() };
  const add = (name: string, isMember: boolean | undefined): void => {
    names.all.add(name);
    if (isMember) names.members.add(name);
  };
  for (const { classes, methods, variables } of program) {
    for (const { name } of classes.values()) add(name, true);
    for (const { name, owner } of methods.values()) add(name, owner !== undefined);
    for (const { name, isField } of variables) add(name.text, isField);
  }
  namesByProgram.set(program, names);
  return names;
}

/** `max` is the program's own as a variable, but not in `Math.max`. */
function isChosen(name: string, before: Token[], { all, members }: ChosenNames, grammar: Grammar): boolean {
  if (before.at(-1)?.normal !== ".") return all.has(name);
  const receiver = before.at(-2);
  const isInLibrary = receiver?.kind === "word" && receiver.node.role === "name";
  return members.has(name) && (!isInLibrary || grammar.selfWords.includes(receiver.text));
}

const LAYOUT = new Set([";", ",", "{", "}"]);

/** The tree as nested lists, with each chosen name replaced by its number in order of first use. */
function shapeOf(node: SyntaxNode, tokens: Map<SyntaxNode, Token>, numbers: Map<string, number>): unknown {
  const token = tokens.get(node);
  if (token?.kind === "name") {
    if (!numbers.has(token.text)) numbers.set(token.text, numbers.size);
    return numbers.get(token.text);
  }
  if (token && token.kind !== "text") return token.text;
  const isWrapper = node.role === "block" || node.role === "parentheses";
  const inner = (token || isWrapper ? node.parts : node.children.filter(({ type }) => !LAYOUT.has(type)))
    .map((child) => shapeOf(child, tokens, numbers))
    .filter((shape) => shape !== undefined);
  if (token) return [token.kind, token.text, inner];
  if (isWrapper) return inner.length === 1 ? inner[0] : inner;
  return inner.length > 0 ? [node.type, inner] : undefined;
}
