import type { Grammar } from "../../../syntax/grammar.ts";
import { loadParser } from "../../../syntax/parser.ts";
import { classOf, importsOf, methodOf, SELF_WORDS, variablesOf } from "./declarations.ts";
import { edits } from "./edits.ts";
import { literalOf, referenceOf, typeOf } from "./expressions.ts";
import { library } from "./library.ts";
import { mends } from "./mends.ts";
import { variants } from "./variants.ts";

export const grammar: Grammar = {
  parse: await loadParser("tree-sitter-python", {
    comment: "comment",
    line_continuation: "comment",
    identifier: "name",
    block: "block",
    parenthesized_expression: "parentheses",
    binary_operator: "binary",
    boolean_operator: "binary",
    comparison_operator: "binary",
    unary_operator: "unary",
    not_operator: "unary",
    assignment: "assignment",
    augmented_assignment: "assignment",
    subscript: "element",
    expression_statement: "statement",
    return_statement: "return",
    raise_statement: "throw",
    if_statement: "if",
    elif_clause: "if",
    for_statement: "for",
    for_in_clause: "for",
    while_statement: "while",
    match_statement: "switch",
    break_statement: "break",
    continue_statement: "continue",
  }),
  literalOf,
  classOf,
  methodOf,
  variablesOf,
  importsOf,
  referenceOf,
  typeOf,
  isDocumentation: ({ role, parts }) => role === "statement" && parts.length === 1 && parts[0]?.type === "string",
  selfWords: SELF_WORDS,
  hasImplicitSelf: false,
  breakEndsCase: false,
  edits,
  mends,
  variants,
  library,
};
