import type { ParsedFile } from "../../parsed-file.ts";
import type { SyntaxNode } from "../../tree.ts";
import { mayBeNumber, typeOf } from "../../types.ts";
import { mutant, type Proposal, repair, signsOf } from "../proposal.ts";

const MIRRORED: Record<string, string> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

/** Puts one comparison in place of another. */
export function* relational(node: SyntaxNode, file: ParsedFile): Iterable<Proposal> {
  const { equal, unequal, opposites } = file.grammar.edits;
  for (const sign of signsOf(node, "binary")) {
    for (const [one, other] of [["==", "!="] as const, ...opposites]) {
      if (sign.type === one || sign.type === other) yield mutant(sign, sign.type === one ? other : one, 0.6);
    }
    const mirrored = MIRRORED[sign.type];
    if (mirrored) {
      yield repair(sign, mirrored, 0.6);
      yield repair(sign, equal, sign.type.endsWith("=") ? 0.5 : 0.3);
      yield repair(sign, unequal, 0.25);
      yield repair(sign, mirrored.endsWith("=") ? mirrored.slice(0, 1) : `${mirrored}=`, 0.3);
    } else if (/^[!=]==?$/.test(sign.type) && node.parts.every((part) => isOrdered(typeOf(part, file)))) {
      const isEqual = sign.type.startsWith("=");
      for (const other of [">=", "<="]) yield repair(sign, other, isEqual ? 0.5 : 0.2);
      for (const other of [">", "<"]) yield repair(sign, other, 0.3);
    }
  }
}

function isOrdered(type: string | undefined): boolean {
  return mayBeNumber(type) || type === "char";
}
