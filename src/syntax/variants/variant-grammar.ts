import type { SourceText } from "../../model/result.ts";
import type { SyntaxNode } from "../tree.ts";

/** One way for a stretch of code to read. Variant 0 is the code as it was written. */
export interface Copy {
  variant: number;
  text: string;
}

/**
 * How a language's source talks to the meter of its runner (see Meter in model/protocol.ts). Where a function chooses
 * between copies, the last is variant 0, and each begins on a line that holds its `labelOf` in a comment.
 */
export interface VariantGrammar {
  /** Files that must be built with the program. */
  support: SourceText[];
  /** The types of node that stand in a block, and before which no statement may be put. */
  notStatements: string[];
  /** What is put before a statement, to report that a site is passed. `indent` is absent in the middle of a line. */
  passSite(site: number, indent: string | undefined): string;
  /** The same before an expression that is all of a method's body, in a language that has such methods. */
  passSiteInValue?(site: number): string;
  /** Whether a branch or a loop may have one bare statement, which then needs braces to be given another. */
  hasBareBodies: boolean;
  /** Whether these statements of one block can be put under a condition. */
  canChoose(statements: SyntaxNode[], indent: string | undefined): boolean;
  chooseStatements(copies: Copy[], indent: string): string;
  chooseValue(copies: Copy[]): string;
}

export function labelOf(variant: number): string {
  return `rollgrade-variant-${variant}`;
}

export const LABEL = /rollgrade-variant-(\d+)/;

/** `chooseStatements` for a language with braces, in which `switchedOn` is the number of the edit that is on. */
export function chooseWithBraces(copies: Copy[], switchedOn: string): string {
  const branches = copies.map(({ variant, text }) => {
    const condition = variant > 0 ? `if (${switchedOn} == ${variant}) ` : "";
    return `${condition}{\n/* ${labelOf(variant)} */ ${text}\n}`;
  });
  return branches.join(" else ");
}
