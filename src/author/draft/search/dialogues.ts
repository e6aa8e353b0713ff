import { setupOf } from "../../../grading/cases/setup.ts";
import { stretchesOf } from "../../../grading/compare/prompts/stretches.ts";
import { range, spread } from "../../../model/domains.ts";
import type { CaseSet } from "../../../model/spec.ts";
import { withoutTyping } from "../../../model/transcript.ts";
import type { Clues } from "../clues.ts";
import type { Tried, Tryout } from "../tryout.ts";

/** One exchange that the reference saw through to its end. */
export interface Dialogue extends Tried {
  input: string[];
  seed: number;
  endOfInput?: true;
}

const WALKS = 80;
const MAX_LINES = 16;
const MAX_CHOSEN = 12;
const TEXTS = ["apple", "Level", "banana", "noon", "x", "Mississippi"];
const SENTENCES = ["two words", "The cat and the hat"];
const REALS = ["0.5", "2.25", "7.5", "12.8", "36.6"];
const OPPOSITES: Record<string, string> = { y: "n", n: "y", yes: "no", no: "yes", Y: "N", N: "Y" };

/** Finds out what can be typed to a program, by answering its questions in many ways and keeping what ends well. */
export class Dialogues {
  private readonly tryout: Tryout;
  private readonly set: CaseSet;
  private readonly clues: Clues;
  /** By the question. Each inner list is one kind of answer, and the kinds come equally often. */
  private readonly answers = new Map<string, string[][]>();

  constructor(tryout: Tryout, set: CaseSet, clues: Clues) {
    this.tryout = tryout;
    this.set = set;
    this.clues = clues;
  }

  /** A few short ones that between them print every kind of line that any did. */
  async find(): Promise<Dialogue[]> {
    const { ended, endless } = await this.walk();
    const all =
      ended.some(({ ending }) => ending === "fine") && ended.length * 8 > endless.length
        ? ended
        : await this.cutOff(endless);
    // Past the first input that overflows, a result may look small and still be wrong.
    const sizeOf = ({ input }: Dialogue): number =>
      Math.max(0, ...input.flatMap((line) => line.split(" ").map((word) => Number(word) || 0)));
    const tooLarge = Math.min(...all.filter((one) => one.ending === "huge" && sizeOf(one) > 5).map(sizeOf));
    const fair = all.filter((one) => one.ending === "fine" && sizeOf(one) < tooLarge);
    const distinct = [...new Map(fair.map((one) => [JSON.stringify([one.input, one.seen.out]), one])).values()];
    return chosenFrom(distinct.sort((a, b) => a.input.length - b.input.length || sizeOf(a) - sizeOf(b)));
  }

  private async walk(): Promise<{ ended: Dialogue[]; endless: Dialogue[] }> {
    const ended: Dialogue[] = [];
    let open = await this.play(range(WALKS).map((at) => ({ input: [], seed: at + 1 })));
    for (let lines = 0; ; lines++) {
      ended.push(...open.filter(({ ending }) => ending !== "asks"));
      open = open.filter(({ ending }) => ending === "asks");
      if (lines === MAX_LINES || open.length === 0) return { ended, endless: open };
      const longer = [];
      for (const one of open) {
        const kinds = await this.answersTo(one);
        if (kinds.length > 0) longer.push({ ...one, input: [...one.input, this.pick(this.pick(kinds))] });
      }
      open = await this.play(longer);
    }
  }

  /** A program that never stops asking may be one that reads to the end of its input. */
  private cutOff(endless: Dialogue[]): Promise<Dialogue[]> {
    return this.play(
      endless.map(({ input, seed }, at) => ({ input: input.slice(0, 1 + (at % 6)), seed, endOfInput: true })),
    );
  }

  private async answersTo(asked: Dialogue): Promise<string[][]> {
    const prompt = shapeOf(
      stretchesOf(asked.seen.out ?? "")
        .at(-1)
        ?.trim()
        .split("\n")
        .at(-1) ?? "",
    );
    const question = prompt || String(Math.min(asked.input.length, 4));
    const kinds = this.answers.get(question) ?? (await this.probe(asked));
    this.answers.set(question, kinds);
    return kinds;
  }

  /** Tries one answer of each kind. More lines follow it, since a program may read them all before it looks at one. */
  private async probe({ input, seed }: Dialogue): Promise<string[][]> {
    const { scans } = this.clues;
    if (scans && !scans.withText) return this.numbers(scans.numbers === "real");
    const words = [
      ...new Set(this.clues.words.flatMap((word) => [word, ...(OPPOSITES[word] ? [OPPOSITES[word]] : [])])),
    ];
    const offers = [
      "3",
      scans?.numbers === "whole" ? "4" : "2.5",
      "apple",
      "two words",
      "3 4",
      "3 4 5",
      "3 4 5 6",
      ...words,
    ];
    const after = async (filler: string): Promise<Dialogue[]> =>
      this.play(offers.map((offer) => ({ input: [...input, offer, ...Array(MAX_LINES).fill(filler)], seed })));
    const isTaken = ({ ending }: Dialogue): boolean => ending !== "crashed" && ending !== "refused";
    let tried = await after("3");
    for (const filler of ["3 4", "3 4 5"]) if (!tried.some(isTaken)) tried = await after(filler);
    // Where something later crashes whatever is typed here, only the next step can tell.
    if (!tried.some(isTaken)) tried = await this.play(offers.map((offer) => ({ input: [...input, offer], seed })));
    const outcomes = new Map(tried.filter(isTaken).map((one) => [one.input[input.length] ?? "", one]));
    const effectOf = (offer: string): string | undefined => {
      const one = outcomes.get(offer);
      return (
        one &&
        `${one.seen.read} ${one.ending} ${shapeOf(stretchesOf(one.seen.out ?? "")[input.length + 1] ?? "", offer)}`
      );
    };
    const known = words.filter((word) => outcomes.has(word));
    const effects = new Set(known.map(effectOf));
    // What a menu does with any other word is the reference's own choice.
    if (effects.size > 1 && (effectOf("3") === undefined || effectOf("3") === effectOf("apple") || known.includes("3")))
      return [known];
    const special = known.filter((word) => effectOf(word) !== effectOf("apple"));
    const takesText = outcomes.has("apple") && (effectOf("apple") === effectOf("3") || !outcomes.has("3"));
    if (takesText) {
      const takesLines = outcomes.get("two words")?.seen.read === outcomes.get("apple")?.seen.read;
      return [TEXTS, TEXTS, ...(takesLines ? [SENTENCES] : []), ...(special.length > 0 ? [special] : [])];
    }
    const numbers = this.numbers(effectOf("2.5") !== undefined && effectOf("2.5") !== effectOf("apple"));
    const width = [1, 2, 3, 4].find((count) => outcomes.has(offers[count === 1 ? 0 : count + 2] ?? ""));
    const lineOf = (): string =>
      range(width ?? 0)
        .map(() => this.pick(this.pick(numbers)))
        .join(" ");
    if (width !== 1) return width ? [range(WALKS).map(lineOf)] : known.length > 0 ? [known] : [];
    return [...numbers, ...(special.length > 0 ? [special] : [])];
  }

  private numbers(takesReals: boolean): string[][] {
    const { numbers, mindsNegatives, takesRemainders } = this.clues;
    const whole = numbers.filter(Number.isInteger);
    const near = whole.filter((number) => number > 2).flatMap((number) => [number - 1, number, number + 1]);
    const kinds = [
      [1, 2, 3, 4, 5],
      range(10),
      [12, 17, 25, 40, 64, 85, ...(takesRemainders ? [121, 507, 2024] : [])],
      [...whole, ...near],
      mindsNegatives ? [-1, -1, -5, 0] : [],
      takesReals ? REALS : [],
    ];
    return kinds.filter(({ length }) => length > 0).map((kind) => kind.map(String));
  }

  private async play(scripts: Pick<Dialogue, "input" | "seed" | "endOfInput">[]): Promise<Dialogue[]> {
    const tried: Tried[] = [];
    // A script that reaches a limit ends its batch.
    while (tried.length < scripts.length) {
      const setups = scripts
        .slice(tried.length)
        .map(({ input, seed, endOfInput }) => ({ ...setupOf(this.set, 0, []), input, seed, thenEnd: endOfInput }));
      tried.push(...(await this.tryout.runWith(this.set, setups)));
    }
    return scripts.map((script, at) => ({ ...script, ...(tried[at] as Tried) }));
  }

  private pick<T>(choices: T[]): T {
    return this.tryout.chance.pick(choices);
  }
}

function chosenFrom(all: Dialogue[]): Dialogue[] {
  const covered = new Set<string>();
  const novel = all.filter(({ seen, input }) => {
    const lines = withoutTyping(seen.out ?? "").split("\n");
    const before = covered.size;
    for (const line of lines)
      covered.add(
        shapeOf(
          line,
          input.find((typed) => line.includes(typed) && [...TEXTS, ...SENTENCES].includes(typed)),
        ),
      );
    return covered.size > before;
  });
  const kept = spread(novel, 2 * MAX_CHOSEN);
  const chosen = new Set([...kept, ...spread(all, Math.max(MAX_CHOSEN / 2, MAX_CHOSEN - kept.length))]);
  return all.filter((one) => chosen.has(one));
}

/** A text without its figures, and without an answer that it repeats. */
function shapeOf(text: string, answer?: string): string {
  const echo = answer && new RegExp(`(?<!\\w)${answer.replace(/\W/g, "\\$&")}(?!\\w)`, "gi");
  return (echo ? text.replace(echo, "0") : text).replace(/-?\d[\d.]*/g, "0").replace(/(.)\1+/g, "$1");
}
