import type { Grammar } from "../../../syntax/grammar.ts";
import { loadParser } from "../../../syntax/parser.ts";
import type { Role, Tree } from "../../../syntax/tree.ts";
import { chooseWithBraces, labelOf, type VariantGrammar } from "../../../syntax/variants/variant-grammar.ts";
import { classOf, importsOf, methodOf, variablesOf } from "./declarations.ts";
import { edits } from "./edits.ts";
import { literalOf, referenceOf, typeOf } from "./expressions.ts";
import { library, mends } from "./library.ts";

const ROLES: Record<string, Role> = {
  comment: "comment",
  identifier: "name",
  field_identifier: "name",
  type_identifier: "name",
  namespace_identifier: "name",
  compound_statement: "block",
  parenthesized_expression: "parentheses",
  condition_clause: "parentheses",
  subscript_argument_list: "parentheses",
  binary_expression: "binary",
  unary_expression: "unary",
  assignment_expression: "assignment",
  update_expression: "increment",
  subscript_expression: "element",
  expression_statement: "statement",
  return_statement: "return",
  throw_statement: "throw",
  if_statement: "if",
  for_statement: "for",
  for_range_loop: "for",
  while_statement: "while",
  do_statement: "while",
  switch_statement: "switch",
  break_statement: "break",
  continue_statement: "continue",
};

/** Every build declares `rollgrade_variant` and `rollgrade_pass` in each file. */
const variants: VariantGrammar = {
  support: [],
  notStatements: [],
  passSite: (site) => `rollgrade_pass(${site}); `,
  hasBareBodies: true,
  // A label may stand only once in a function, and a directive must begin its line.
  canChoose: (statements) =>
    !statements.some((one) => one.descendants().some(({ type }) => /^(labeled_statement|preproc_)/.test(type))),
  chooseStatements: (copies) => chooseWithBraces(copies, "rollgrade_variant"),
  chooseValue: (copies) =>
    copies
      .map(({ variant, text }) => {
        const condition = variant > 0 ? `rollgrade_variant == ${variant} ? ` : "";
        return `\n/* ${labelOf(variant)} */ ${condition}(${text})`;
      })
      .join(" : "),
};

/** C and C++ have a parser each, whose trees are so alike that all else is shared. */
export async function grammarOf(language: "c" | "cpp"): Promise<Grammar> {
  const parse = await loadParser(`tree-sitter-${language}`, ROLES);
  return {
    parse: (text) => withoutSwitchBlocks(parse(text)),
    literalOf,
    classOf,
    methodOf,
    variablesOf,
    importsOf,
    referenceOf,
    typeOf,
    selfWords: ["this"],
    hasImplicitSelf: true,
    breakEndsCase: true,
    edits,
    mends,
    variants,
    library,
  };
}

/** The body of a switch is parsed as a block, but it is never run from its start. */
function withoutSwitchBlocks(tree: Tree): Tree {
  for (const node of tree) if (node.role === "block" && node.parent?.role === "switch") node.role = undefined;
  return tree;
}
