import { typedIn } from "../../../model/transcript.ts";
import { groupBy } from "../../../support/group-by.ts";
import { gist } from "../lines.ts";
import { ResultLines, withoutNumbers } from "./likeness.ts";
import { isWordedAsPrompt, type Read, readsIn, stretchesOf, toldAndAsked } from "./stretches.ts";

/** A sentence that is the same in only two runs may well be a result that happens to agree. */
const SIGHTINGS_NEEDED = 3;
/** The latest answers are enough to tell runs apart, and a long run would otherwise take quadratic time. */
const ANSWERS_KEPT = 20;
const START = "the start";

/** One read of one run. */
export interface Sighting extends Read {
  /** What the question asks, without its numbers. Reads that ask the same count as one place in the program. */
  place: string;
  previousPlace: string;
  typedBefore: string[];
  answer: string;
  /** The run has not been at this place before. */
  isFirstVisit: boolean;
}

/**
 * Which lines of the reference's output are prompts and which are results, learnt from all of its runs. A prompt is
 * what it prints at a read whatever the data.
 */
export class ReferenceOutput {
  readonly results = new ResultLines();
  /** One example of each line that is taken for a prompt, by its text without numbers. */
  readonly prompts = new Map<string, string>();
  private readonly opening: Set<string>;
  /** The forms of the lines whose numbers depend on the data, such as a balance that is shown before each read. */
  private readonly statusForms: Set<string>;
  private readonly constantAt = new Map<string, Set<string>>();
  /** The places whose question is in truth a result, and those where it begins with one. */
  private readonly notQuestions = new Set<string>();
  private readonly telling = new Set<string>();

  constructor(outputs: string[]) {
    const runs = outputs.map(sightingsIn);
    const openings = runs.flatMap((run) => run.slice(0, 1));
    this.opening = inEach(openings.map(({ above, question }) => [...above, question]));
    this.statusForms = statusFormsIn(runs);
    const endings = outputs.map((output) => stretchesOf(output).at(-1)?.split("\n") ?? []);
    for (const lines of endings) this.results.add(lines);
    this.findFalseQuestions(runs.flat(), new Set(endings.flat().map(gist)));

    const places = groupBy(runs.flat(), ({ place }) => place);
    const candidates = [...places].map(([place, seen]) => ({
      place,
      seen,
      constant: constantAmong(seen),
      menu: menuAmong(seen).map(gist),
    }));
    // What varies is known to be a result, and a constant line that resembles it is one too.
    for (const { seen, constant, menu } of candidates) {
      const varies = (line: string): boolean => !this.opening.has(line) && !constant.has(line) && !menu.includes(line);
      for (const { above } of seen) this.results.add(above.filter((line) => varies(gist(line))));
    }
    for (const { place, seen, constant, menu } of candidates) {
      const prompts = seen[0]?.above.filter((line) => constant.has(gist(line)) && !this.results.resembles(line)) ?? [];
      this.constantAt.set(place, new Set([...prompts.map(gist), ...menu]));
      if (tellsSomething(seen)) this.telling.add(place);
    }
    for (const read of runs.flat()) {
      const results = this.resultsAt(read);
      this.results.add(results.filter((line) => line !== undefined));
      const asked = this.telling.has(read.place) ? toldAndAsked(read.question)[1] : read.question;
      const prompts = [...read.above, ...(this.isQuestion(read) ? [asked] : [])];
      for (const line of prompts.filter((one) => one.trim() && !results.includes(one) && !this.isStatus(one)))
        if (!this.prompts.has(withoutNumbers(line))) this.prompts.set(withoutNumbers(line), line.trim());
    }
  }

  /** The lines of a read, with undefined in the place of each prompt. */
  resultsAt(read: Sighting): (string | undefined)[] {
    const place = placeOf(read);
    const isConstant = (line: string): boolean =>
      this.opening.has(gist(line)) || Boolean(this.constantAt.get(place)?.has(gist(line)));
    // Before the first read, no data has reached a status line yet.
    const isPrompt = (line: string): boolean =>
      line.trim() !== "" && isConstant(line) && (read.previousPlace === START || !this.isStatus(line));
    const told = this.telling.has(place) ? toldAndAsked(read.question)[0] : "";
    const last = this.isQuestion(read) ? told : read.question;
    return [...read.above.map((line) => (isPrompt(line) ? undefined : line)), last || undefined];
  }

  private isStatus(line: string): boolean {
    return this.statusForms.has(withoutNumbers(line));
  }

  private isQuestion(read: Read): boolean {
    return !read.isDoubtful || this.opening.has(gist(read.question)) || !this.notQuestions.has(placeOf(read));
  }

  /**
   * "Too high" and "Too low" can each follow the same read, and also each other, which the questions that a menu leads
   * to do not. A line that also ends a run, or with which only some runs begin, is no question either.
   */
  private findFalseQuestions(sightings: Sighting[], endings: Set<string>): void {
    const doubtful = sightings.filter(({ isDoubtful, question }) => isDoubtful && !this.opening.has(gist(question)));
    const after = groupBy(doubtful, ({ previousPlace }) => previousPlace);
    for (const [previous, seen] of after) {
      const places = new Set(seen.map(({ place }) => place));
      const followsRival = doubtful.some(({ place, previousPlace }) => places.has(place) && places.has(previousPlace));
      if (previous === START || (places.size > 1 && followsRival))
        for (const place of places) this.notQuestions.add(place);
    }
    for (const { place, question } of doubtful) if (endings.has(gist(question))) this.notQuestions.add(place);
  }
}

export function sightingsIn(output: string): Sighting[] {
  const typed = typedIn(output);
  const reads = readsIn(stretchesOf(output));
  const places = reads.map(placeOf);
  return reads.map((read, at) => ({
    ...read,
    place: placeOf(read),
    previousPlace: places[at - 1] ?? START,
    typedBefore: typed.slice(Math.max(0, at - ANSWERS_KEPT), at),
    answer: typed[at] ?? "",
    isFirstVisit: places.indexOf(placeOf(read)) === at,
  }));
}

/** A heading such as "Round 2" only counts, so its nth appearance is the same in every run. A status line's is not. */
function statusFormsIn(runs: Sighting[][]): Set<string> {
  const [known, forms] = [new Map<string, string[]>(), new Set<string>()];
  for (const run of runs) {
    const lines = run.flatMap(({ above }) => above).filter((line) => /\d/.test(line) && !isWordedAsPrompt(line));
    for (const [form, alike] of groupBy(lines, withoutNumbers)) {
      const earlier = known.get(form) ?? [];
      if (alike.some((line, nth) => gist(line) !== gist(earlier[nth] ?? line))) forms.add(form);
      if (alike.length > earlier.length) known.set(form, alike);
    }
  }
  return forms;
}

function placeOf({ question }: Read): string {
  return withoutNumbers(toldAndAsked(question)[1]);
}

function inEach(lists: string[][]): Set<string> {
  const [first = new Set<string>(), ...rest] = lists.map((lines) => new Set(lines.map(gist)));
  return new Set([...first].filter((line) => line !== "" && rest.every((other) => other.has(line))));
}

/** The lines that stand above a question each time that it is asked, if it was asked after different answers. */
function constantAmong(seen: Sighting[]): Set<string> {
  const histories = new Set(seen.map(({ typedBefore }) => typedBefore.join("\n"))).size;
  const constant = inEach(seen.map(({ above }) => above));
  if (histories < 2 || histories * constant.size < SIGHTINGS_NEEDED) return new Set();
  // A number may be a result that the cases never vary, unless it only numbers a choice.
  return new Set([...constant].filter((line) => !/\d/.test(line.replace(/^\W?\d\W?/, "")) || isWordedAsPrompt(line)));
}

/**
 * A menu that is shown only before the first asking has too few sightings to prove itself constant. It is known by its
 * lines, which begin with the answers that are typed there, as "add - adds an item" does.
 */
function menuAmong(seen: Sighting[]): string[] {
  const visits = seen.filter(({ isFirstVisit }) => isFirstVisit);
  const constant = inEach(visits.map(({ above }) => above));
  const answers = new Set(seen.map(({ answer }) => answer.trim().toLowerCase()));
  const { above = [], typedBefore = [] } = visits[0] ?? {};
  const options = above.flatMap((line) => {
    const [, choice = "", mark = "", rest = ""] = /^\W*([\p{L}\d]+)\s*([-:.)\]=]+)\s*(\p{L}.*)/u.exec(line) ?? [];
    const showsData = typedBefore.some((typed) => typed.length > 1 && rest.includes(typed));
    return choice && constant.has(gist(line)) && !showsData ? [{ line, choice: choice.toLowerCase(), mark }] : [];
  });
  const chosen = options.filter(({ choice }) => answers.has(choice));
  if (new Set(chosen.map(({ choice }) => choice)).size < 2) return [];
  const menu = options.filter(({ mark }) => mark === chosen[0]?.mark).map(({ line }) => line);
  const heading = above[above.indexOf(menu[0] ?? "") - 1];
  return heading && isWordedAsPrompt(heading) && constant.has(gist(heading)) ? [heading, ...menu] : menu;
}

/** Whether the sentence before a question depends on the data, and does more than count the rounds. */
function tellsSomething(seen: Sighting[]): boolean {
  const told = seen.map(({ question, typedBefore }) => ({
    text: toldAndAsked(question)[0],
    round: typedBefore.length,
  }));
  const sentences = told.filter(({ text, round }) => text !== "" && round > 0);
  const rounds = [...groupBy(sentences, ({ round }) => String(round))].filter(
    ([round]) => Number(round) < ANSWERS_KEPT,
  );
  return (
    new Set(sentences.map(({ text }) => withoutNumbers(text))).size > 1 ||
    rounds.some(([, same]) => new Set(same.map(({ text }) => text)).size > 1)
  );
}
