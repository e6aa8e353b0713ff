import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import type { Constants } from "../edit.ts";
import { mutant, type Proposal, repair } from "../proposal.ts";

/** How many of the known constants are tried in one place, the nearest first. */
const MAX_CONSTANTS = 16;

/** Changes a number by one, to 0 or 1, to its negative, or to a known constant. */
export function* number(node: SyntaxNode, file: ParsedFile, { numbers }: Constants): Iterable<Proposal> {
  const literal = file.grammar.literalOf(node);
  if ((literal?.kind !== "integer" && literal?.kind !== "real") || !Number.isFinite(literal.value)) return;
  const { value, kind } = literal;
  const suffix = (kind === "real" ? /[fFdD]$/ : /[lLn]$/).exec(node.text)?.[0] ?? "";
  const spell = (other: number): string => {
    const rounded = Number.isInteger(other) ? other : Number(other.toPrecision(12));
    const digits = kind === "real" && Number.isInteger(rounded) ? rounded.toFixed(1) : String(rounded);
    const followsSign = /[+-]/.test(file.source.text[node.start - 1] ?? "");
    return other < 0 && followsSign ? `(${digits}${suffix})` : digits + suffix;
  };
  // Two labels of a switch may not have the same value.
  const isMutant = node.parent?.type !== "switch_label";

  yield mutant(node, spell(value + 1), 0.7, isMutant);
  yield mutant(node, spell(value - 1), value === 0 ? 0.35 : 0.7, isMutant && value !== 0);
  const others = numbers
    .filter((other) => other !== value && (kind === "real" || Number.isInteger(other)))
    .sort((a, b) => Math.abs(a - value) - Math.abs(b - value))
    .slice(0, MAX_CONSTANTS);
  if (value !== 0) yield repair(node, spell(0), 0.35);
  if (value !== 1) yield repair(node, spell(1), 0.25);
  for (const [rank, other] of others.entries()) yield repair(node, spell(other), 0.3 / (1 + rank / 4));
  if (value !== 0) yield repair(node, spell(-value), 0.1);
}
