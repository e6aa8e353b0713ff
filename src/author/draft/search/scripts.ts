import { setupOf } from "../../../grading/cases/setup.ts";
import { stretchesOf } from "../../../grading/compare/prompts/stretches.ts";
import { range } from "../../../model/domains.ts";
import type { CaseSet } from "../../../model/spec.ts";
import type { Value } from "../../../model/values.ts";
import type { Clues } from "../clues.ts";
import type { Tried, Tryout } from "../tryout.ts";
import type { Chance } from "./chance.ts";
import { isNumber, Shapes, tokensOf } from "./shapes.ts";
import type { Inputs, Run } from "./steer.ts";

/** All that one run of a program is given. */
export interface Script {
  args: string[];
  input: string[];
  endOfInput?: true;
  /** The data files that it has in place of the usual ones. */
  files?: Record<string, string>;
}

const MAX_ADDED_LINES = 12;
const MAX_PROBED_LINES = 12;
const MAX_VARIED_FILE_CHARS = 1500;

/** Makes runs of a program that are like its sample runs. Each typed line is varied by the question that it answers. */
export class Scripts implements Inputs<Script> {
  /** The data files that every run has. */
  readonly files: Record<string, string>;
  private readonly shapes: Shapes;
  private readonly seeds: Run<Script>[] = [];
  /** For each script that has been run, the question that each of its lines answers. */
  private readonly questions = new WeakMap<Script, string[]>();
  private readonly bolder = new WeakSet<Script>();
  /** The program reads as many lines whatever they are, so a line's number says what it answers. */
  private readsFixedLines = true;
  private readonly tryout: Tryout;
  private readonly set: CaseSet;
  private readonly clues: Clues;
  private readonly chance: Chance;

  constructor(tryout: Tryout, set: CaseSet, clues: Clues) {
    this.tryout = tryout;
    this.set = set;
    this.files = setupOf(set, 0, []).files ?? {};
    this.clues = clues;
    this.chance = tryout.chance;
    this.shapes = new Shapes(clues, this.chance);
  }

  /** Runs a script as it is. The command line goes to `main`, where that is what the case calls. */
  play({ args, input, endOfInput, files }: Script, writes?: string[]): Promise<Tried> {
    const steps = this.set.steps.map(({ expression, save }) =>
      args.length > 0 && "call" in expression
        ? { expression: { ...expression, args: [{ value: args }] } }
        : { save, expression },
    );
    const setup = {
      ...setupOf(this.set, 0, []),
      input,
      thenEnd: endOfInput,
      files: { ...this.files, ...files },
      writes,
    };
    return this.tryout.follow({ ...this.set, steps }, setup);
  }

  async learn(seeds: Run<Script>[]): Promise<void> {
    this.seeds.push(...seeds);
    const { input: first, tried } = seeds.at(-1) as Run<Script>;
    this.readsFixedLines = !first.endOfInput && seeds.every(({ input }) => input.input.length === first.input.length);
    for (const [at, line] of this.readsFixedLines ? first.input.slice(0, MAX_PROBED_LINES).entries() : []) {
      const { seen, ending } = await this.play({ ...first, input: first.input.toSpliced(at, 0, line) });
      if (ending === "fine" && seen.read !== tried.seen.read) this.readsFixedLines = false;
    }
    for (const { input: script, tried: own } of seeds) {
      const questions = this.questionsIn(script, own);
      for (const [at, line] of script.input.entries()) this.shapes.learn(questions[at] ?? "", line);
      for (const [at, word] of script.args.entries()) this.shapes.learn(`argument ${at}`, word);
      for (const [name, text] of Object.entries({ ...this.files, ...script.files }))
        for (const line of text.length <= MAX_VARIED_FILE_CHARS ? text.split("\n") : []) this.shapes.learn(name, line);
    }
  }

  near(script: Script): Script {
    const { chance, shapes } = this;
    const questions = this.questions.get(script) ?? [];
    const at = chance.between(0, script.args.length + script.input.length - 1) - script.args.length;
    const changed = (place: string, text = "", isRow = false): string =>
      this.namesFile(text) ? chance.pick([text, ...shapes.seenAt(place)]) : shapes.near(place, text, isRow);
    const files = Object.entries({ ...this.files, ...script.files }).filter(([name]) => shapes.seenAt(name).length);
    let next = { ...script };
    if (files.length > 0 && chance.fraction() < 0.4) {
      const [name, text] = chance.pick(files);
      next.files = { ...script.files, [name]: this.withNumberChanged(name, text) };
    } else if (at < 0) {
      next.args = script.args.with(at, changed(`argument ${script.args.length + at}`, script.args.at(at)));
    } else if (!this.readsFixedLines && chance.fraction() < 0.35) {
      // From here it goes on as a sample does after the same question, which may repeat or skip some of it.
      const { input: other } = chance.pick(this.seeds);
      const theirs = this.questions.get(other) ?? [];
      const from = chance.pick(range(other.input.length).filter((n) => theirs[n] === questions[at])) as
        | number
        | undefined;
      if (from === undefined) return script;
      next = { ...script, input: [...script.input.slice(0, at), ...other.input.slice(from)] };
      this.questions.set(next, [...questions.slice(0, at), ...theirs.slice(from)]);
      return next;
    } else if (at < script.input.length && !this.countsNextLine(questions[at])) {
      const isCounted = this.countsNextLine(questions[at - 1]);
      const line = changed(questions[at] ?? "", script.input[at], isCounted);
      next.input = script.input.with(at, line);
      if (isCounted) next.input[at - 1] = String(line.split(" ").length);
    }
    this.questions.set(next, questions);
    return next;
  }

  bold(script: Script, daring: number): Script {
    const { chance, shapes } = this;
    const words = [...script.args, ...script.input];
    const at = chance.between(0, words.length - 1);
    if (words.length === 0) return script;
    const changed = words.with(at, shapes.bold(words[at] ?? "", daring));
    // Another choice from a menu may lead to other questions, which the later lines would not fit.
    const kept = !this.readsFixedLines && chance.fraction() < 0.5 ? changed.slice(0, at + 1) : changed;
    const next = { ...script, args: changed.slice(0, script.args.length), input: kept.slice(script.args.length) };
    this.bolder.add(next);
    return next;
  }

  /** Answers any further questions, and drops the lines that were not read. */
  async run(wanted: Script): Promise<Run<Script> | undefined> {
    const { chance, shapes } = this;
    let script = wanted;
    let tried = await this.play(script);
    for (let added = 0; tried.ending === "asks" && added < MAX_ADDED_LINES; added++) {
      const question = this.questionsIn(script, tried).at(-1) ?? "";
      const known = shapes.seenAt(question);
      const answers = known.length > 0 ? known : this.seeds.flatMap(({ input }) => input.input);
      if (answers.length === 0) return undefined;
      script = { ...script, input: [...script.input, shapes.near(question, chance.pick(answers))] };
      tried = await this.play(script);
    }
    if (tried.ending !== "fine") return undefined;
    script = { ...script, input: script.input.slice(0, tried.seen.read ?? 0) };
    const questions = this.questionsIn(script, tried);
    const fewestLines = Math.min(3, ...this.seeds.map(({ input }) => input.input.length));
    const fits = (line: string, at: number): boolean =>
      shapes.fits(questions[at] ?? "", line) || (line !== "" && this.bolder.has(wanted));
    const isLong = script.input.length > 2 * Math.max(20, ...this.seeds.map(({ input }) => input.input.length));
    const isShort = script.input.length < fewestLines && !this.bolder.has(wanted);
    return script.input.every(fits) && !isLong && !isShort && !hasTie(script.input)
      ? { input: script, tried }
      : undefined;
  }

  /** Whether a script that comes from elsewhere stays within what the samples show. */
  async admits(wanted: Script): Promise<boolean> {
    const { input: script } = (await this.run(wanted)) ?? {};
    const questions = (script && this.questions.get(script)) ?? [];
    return (
      script?.input.length === wanted.input.length &&
      script.input.every((line, at) => this.shapes.admits(questions[at] ?? "", line)) &&
      script.args.every((word, at) => this.shapes.admits(`argument ${at}`, word))
    );
  }

  valuesIn({ args, input }: Script): Value[] {
    return [...args, ...input];
  }

  /** One for each line, and one for the line that would come next. */
  private questionsIn(script: Script, { seen }: Tried): string[] {
    const stretches = stretchesOf(seen.out ?? "");
    const questions = range(script.input.length + 1).map((at) => {
      const prompt = stretches[at]?.trim().split("\n").at(-1) ?? "";
      const words = tokensOf(prompt.toLowerCase()).filter((word) => this.clues.ownWords.has(word));
      if (this.readsFixedLines || (at === 0 && words.length === 0)) return `line ${at}`;
      return words.length > 0 ? words.join(" ") : `after ${this.shapes.shapeOf(script.input[at - 1] ?? "")}`;
    });
    this.questions.set(script, questions);
    return questions;
  }

  /** Whether, in every sample, the answer to this question is the number of values on the next line. */
  private countsNextLine(question: string | undefined): boolean {
    const pairs = this.seeds.flatMap(({ input: script }) =>
      script.input.flatMap((line, at) =>
        this.questions.get(script)?.[at] === question ? [[Number(line), script.input[at + 1]?.split(" ").length]] : [],
      ),
    );
    return pairs.every(([count, found]) => count === found) && pairs.some(([count = 0]) => count > 1);
  }

  private namesFile(text: string): boolean {
    return /\w\.[a-z]{2,4}\b/.test(text) || Object.keys(this.files).some((name) => text.includes(name));
  }

  /** Only short numbers change in a data file. Its words and long numbers may be keys that other data refers to. */
  private withNumberChanged(name: string, text: string): string {
    const lines = text.split("\n");
    const at = this.chance.between(0, lines.length - 1);
    const [before, line] = [tokensOf(lines[at] ?? ""), this.shapes.near(name, lines[at] ?? "")];
    const after = tokensOf(line);
    const changes = before.filter((token, n) => token !== after[n]);
    const isSafe = before.length === after.length && changes.length === 1 && isNumber(changes[0]);
    return isSafe && !/^\d{4,}$/.test(changes[0] ?? "") ? lines.with(at, line).join("\n") : text;
  }
}

/** Whether two different records, such as a name with an age, share the least or the greatest number. Handouts seldom say which wins. */
function hasTie(lines: string[]): boolean {
  const records = [...new Set(lines)].filter((line) => /^\p{L}[\p{L} ]*[,;:] ?\d+$/u.test(line));
  const numbers = records.map((line) => Number(/\d+$/.exec(line)));
  return [Math.min(...numbers), Math.max(...numbers)].some((end) => numbers.indexOf(end) !== numbers.lastIndexOf(end));
}
