import type { SourceText } from "../../model/result.ts";
import type { Grammar } from "../grammar.ts";
import { unescaped } from "../literals.ts";
import { ParsedFile } from "../parsed-file.ts";
import { lineBreaksIn, type SyntaxNode } from "../tree.ts";
import type { Change, Constants, Edit, EditKind } from "./edit.ts";
import { arithmetic } from "./kinds/arithmetic.ts";
import { assignment } from "./kinds/assignment.ts";
import { boundary } from "./kinds/boundary.ts";
import { control } from "./kinds/control.ts";
import { droppedStatement } from "./kinds/dropped-statement.ts";
import { field } from "./kinds/field.ts";
import { grouping } from "./kinds/grouping.ts";
import { increment } from "./kinds/increment.ts";
import { logical } from "./kinds/logical.ts";
import { negation } from "./kinds/negation.ts";
import { number } from "./kinds/number.ts";
import { offByOne } from "./kinds/off-by-one.ts";
import { order } from "./kinds/order.ts";
import { relational } from "./kinds/relational.ts";
import { siblingCall } from "./kinds/sibling-call.ts";
import { text } from "./kinds/text.ts";
import { truth } from "./kinds/truth.ts";
import { unknownName } from "./kinds/unknown-name.ts";
import { unprinted } from "./kinds/unprinted.ts";
import { variable } from "./kinds/variable.ts";
import type { Proposer } from "./proposal.ts";

export {
  applyEdits,
  type Constants,
  type Correction,
  changedLines,
  differingLines,
  type Edit,
  type EditKind,
} from "./edit.ts";

/** Every literal is compared with the known constants, so a table of data must not make them many. */
const MAX_CONSTANTS = 200;

function proposersOf({ edits }: Grammar): Record<EditKind, Proposer> {
  return {
    boundary,
    relational,
    arithmetic,
    logical,
    assignment,
    increment,
    number,
    text,
    truth,
    negation,
    "dropped-statement": droppedStatement,
    "kept-state": edits.keptState,
    "sibling-call": siblingCall,
    variable,
    "unknown-name": unknownName,
    field,
    "off-by-one": offByOne,
    control,
    equality: edits.equality,
    division: edits.division,
    grouping,
    order,
    unprinted,
  };
}

/**
 * Every small edit of a file, in the order of its code and then of the kinds. A literal may become one of `given`,
 * such as the reference's constants, or another of the file's own.
 */
export function editsOf(source: SourceText, grammar: Grammar, given?: Constants): Edit[] {
  return editsIn(new ParsedFile(source, grammar), given);
}

/** The same, for a file that has been parsed. */
export function editsIn(file: ParsedFile, given?: Constants): Edit[] {
  const { source, grammar } = file;
  const nodes = runningNodes(file);
  const constants = { ...given, ...joined([given ?? { numbers: [], texts: [] }, constantsIn(nodes, file)]) };
  const proposers = Object.entries(proposersOf(grammar)) as [EditKind, Proposer][];
  const edits = new Map<string, Edit>();
  for (const node of nodes) {
    for (const [kind, propose] of proposers) {
      for (const proposal of propose(node, file, constants)) {
        const { start, end, replacement, also, prior, isMutant } = proposal;
        if (source.text.slice(start, end) === replacement) continue;
        if (!keepsLines(proposal, source.text) || (also && !keepsLines(also, source.text))) continue;
        const key = `${start} ${end} ${also?.start} ${replacement}`;
        const edit = edits.get(key) ?? { ...proposal, kind, ...placeOf(start, node, file), isRepair: false };
        edit.prior = Math.max(edit.prior, prior);
        edit.isMutant ||= isMutant;
        edit.isRepair = edit.prior > 0;
        edits.set(key, edit);
      }
    }
  }
  return [...edits.values()];
}

/** The numbers and texts that some files of one language hold, in the order written. */
export function constantsOf(sources: readonly SourceText[], grammar: Grammar): Constants {
  const files = sources.map((source) => new ParsedFile(source, grammar));
  return joined(files.map((file) => constantsIn(runningNodes(file), file)));
}

/** The named nodes of a file, less its imports, types and documentation. */
function runningNodes({ nodes, grammar }: ParsedFile): SyntaxNode[] {
  let skippedUntil = 0;
  return nodes.filter((node) => {
    if (!node.isNamed || node.start < skippedUntil) return false;
    const isInert =
      grammar.edits.inertTypes.includes(node.type) ||
      grammar.isDocumentation?.(node) ||
      grammar.importsOf(node).length > 0;
    if (isInert) skippedUntil = node.end;
    return !isInert;
  });
}

function constantsIn(nodes: SyntaxNode[], { grammar, source }: ParsedFile): Constants {
  const literals = nodes.flatMap((node) => grammar.literalOf(node) ?? []);
  return {
    numbers: literals.flatMap((literal) =>
      "value" in literal && typeof literal.value === "number" ? literal.value : [],
    ),
    texts: literals
      .flatMap((literal) => ("pieces" in literal ? literal.pieces : []))
      .map(({ start, end }) => unescaped(source.text.slice(start, end))),
  };
}

function joined(all: Constants[]): Constants {
  return {
    numbers: [...new Set(all.flatMap(({ numbers }) => numbers))].filter(Number.isFinite).slice(0, MAX_CONSTANTS),
    texts: [...new Set(all.flatMap(({ texts }) => texts))].slice(0, MAX_CONSTANTS),
  };
}

function keepsLines({ start, end, replacement }: Change, text: string): boolean {
  return lineBreaksIn(text.slice(start, end)).join("") === lineBreaksIn(replacement).join("");
}

function placeOf(offset: number, node: SyntaxNode, file: ParsedFile): Pick<Edit, "line" | "method"> {
  const breaks = lineBreaksIn(file.source.text.slice(Math.min(offset, node.start), Math.max(offset, node.start)));
  const method = file.methods.get(node) ?? file.methodAround(node);
  return { line: node.line + Math.sign(offset - node.start) * breaks.length, method: method?.name };
}
