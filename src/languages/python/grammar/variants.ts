import { LINE_BREAK, type SyntaxNode } from "../../../syntax/tree.ts";
import { type Copy, labelOf, type VariantGrammar } from "../../../syntax/variants/variant-grammar.ts";

/** The Host of runner/modules.py. */
const METER = "__rollgrade__.meter";

export const variants: VariantGrammar = {
  support: [],
  notStatements: ["case_clause"],
  passSite: (site, indent) => `${METER}.pass_site(${site})${indent === undefined ? "; " : `\n${indent}`}`,
  passSiteInValue: (site) => `None if ${METER}.pass_site(${site}) else `,
  hasBareBodies: false,
  canChoose,
  chooseStatements,
  chooseValue: (copies) => {
    const choices = copies.map(({ variant, text }) => {
      const condition = variant > 0 ? ` if ${METER}.variant == ${variant} else` : "";
      return `\n# ${labelOf(variant)}\n(${text})${condition}`;
    });
    return `(${choices.join("")})`;
  },
};

/**
 * They must have their lines to themselves, and hold no text that deeper indentation would change. The compiler
 * must still know the test of `__name__` for what it is.
 */
function canChoose(statements: SyntaxNode[], indent: string | undefined): boolean {
  const nodes = statements.flatMap((statement) => statement.descendants());
  return (
    indent !== undefined &&
    !nodes.some(({ role, text }) => role === "name" && text === "__name__") &&
    statements.at(-1)?.next?.type !== ";" &&
    !nodes.some((node) => node.type === "global_statement" || (node.type === "string" && node.endLine > node.line))
  );
}

/** The copies stand side by side, since each `elif` would nest the tree deeper. */
function chooseStatements(copies: Copy[], indent: string): string {
  // A tab in front deepens any line, whether it is indented with tabs or with spaces.
  const under = (header: string, body: string): string => `${header}\n\t${indent}${body.replace(LINE_BREAK, "\n\t")}`;
  const branches = copies.map(({ variant, text }) =>
    under(`${variant > 0 ? `if ${METER}.variant == ${variant}` : "else"}:  # ${labelOf(variant)}`, text),
  );
  const numbers = copies.slice(0, -1).map(({ variant }) => variant);
  const edited = under(`if ${METER}.variant in {${numbers.join()}}:`, branches.slice(0, -1).join(`\n${indent}`));
  return `${edited}\n${indent}${branches.at(-1)}`;
}
