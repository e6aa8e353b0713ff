import type { Grammar } from "../../../syntax/grammar.ts";
import { loadParser } from "../../../syntax/parser.ts";
import { classOf, importsOf, methodOf, variablesOf } from "./declarations.ts";
import { edits } from "./edits.ts";
import { literalOf, referenceOf, typeOf } from "./expressions.ts";
import { library } from "./library.ts";
import { mends } from "./mends.ts";
import { variants } from "./variants.ts";

export const grammar: Grammar = {
  parse: await loadParser("tree-sitter-java", {
    line_comment: "comment",
    block_comment: "comment",
    identifier: "name",
    type_identifier: "name",
    block: "block",
    constructor_body: "block",
    parenthesized_expression: "parentheses",
    binary_expression: "binary",
    unary_expression: "unary",
    assignment_expression: "assignment",
    update_expression: "increment",
    array_access: "element",
    expression_statement: "statement",
    return_statement: "return",
    throw_statement: "throw",
    if_statement: "if",
    for_statement: "for",
    enhanced_for_statement: "for",
    while_statement: "while",
    do_statement: "while",
    switch_expression: "switch",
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
  selfWords: ["this"],
  hasImplicitSelf: true,
  breakEndsCase: true,
  edits,
  mends,
  variants,
  library,
};
