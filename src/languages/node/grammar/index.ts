import type { Grammar } from "../../../syntax/grammar.ts";
import { loadParser } from "../../../syntax/parser.ts";
import { classOf, importsOf, methodOf, variablesOf } from "./declarations.ts";
import { edits } from "./edits.ts";
import { literalOf, referenceOf, typeOf } from "./expressions.ts";
import { library } from "./library.ts";
import { mends } from "./mends.ts";
import { variants } from "./variants.ts";

/** TypeScript's grammar reads JavaScript too. */
export const grammar: Grammar = {
  parse: await loadParser("tree-sitter-typescript", {
    comment: "comment",
    hash_bang_line: "comment",
    identifier: "name",
    type_identifier: "name",
    property_identifier: "name",
    private_property_identifier: "name",
    shorthand_property_identifier: "name",
    shorthand_property_identifier_pattern: "name",
    statement_block: "block",
    parenthesized_expression: "parentheses",
    binary_expression: "binary",
    unary_expression: "unary",
    assignment_expression: "assignment",
    augmented_assignment_expression: "assignment",
    update_expression: "increment",
    subscript_expression: "element",
    expression_statement: "statement",
    return_statement: "return",
    throw_statement: "throw",
    if_statement: "if",
    for_statement: "for",
    for_in_statement: "for",
    while_statement: "while",
    do_statement: "while",
    switch_statement: "switch",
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
  ownModule: ["exports", "module.exports", "globalThis"],
  selfWords: ["this"],
  hasImplicitSelf: false,
  breakEndsCase: true,
  edits,
  mends,
  variants,
  library,
};
