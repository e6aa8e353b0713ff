import type { OutputRules } from "../../../model/spec.ts";
import { groupBy } from "../../../support/group-by.ts";
import { gist, visible } from "../lines.ts";
import { alignNumbers, ungrouped } from "../numbers.ts";
import { sameToken, tokensOf } from "../tokens.ts";
import { ResultLines, withoutNumbers } from "./likeness.ts";
import { type ReferenceOutput, type Sighting, sightingsIn } from "./reference-output.ts";
import { isWordedAsPrompt, stretchesOf, toldAndAsked } from "./stretches.ts";

const MAX_TOKENS_BEFORE_QUESTION = 200;

/** The stretches of one of the reference's outputs, with only the results left in them. */
export function expectedResults(output: string, reference: ReferenceOutput): string[] {
  return [...sightingsIn(output).map((read) => joined(reference.resultsAt(read))), ...stretchesOf(output).slice(-1)];
}

/**
 * The same for a student's output that has as many reads. Each line either gives the next of the expected results, or
 * is dropped as the student's own prompt, or stays as a result too many. `otherRuns` are the student's other outputs.
 */
export function printedResults(
  output: string,
  expected: string[],
  reference: ReferenceOutput,
  rules: OutputRules,
  otherRuns: string[] = [],
): string[] {
  const reads = sightingsIn(output);
  const openingLines = [...(reads[0]?.above ?? []), reads[0]?.question ?? ""];
  const [opening, openingForms] = [new Set(openingLines.map(gist)), new Set(openingLines.map(withoutNumbers))];
  let constancy: ReturnType<typeof constancyIn> | undefined;
  const isConstant = (line: string, read: Sighting): boolean => {
    constancy ??= constancyIn([...reads, ...otherRuns.map(visible).flatMap(sightingsIn)]);
    return constancy(line, read);
  };
  const counters = countersIn(reads);
  const own = new ResultLines();
  const mayBePrompt = (line: string): boolean => {
    if (reference.prompts.has(withoutNumbers(line))) return true;
    if (reference.results.hasWordingOf(line) || own.hasWordingOf(line)) return false;
    return openingForms.has(withoutNumbers(line)) || !(reference.results.resembles(line) || own.resembles(line));
  };

  const stretches = reads.map((read, at) => {
    const due = new DueResults(expected[at] ?? "", rules);
    const sorted = (line: string, isQuestion: boolean): string | undefined => {
      if (line.trim() === "") return line;
      const isMenu = at > 0 && opening.has(gist(line)) && !gist(expected[at] ?? "").includes(gist(line));
      if (!isMenu && due.take(line)) {
        own.add([line]);
        return line;
      }
      if (isMenu && !reference.results.hasWordingOf(line)) return undefined;
      // A wrong result is kept, so that the student is told what stood in the place of the right one.
      if (due.remain && /\d/.test(line) && !reference.prompts.has(withoutNumbers(line))) return line;
      if (at === 0 && (expected[0] === "" || mayBePrompt(line))) return undefined;
      // A heading such as "Round 2" came before the first read too, so it cannot depend on the data.
      const isKnown =
        isQuestion ||
        isWordedAsPrompt(line) ||
        openingForms.has(withoutNumbers(line)) ||
        counters.has(withoutNumbers(line));
      return mayBePrompt(line) && (isKnown || isConstant(line, read)) ? undefined : line;
    };
    const lines = read.above.map((line) => sorted(line, false));
    if (read.isDoubtful) lines.push(sorted(read.question, true));
    else if (due.remain) lines.push(due.takeStartOf(read.question));
    else if (at > 0) lines.push(surplusIn(read.question, reference));
    // With a result missing, lines that could have been prompts are more likely that result in the wrong words.
    const inItsPlace = read.above.find((line) => line.trim() !== "" && !opening.has(gist(line)));
    return due.remain && lines.every((line) => !line?.trim()) ? joined([inItsPlace]) : joined(lines);
  });
  return [...stretches, ...stretchesOf(output).slice(-1)];
}

/** The forms of the lines such as "Dish 1", which stand just above a question and only count how often it was asked. */
function countersIn(reads: Sighting[]): Set<string> {
  const headings = groupBy(
    reads.flatMap(({ above, question }) => (question ? above.slice(-1) : [])),
    withoutNumbers,
  );
  const counts = (lines: string[]): boolean => lines.every((line, nth) => Number(/\d+/.exec(line)?.[0]) === nth + 1);
  return new Set([...headings].filter(([, lines]) => counts(lines)).map(([form]) => form));
}

/** The expected results of one stretch that have not been seen yet. */
class DueResults {
  private readonly parts: string[];
  private next = 0;
  private readonly rules: OutputRules;
  private readonly byLines: boolean;

  constructor(expected: string, rules: OutputRules) {
    this.rules = rules;
    this.byLines = (rules.compare ?? "text") === "text";
    this.parts = this.partsOf(expected);
  }

  get remain(): boolean {
    return this.next < this.parts.length;
  }

  /** Whether the line says what comes next, which is then no longer due. */
  take(line: string): boolean {
    const { parts, next, rules } = this;
    const fits = (part: string, at: number): boolean => {
      const wanted = parts[next + at];
      if (wanted === undefined) return false;
      return this.byLines ? gist(wanted) === gist(alignNumbers(wanted, part, rules)) : sameToken(wanted, part, rules);
    };
    const given = [line, ungrouped(line)].map((text) => this.partsOf(text)).find((all) => all.every(fits)) ?? [];
    this.next += given.length;
    return given.length > 0;
  }

  /** The results that a program has printed on the same line as its question. */
  takeStartOf(question: string): string | undefined {
    const ends = [...question.matchAll(/[\p{L}\d]+(\.\d+)?|\S/gu)].map(({ 0: token, index }) => index + token.length);
    const start = ends
      .slice(0, MAX_TOKENS_BEFORE_QUESTION)
      .map((end) => question.slice(0, end))
      .findLast((text) => this.partsOf(text).length <= this.parts.length - this.next && this.take(text));
    return start ?? (toldAndAsked(question)[0] || undefined);
  }

  private partsOf(text: string): string[] {
    return this.byLines
      ? text.split("\n").filter((line) => line.trim() !== "")
      : tokensOf(text, this.rules).map((token) => token.text);
  }
}

function surplusIn(question: string, reference: ReferenceOutput): string | undefined {
  const [told] = toldAndAsked(question);
  const isOwn = reference.prompts.has(withoutNumbers(question));
  return told && !isOwn && reference.results.hasWordingOf(told) ? told : undefined;
}

/** Whether a line is printed every time that the program goes the same way from one read to the next. */
function constancyIn(sightings: Sighting[]): (line: string, read: Sighting) => boolean {
  const wayOf = ({ previousPlace, place, isFirstVisit }: Sighting): string =>
    [previousPlace, place, isFirstVisit].join("\n");
  const constant = new Map<string, Set<string>>();
  for (const read of sightings) {
    const [lines, known] = [read.above.map(withoutNumbers), constant.get(wayOf(read))];
    constant.set(wayOf(read), new Set(lines.filter((line) => known?.has(line) ?? true)));
  }
  return (line, read) => Boolean(constant.get(wayOf(read))?.has(withoutNumbers(line)));
}

/** Undefined stands for a prompt. A blank line goes with the prompts, unless it lies between two results. */
function joined(lines: (string | undefined)[]): string {
  let [text, blanks] = ["", undefined as string | undefined];
  for (const line of lines) {
    if (line?.trim()) [text, blanks] = [`${text}${blanks ?? ""}${line}\n`, ""];
    else blanks = line === undefined || blanks === undefined ? undefined : `${blanks}\n`;
  }
  return text;
}
