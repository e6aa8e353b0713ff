import { distance } from "fastest-levenshtein";
import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import type { Constants } from "../edit.ts";
import { type Proposal, repair } from "../proposal.ts";

const MAX_NAMES = 8;

/** Puts a name that exists in place of one that a crash has named and nothing declares, the most alike first. */
export function* unknownName(node: SyntaxNode, file: ParsedFile, { crashWords = [] }: Constants): Iterable<Proposal> {
  const reference = crashWords.length > 0 ? file.grammar.referenceOf(node) : undefined;
  if (!reference || !crashWords.includes(reference.name.text)) return;
  const { name, receiver, kind } = reference;
  if (file.methodCalledBy(reference) || (!receiver && file.declarationsOf(name).length > 0)) return;
  const { edits, library } = file.grammar;
  const methods = [...file.methods.values()].map((method) => method.name).filter((one) => one !== "new");
  const values = [...[...file.variablesAt(name)].map((variable) => variable.name.text), edits.true, edits.false];
  const known = kind === "call" ? [...methods, ...(receiver ? library.builtInMethods : library.globals)] : values;
  const unlikeness = (other: string): number => distance(other.toLowerCase(), name.text.toLowerCase());
  const names = (receiver && kind !== "call" ? [] : known).toSorted((a, b) => unlikeness(a) - unlikeness(b));
  for (const [rank, other] of names.slice(0, MAX_NAMES).entries()) yield repair(name, other, 1 / (1 + rank / 4));
}
