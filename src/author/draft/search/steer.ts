import { stretchesOf } from "../../../grading/compare/prompts/stretches.ts";
import { range, spread } from "../../../model/domains.ts";
import { withoutTyping } from "../../../model/transcript.ts";
import { findValue, partsOfValue, type Value } from "../../../model/values.ts";
import type { Clues } from "../clues.ts";
import { isBlank, type Tried } from "../tryout.ts";
import type { Chance } from "./chance.ts";

export interface Run<Input> {
  input: Input;
  tried: Tried;
}

/** How the inputs of one method or program are varied and tried. */
export interface Inputs<Input> {
  /** A change that stays within what the seeds show. */
  near(input: Input): Input;
  /** A change that may go beyond it, and further as `daring` grows from 0 to 1. */
  bold(input: Input, daring: number): Input;
  /** Undefined if it is not fair to ask for what the reference does with this input. */
  run(input: Input): Promise<Run<Input> | undefined>;
  /** The values in it, to tell an answer from an echo, and to see whether one is 0 or empty. */
  valuesIn(input: Input): Value[];
}

export interface Steering {
  clues: Clues;
  chance: Chance;
  /** How many cases to choose, unless it takes more to show all that was seen. */
  wanted: number;
  /** The seeds are from the handout or the author. Otherwise they are guesses, which are not worth varying. */
  hasExamples: boolean;
  /** Whether students too must give no answer for this input. */
  demandsBlank(values: Value[]): Promise<boolean>;
  /** Whether students too must print this complaint about an input that goes beyond the seeds. By default they must. */
  demandsComplaint?(line: string): Promise<boolean>;
}

const COMPLAINT = /\b(unknown|unrecogni[sz]ed|invalid|illegal|error|not (a )?valid)\b/i;

/** For each case that is wanted, so many near inputs are tried, and so many bold ones. */
const TRIES = 12;
/** Besides the bold input that found a path, a few others on it are kept, if they are hardly more daring. */
const FOLLOWERS = { most: 3, within: 0.2 };

/**
 * Varies the seeds, most often those that take a rare path through the reference, and chooses cases from all paths.
 * An input beyond what the seeds show is kept only if the reference has code for it that nothing else reaches.
 */
export async function steer<Input>(
  seeds: Run<Input>[],
  inputs: Inputs<Input>,
  { clues, chance, wanted, hasExamples, demandsBlank, demandsComplaint }: Steering,
): Promise<Run<Input>[]> {
  const paths = new Map<string, Run<Input>[]>();
  const reached = new Set<string>();
  const known = new Set(seeds.map(({ input }) => JSON.stringify(input)));
  const signsIn = ({ input, tried }: Run<Input>): string[] => signsOf(tried, clues, inputs.valuesIn(input));
  const keep = (run: Run<Input>): void => {
    const signs = signsIn(run);
    for (const sign of signs) reached.add(sign);
    paths.set(signs.join(), [...(paths.get(signs.join()) ?? []), run]);
  };
  const attempt = async (change: (input: Input) => Input): Promise<Run<Input> | undefined> => {
    const input = change(chance.pick(chance.pick([...paths.values()])).input);
    const isNew = !known.has(JSON.stringify(input));
    known.add(JSON.stringify(input));
    const run = isNew ? await inputs.run(input) : undefined;
    return run && known.add(JSON.stringify(run.input)) ? run : undefined;
  };
  if (seeds.length === 0) return [];
  seeds.forEach(keep);

  const near = (input: Input): Input => range(chance.between(1, 3)).reduce((one) => inputs.near(one), input);
  for (const _ of range(hasExamples ? TRIES * wanted : 0)) {
    const run = await attempt(near);
    if (run) keep(run);
  }
  // A path is first sought close to the seeds, since a far input may reach it only through a careless `else`.
  const foundAt = new Map<string, number>();
  const complains = [...paths.values()].flat().some(complaintIn);
  let mayComplain = complains || !hasExamples || !demandsComplaint ? true : undefined;
  for (const daring of range(TRIES * wanted).map((at) => at / (TRIES * wanted))) {
    const run = await attempt((input) => inputs.bold(input, daring));
    const complaint = run && complaintIn(run);
    if (complaint) mayComplain ??= await demandsComplaint?.(complaint);
    if (complaint && !mayComplain) continue;
    const signs = run ? signsIn(run) : [];
    if (signs.some((sign) => !reached.has(sign))) foundAt.set(signs.join(), daring);
    const follows = daring - (foundAt.get(signs.join()) ?? -1) <= FOLLOWERS.within;
    if (run && follows && (paths.get(signs.join())?.length ?? 0) <= FOLLOWERS.most) keep(run);
  }

  const all = [...paths.values()].flat();
  const trusted = hasExamples ? seeds : [];
  const blanks = all.filter(({ tried }) => isBlank(tried));
  const answered = new Set(all.filter((run) => !blanks.includes(run)).flatMap(({ tried }) => tried.sites ?? []));
  // A blank for a 0 or an empty text, with no code of its own, is what is left when a loop does not run at all.
  const accidents = blanks.filter(
    (run) =>
      blanks.length * 2 < all.length &&
      !trusted.includes(run) &&
      inputs.valuesIn(run.input).some((value) => findValue(value, isNothing) !== undefined) &&
      (run.tried.sites ?? []).every((site) => answered.has(site)),
  );
  const dropped = accidents[0] && !(await demandsBlank(inputs.valuesIn(accidents[0].input))) ? accidents : [];
  const groups = [...paths.values()].map((runs) => runs.filter((run) => !dropped.includes(run)));
  // A number at or next to one of the reference's own shows whether a boundary is on the right side.
  const isBoundary = (number: number): boolean => clues.numbers.some((own) => own > 2 && Math.abs(own - number) <= 1);
  const boundariesIn = ({ input }: Run<Input>): string[] =>
    (JSON.stringify(inputs.valuesIn(input)).match(/\d+(\.\d+)?/g) ?? []).filter((text) => isBoundary(Number(text)));
  return chosenFrom(groups, spread(trusted, wanted), [signsIn, boundariesIn], wanted);
}

function complaintIn({ tried }: Run<unknown>): string | undefined {
  return stretchesOf(tried.seen.out ?? "")
    .flatMap((stretch) => stretch.split("\n"))
    .find((line) => COMPLAINT.test(line));
}

/** The examples, then a run for each mark of each kind that they lack, then runs from each path in turn. */
function chosenFrom<R extends Run<unknown>>(
  paths: R[][],
  examples: R[],
  kinds: ((run: R) => string[])[],
  wanted: number,
): R[] {
  const chosen = new Set(examples);
  for (const marksOf of kinds) {
    const shown = new Set([...chosen].flatMap(marksOf));
    for (const run of paths.flat()) {
      if (chosen.size >= 2 * wanted || marksOf(run).every((mark) => shown.has(mark))) continue;
      chosen.add(run);
      for (const mark of marksOf(run)) shown.add(mark);
    }
  }
  const shares = paths.map((runs) => spread(runs, Math.max(2, Math.ceil(wanted / paths.length))));
  const inTurn = range(wanted).flatMap((nth) => shares.flatMap((share) => share[nth] ?? []));
  for (const run of [...inTurn, ...spread(paths.flat(), wanted)]) if (chosen.size < wanted) chosen.add(run);
  return [...new Map([...chosen].map((run) => [JSON.stringify(run.input), run])).values()];
}

/** What marks the path of a run: the code that it reached, and what its answer says beyond numbers and echoes. */
function signsOf({ seen, sites = [] }: Tried, { ownWords }: Clues, given: Value[]): string[] {
  const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const echoes = new Set(wordsIn(JSON.stringify(given)));
  const texts = [withoutTyping(seen.out ?? ""), ...seen.values.filter((value) => typeof value === "string")];
  const words = wordsIn(texts.join(" ")).filter((word) => ownWords.has(word) && !echoes.has(word));
  const truths = seen.values.flatMap((value, step) => (typeof value === "boolean" ? `${step} ${value}` : []));
  return [...new Set([...sites.map((site) => `#${site}`), ...words, ...truths])].sort();
}

function isNothing(value: Value): boolean {
  if (typeof value === "object") return partsOfValue(value).length === 0;
  return typeof value !== "boolean" && Number(value) <= 0;
}
