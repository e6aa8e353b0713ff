import type { Allowed } from "../../model/allowed.ts";
import { range, spread } from "../../model/domains.ts";
import { nearMisses } from "../inputs/dialogues.ts";
import { boundaries, type Candidate } from "./arguments.ts";
import { Chance } from "./chance.ts";
import { distinct, type Slot } from "./form.ts";
import { Likeness, MIN_EXAMPLES, rising, STRANGENESS } from "./likeness.ts";
import type { Vocabulary } from "./vocabulary.ts";

const NUMBER = /-?\d+(?:\.\d+)?/g;
/** A reader of words rightly skips an empty line, and in a spec `$` would begin a variable. */
const UNFIT_TO_TYPE = /^\s*$|^\$|\n/;
const MAX_VARIED = 8;
const MAX_PLACES = 10;
const MAX_OF_A_KIND = 300;
const SHUFFLED = 100;
const RENUMBERED = 600;
const MAX_ANSWER_CHARS = 12;

/**
 * Lists of lines that are like a slot's own: with a number or a line changed, added or dropped, or all mixed anew.
 * Many make no sense, and those on which the reference fails are left out later.
 */
export function candidateScripts(slot: Slot, vocabulary: Vocabulary, allowed?: Allowed): Candidate[] {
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
    [STRANGENESS.within, renumbered(scripts, rising([...likeness.numbers, ...numbers]), step)],
    [STRANGENESS.within, replaced((line) => lines.filter((other) => isWord(other) === isWord(line)))],
    [STRANGENESS.beyond, replaced((line) => (isWord(line) ? answers : []))],
    [STRANGENESS.beyond, atEachLine((script, at, line) => [script.toSpliced(at, 1), script.toSpliced(at, 0, line)])],
    [STRANGENESS.beyond, atEachLine((script, at) => spread(lines, 40).map((other) => script.toSpliced(at, 0, other)))],
    [STRANGENESS.beyond, shuffled(scripts, lines)],
    [STRANGENESS.ofAnotherKind, replaced((line) => (isWord(line) ? nearMisses(line.slice(0, 40), letters) : []))],
    [STRANGENESS.ofAnotherKind, replaced((line) => (foldsCase ? [line.toUpperCase(), line.toLowerCase()] : []))],
  ];
  const untested = (allowed?.untested ?? []).map((pattern) => new RegExp(pattern));
  const mayBeTyped = (line: string): boolean =>
    lines.includes(line) || ![UNFIT_TO_TYPE, ...untested].some((pattern) => pattern.test(line));
  const [breaksRule, withCount] = [rulesOf(seen), countKeeper(seen)];
  const strangenessOf = (typed: number[]): number =>
    breaksRule(typed) ? STRANGENESS.ofAnotherKind : Math.max(0, ...typed.map((one) => likeness.strangenessOf(one)));
  const candidates = kinds.flatMap(([least, made], kind) =>
    // Each number may be the only one that shows a difference, so more of those are kept.
    spread(distinct(made.map(withCount)), kind === 1 || kind === 2 ? 4 * MAX_OF_A_KIND : MAX_OF_A_KIND)
      .filter((script) => script.every(mayBeTyped))
      .map((value) => ({
        value,
        strangeness: Math.max(least, strangenessOf(value.flatMap(numbersOn))),
      })),
  );
  return candidates.sort((a, b) => a.strangeness - b.strangeness || a.value.length - b.value.length);
}

/** Scripts that end as one of the spec's does, after lines that are drawn from all of them. */
function shuffled(scripts: string[][], lines: string[]): string[][] {
  return range(lines.length > 0 ? SHUFFLED : 0).map((seed) => {
    const chance = new Chance(seed);
    return [...range(1 + (seed % 12)).map(() => chance.pick(lines)), ...(scripts[seed % scripts.length] ?? [])];
  });
}

/**
 * Scripts with several numbers changed at once, to others that lie between the `marks`. Half of them keep the order
 * and the ties of the old numbers. The others draw on a few values only, so that new ties arise.
 */
function renumbered(scripts: string[][], marks: number[], step: number): string[][] {
  return range(scripts.length > 0 ? RENUMBERED : 0).map((seed) => {
    const chance = new Chance(seed);
    const script = chance.pick(scripts);
    const old = rising(script.flatMap(numbersOn));
    const fresh = (count: number): number[] => rising(range(count).map(() => chance.between(marks, step)));
    const inOrder = rising(chance.some(fresh(3 * old.length), old.length));
    const few = fresh(2 + chance.below(old.length + 1));
    const changed = (number: number): number =>
      seed % 2 === 0 ? (inOrder[old.indexOf(number)] ?? number) : chance.below(4) === 0 ? number : chance.pick(few);
    return script.map((line) => line.replace(NUMBER, (digits) => String(changed(Number(digits)))));
  });
}

/**
 * Tells whether a script's numbers break a rule that all of the spec's keep: there are always as many, one is never
 * negative or never a fraction, as a count is not, or one is always greater than the next, as in a list of thresholds.
 */
function rulesOf(seen: string[][]): (numbers: number[]) => boolean {
  type Rule = (numbers: number[]) => boolean;
  const examples = seen.map((script) => script.flatMap(numbersOn));
  const ofKind = range(MAX_PLACES).flatMap((at): Rule[] => [
    (numbers) => (numbers[at] ?? Number.NaN) >= 0,
    (numbers) => Number.isInteger(numbers[at]),
  ]);
  const ofOrder = range(MAX_PLACES).flatMap((at): Rule[] => [
    (numbers) => (numbers[at] ?? Number.NaN) > (numbers[at + 1] ?? Number.NaN),
    (numbers) => (numbers[at] ?? Number.NaN) < (numbers[at + 1] ?? Number.NaN),
  ]);
  const sameCount: Rule = (numbers) => numbers.length === examples[0]?.length;
  const rules = [
    ...(examples.length > 1 ? [...ofKind, sameCount] : []),
    ...(examples.length >= MIN_EXAMPLES ? ofOrder : []),
  ].filter((rule) => examples.every(rule));
  return (numbers) => !rules.every((rule) => rule(numbers));
}

/** Where the first number of each of the spec's scripts says how many follow, it is kept so in a new one. */
function countKeeper(seen: string[][]): (script: string[]) => string[] {
  const counted = (script: string[]): string[] => {
    const at = script.findIndex((line) => numbersOn(line).length > 0);
    const count = String(script.flatMap(numbersOn).length - 1);
    return script.map((line, place) => (place === at ? line.replace(new RegExp(NUMBER.source), count) : line));
  };
  const hasCounts = seen.length > 1 && seen.every((script) => counted(script).join() === script.join());
  return hasCounts ? counted : (script) => script;
}

function isWord(line: string): boolean {
  return /\p{L}/u.test(line);
}

function numbersOn(line: string): number[] {
  return (line.match(NUMBER) ?? []).map(Number);
}
