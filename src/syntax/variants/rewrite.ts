import { type Change, changesOf, type Edit } from "../edits/edit.ts";
import type { Span } from "../grammar.ts";
import type { ParsedFile } from "../parsed-file.ts";
import { LINE_BREAK } from "../tree.ts";
import { type Insertion, insertionsFor, type Site } from "./sites.ts";
import type { Stretch } from "./stretches.ts";
import { type Copy, LABEL } from "./variant-grammar.ts";

/** An edit that the rewritten program makes when the meter says its number. */
export interface Variant {
  number: number;
  edit: Edit;
  stretch: Stretch;
}

interface Choice extends Stretch {
  variants: Variant[];
}

/** The text of a file that reports its sites, and holds all of these variants beside the code as it was written. */
export function withVariants(file: ParsedFile, sites: readonly Site[], variants: readonly Variant[]): string {
  const { text } = file.source;
  const grammar = file.grammar.variants;
  const insertions = sites.filter((site) => site.file === file).flatMap(insertionsFor);

  const written = (span: Span, choices: Choice[], isWhole = false): string => {
    const outermost = choices.filter((choice, at) => !choices.slice(0, at).some((outer) => encloses(outer, choice)));
    const chosen = outermost.map((choice) => {
      const inner = choices.filter((other) => other !== choice && encloses(choice, other));
      const copies = [...choice.variants.map(copyOf), { variant: 0, text: written(choice, inner) }];
      const replacement =
        choice.indent === undefined ? grammar.chooseValue(copies) : grammar.chooseStatements(copies, choice.indent);
      return { start: choice.start, end: choice.end, replacement };
    });
    return spliced(text, span, chosen, isWhole ? insertions : insertions.filter((one) => liesIn(one, span)));
  };
  // A copy needs only the sites that stop its loops. Another might stand in the way of the edit.
  const copyOf = ({ number, edit, stretch }: Variant): Copy => {
    const entries = insertions.filter((one) => one.site.isEntry && liesIn(one, stretch));
    return { variant: number, text: spliced(text, stretch, changesOf(edit), entries) };
  };
  return written({ start: 0, end: text.length }, choicesOf(variants), true);
}

/** For each line of a rewritten file, from 0, the variant that it belongs to. */
export function variantsByLine(rewritten: string): number[] {
  let variant = 0;
  return rewritten.split(LINE_BREAK).map((line) => {
    variant = Number(LABEL.exec(line)?.[1] ?? variant);
    return variant;
  });
}

/** Each stretch once, and before those inside it. */
function choicesOf(variants: readonly Variant[]): Choice[] {
  const choices = new Map<string, Choice>();
  for (const variant of variants) {
    const { start, end, indent } = variant.stretch;
    const key = `${start} ${end} ${indent}`;
    choices.set(key, { start, end, indent, variants: [...(choices.get(key)?.variants ?? []), variant] });
  }
  return [...choices.values()].sort((a, b) => a.start - b.start || b.end - a.end);
}

function encloses(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function liesIn({ at, closes }: Insertion, { start, end }: Span): boolean {
  return start < at && (closes ? at <= end : at < end);
}

/** A part of the text with the changes made, and the insertions that they leave room for. */
function spliced(text: string, span: Span, changes: Change[], insertions: Insertion[]): string {
  const isChoice = ({ replacement }: Change): boolean => LABEL.test(replacement);
  const kept = insertions.filter(
    (one) => !changes.some((change) => liesIn({ ...one, closes: one.closes && isChoice(change) }, change)),
  );
  const asChange = ({ at, text: replacement }: Insertion): Change => ({ start: at, end: at, replacement });
  // The sort is stable, so in one place what opens comes first, and what closes last.
  const all = [
    ...kept.filter(({ closes }) => !closes).map(asChange),
    ...changes,
    ...kept.filter(({ closes }) => closes).map(asChange),
  ].sort((a, b) => a.start - b.start || a.end - b.end);
  let [result, from] = ["", span.start];
  for (const { start, end, replacement } of all) {
    result += text.slice(from, start) + replacement;
    from = end;
  }
  return result + text.slice(from, span.end);
}
