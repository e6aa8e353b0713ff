import { spread } from "../../../model/domains.ts";
import { parseObservation } from "../../../model/protocol.ts";
import { FORMAT, unescaped } from "../../../syntax/literals.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";
import { rulesFor } from "../../compare/comparison.ts";
import { gist } from "../../compare/lines.ts";
import type { Candidate } from "./candidates.ts";
import { type Covered, share } from "./coverage.ts";
import type { Revision } from "./revision.ts";

const MAX_READ = 100;

/**
 * The likeliest edit that takes out words which the first wrong line of output holds, and which the reference never prints, as
 * with a prompt that the assignment does not have. It may mend no case by itself, but its line is surely wrong.
 */
export function withoutStrayText(
  { target, failing }: Covered,
  { builds, candidates, tools }: Revision,
): Candidate | undefined {
  const [first] = target.failing;
  const { spec, plan } = target.bed;
  if (first?.mismatch?.kind !== "output" || rulesFor(first.view, spec).compare === "numbers") return undefined;
  if (first.view.contains ?? first.view.matches) return undefined;
  const wrongLine = gist(first.mismatch.text.actualLine ?? "");
  const rightOutput = plan.sets
    .flatMap(({ expected }) => spread(expected, MAX_READ).map((line) => gist(parseObservation(line).out ?? "")))
    .concat(tools.constants.texts.map(gist))
    .join("\n");
  const isStray = (words: string): boolean =>
    /\p{L}{3}/u.test(words) && wrongLine.includes(words) && !rightOutput.includes(words);

  for (const file of builds.files) {
    for (const node of file.nodes) {
      const literal = node.isNamed ? file.grammar.literalOf(node) : undefined;
      if (literal?.kind !== "text") continue;
      const pieces = literal.pieces.map(({ start, end }) => unescaped(file.source.text.slice(start, end)));
      if (!pieces.some((piece) => piece.replace(FORMAT, "\n").split("\n").map(gist).some(isStray))) continue;
      const reached = candidates
        .filter((one) => one.file === file && share(failing, one.sites) > 0)
        .sort((a, b) => b.edit.prior - a.edit.prior);
      const edit = (printsNothingElse(node) && reached.find(drops(node))) || reached.find(rewords(node));
      if (edit) return edit;
    }
  }
  return undefined;
}

/** Its statement names nothing but what it prints with. */
function printsNothingElse(literal: SyntaxNode): boolean {
  const statement = literal.ancestor(({ role }) => role === "statement");
  return (
    statement
      ?.descendants()
      .every(({ role, start, text }) => role !== "name" || start < literal.start || text === "endl") ?? false
  );
}

function drops(literal: SyntaxNode): (candidate: Candidate) => boolean {
  return ({ edit }) => edit.kind === "dropped-statement" && edit.start <= literal.start && literal.end <= edit.end;
}

function rewords(literal: SyntaxNode): (candidate: Candidate) => boolean {
  return ({ edit }) => edit.kind === "text" && literal.start <= edit.start && edit.end <= literal.end;
}
