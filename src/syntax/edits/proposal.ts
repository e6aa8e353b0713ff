import type { Span } from "../grammar.ts";
import type { ParsedFile } from "../parsed-file.ts";
import type { SyntaxNode } from "../tree.ts";
import { operatorsOf } from "../types.ts";
import type { Change, Constants } from "./edit.ts";

/** Gives the edits of one kind that can be made at a node. */
export type Proposer = (node: SyntaxNode, file: ParsedFile, constants: Constants) => Iterable<Proposal>;

export interface Proposal extends Change {
  /** 0 for an edit that is no repair. */
  prior: number;
  isMutant: boolean;
  also?: Change;
}

/** What the edits need to know of a language. */
export interface EditGrammar {
  /** The types of node in which nothing runs, such as annotations. */
  inertTypes: string[];
  equal: string;
  unequal: string;
  /** Pairs of operators that say the opposite, besides those that all languages share. */
  opposites: [string, string][];
  true: string;
  false: string;
  /** What is put before an expression to negate it. */
  not: string;
  emptyStatement: string;
  /** What is put before the name of a field of the method's own object, if that is not `this.` or its like. */
  ownField?: string;
  /** A statement that prints a text and no line break, and after which another may follow on the line. */
  print(text: string): string;
  /** An assignment as it is written after another statement on the same line. */
  appended(assignment: string): string;
  /** Groups of the library's names that are taken for each other, the likeliest two first. Those two make a mutant. */
  siblings: string[][];
  /** More such groups, whose members differ in type, and so make no mutant that can be counted on to compile. */
  unlikeSiblings?: string[][];
  /** The library's calls whose arguments are indexes or bounds. */
  takeBounds: string[];
  /** Text as it must be written inside this literal, or undefined if it cannot be. */
  escape(text: string, literal: SyntaxNode): string | undefined;
  /** Whether the program still compiles without this assignment or call. */
  isDispensable(statement: SyntaxNode, file: ParsedFile): boolean;
  /** Whether the compiler checks that every statement can be reached, and every variable has a value. */
  checksFlow: boolean;
  /** The kinds of edit that are written differently in each language. */
  keptState: Proposer;
  equality: Proposer;
  division: Proposer;
  control: Proposer;
}

export function repair({ start, end }: Span, replacement: string, prior: number): Proposal {
  return { start, end, replacement, prior, isMutant: false };
}

/** An edit that serves as a mutant, and as a repair too unless its prior is 0. */
export function mutant(span: Span, replacement: string, prior: number, isMutant = true): Proposal {
  return { ...repair(span, replacement, prior), isMutant };
}

export function before({ start }: Span): Span {
  return { start, end: start };
}

export function after({ end }: Span): Span {
  return { start: end, end };
}

/** The signs of a node, if it has this role. */
export function signsOf(node: SyntaxNode, role: SyntaxNode["role"]): SyntaxNode[] {
  return node.role === role ? operatorsOf(node) : [];
}

/** The operands and the sign of an operation on two values. */
export function binaryOf(node: SyntaxNode): { left: SyntaxNode; sign: SyntaxNode; right: SyntaxNode } | undefined {
  const [left, sign, right, more] = node.children;
  return node.role === "binary" && left && sign && right && !more ? { left, sign, right } : undefined;
}

export function isComparison(node: SyntaxNode | undefined): boolean {
  return node !== undefined && signsOf(node, "binary").some(({ type }) => /^([<>]=?|[!=]==?)$/.test(type));
}

/** An expression's text, in parentheses if an operator beside it could otherwise take a part of it. */
export function grouped(node: SyntaxNode): string {
  const isLoose =
    /binary|unary|assignment/.test(node.role ?? "") || /ternary|conditional|cast|instanceof/.test(node.type);
  return isLoose ? `(${node.text})` : node.text;
}
