import { spread } from "../../../model/domains.ts";
import { seededLevel } from "../../../model/levels.ts";
import { nearMisses } from "../../../spec/inputs/dialogues.ts";
import type { Allowed } from "./allowed.ts";
import { boundaries, type Candidate } from "./arguments.ts";
import { distinct, type Slot } from "./form.ts";
import { Likeness, STRANGENESS } from "./likeness.ts";
import type { Vocabulary } from "./vocabulary.ts";

const NUMBER = /-?\d+(?:\.\d+)?/g;
/** A reader of words rightly skips an empty line, and in a spec `$` would begin a variable. */
const UNFIT_TO_TYPE = /^\s*$|^\$|\n/;
const MAX_VARIED = 8;
const MAX_PLACES = 10;
const MAX_OF_A_KIND = 300;
const SHUFFLED = 100;
const MAX_ANSWER_CHARS = 12;

/**
 * Lists of lines that are like a slot's own: with a number or a line changed, added or dropped, or all mixed anew.
 * Many make no sense, and those on which the reference fails are left out later.
 */
export function candidateScripts(slot: Slot, vocabulary: Vocabulary, allowed: Allowed): Candidate[] {
  const seen = slot.seen as string[][];
  const scripts = spread(
    seen.toSorted((a, b) => a.length - b.length),
    MAX_VARIED,
  );
  const lines = distinct(seen.flat());
  const likeness = new Likeness(lines.map(numbersOn));
  const step = likeness.numbers.every(Number.isInteger) ? 1 : 0.01;
  const numbers = boundaries(likeness.numbers, vocabulary, step);
  const words = lines.filter(isWord);
  const letters = distinct(words.flatMap((word) => [...word]));
  // An answer that the reference knows, such as a menu's choice, is among its texts.
  const answers = vocabulary.texts.filter((text) => /^\w+$/.test(text) && text.length <= MAX_ANSWER_CHARS);

  // Few handouts say what capitals mean, so they are tried only where the reference has taken trouble over them.
  const foldsCase = vocabulary.words.some((word) =>
    /^(equalsIgnoreCase|(to)?(lower|upper)(case)?|casefold)$/i.test(word),
  );

  const atEachLine = (change: (script: string[], at: number, line: string) => string[][]): string[][] =>
    scripts.flatMap((script) =>
      spread([...script.entries()], MAX_PLACES).flatMap(([at, line]) => change(script, at, line)),
    );
  const replaced = (others: (line: string) => string[]): string[][] =>
    atEachLine((script, at, line) => others(line).map((other) => script.with(at, other)));
  const withNumber = (line: string, number: number): string[] =>
    spread([...line.matchAll(NUMBER)], MAX_VARIED).map(
      ({ 0: old, index }) => `${line.slice(0, index)}${number}${line.slice(index + old.length)}`,
    );
  const kinds: [strangeness: number, scripts: string[][]][] = [
    [STRANGENESS.within, scripts],
    [STRANGENESS.within, replaced((line) => numbers.flatMap((number) => withNumber(line, number)))],
    [STRANGENESS.within, replaced((line) => lines.filter((other) => isWord(other) === isWord(line)))],
    [STRANGENESS.beyond, replaced((line) => (isWord(line) ? answers : []))],
    [STRANGENESS.beyond, atEachLine((script, at, line) => [script.toSpliced(at, 1), script.toSpliced(at, 0, line)])],
    [STRANGENESS.beyond, atEachLine((script, at) => spread(lines, 40).map((other) => script.toSpliced(at, 0, other)))],
    [STRANGENESS.beyond, shuffled(scripts, lines)],
    [STRANGENESS.ofAnotherKind, replaced((line) => (isWord(line) ? nearMisses(line.slice(0, 40), letters) : []))],
    [STRANGENESS.ofAnotherKind, replaced((line) => (foldsCase ? [line.toUpperCase(), line.toLowerCase()] : []))],
  ];
  const mayBeTyped = (line: string): boolean =>
    lines.includes(line) || (allowed.mayBeTyped(line) && !UNFIT_TO_TYPE.test(line));
  const candidates = kinds.flatMap(([least, made], kind) =>
    // Each number may be the only one that shows a difference, so more of those are kept.
    spread(distinct(made), kind === 1 ? 4 * MAX_OF_A_KIND : MAX_OF_A_KIND)
      .filter((script) => script.every(mayBeTyped))
      .map((value) => ({
        value,
        strangeness: Math.max(least, ...value.flatMap(numbersOn).map((number) => likeness.strangenessOf(number))),
      })),
  );
  return candidates.sort((a, b) => a.strangeness - b.strangeness || a.value.length - b.value.length);
}

/** Scripts that end as one of the spec's does, after lines that are drawn from all of them. */
function shuffled(scripts: string[][], lines: string[]): string[][] {
  return Array.from({ length: lines.length > 0 ? SHUFFLED : 0 }, (_, seed) => [
    ...Array.from({ length: 1 + (seed % 12) }, (_, at) => lines[seededLevel(seed, at) % lines.length] as string),
    ...(scripts[seed % scripts.length] ?? []),
  ]);
}

function isWord(line: string): boolean {
  return /\p{L}/u.test(line);
}

function numbersOn(line: string): number[] {
  return (line.match(NUMBER) ?? []).map(Number);
}
