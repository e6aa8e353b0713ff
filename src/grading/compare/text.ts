import type { OutputRules } from "../../model/spec.ts";
import { onScreen, typedIn } from "../../model/transcript.ts";
import { type FormatFault, formatFaultsIn } from "./format-faults.ts";
import { withSameBreaks } from "./line-breaks.ts";
import { gist, isAnswered, type Line, linesOf, printedOn, visibleLines } from "./lines.ts";
import { alignNumbers } from "./numbers.ts";

export interface TextComparison {
  /** `format` differs only by its `formatFaults`. */
  verdict: "same" | "format" | "different";
  /** The expected text, with lines that may come in either order put in the order that the program uses. */
  expected: string;
  /** The first lines that differ. Absent past the end of a text. */
  expectedLine?: string;
  actualLine?: string;
  /** What those two lines show, where it is more than that they differ. */
  shape?: "order" | "missingLine" | "extraLine" | "missingPrompt" | "latePrompt";
  formatFaults: FormatFault[];
  /** How many answers the program had read before that line. */
  answersBefore: number;
  /** No more was printed after that line. */
  atEnd: boolean;
}

type FirstDifference = Pick<TextComparison, "expectedLine" | "actualLine" | "shape">;

export function sameText(expected: string): TextComparison {
  return { verdict: "same", expected, formatFaults: [], answersBefore: 0, atEnd: true };
}

/** Compares two texts line by line. */
export function compareText(expectedText: string, actualText: string, rules: OutputRules = {}): TextComparison {
  if (expectedText === actualText) return sameText(expectedText);
  const actual = visibleLines(alignNumbers(expectedText, actualText, rules));
  const expected = (rules.eitherOrder ?? []).reduce(
    (lines, pair) => inOrderOf(actual, pair, lines),
    visibleLines(expectedText),
  );
  const [wanted, printed] = [linesOf(expected), linesOf(actual)];
  const same = sameText(expected.join("\n"));
  const at = firstDifferingLine(wanted, printed);
  if (at >= 0) {
    const joined = withSameBreaks(wanted, printed);
    if (joined)
      return withFormatFaults(same, [...joined.formatFaults, ...formatFaultsIn(joined.wanted, joined.printed)], rules);
    const answersBefore = printed.slice(0, at).filter(isAnswered).length;
    return {
      ...same,
      verdict: "different",
      ...differenceAt(wanted.slice(at), printed.slice(at)),
      answersBefore,
      atEnd: at >= printed.length - 1,
    };
  }
  return withFormatFaults(same, formatFaultsIn(wanted, printed), rules);
}

/** Compares every character, as `diff` does: also space at the end of a line, and the last line's break. */
export function compareExactly(expected: string, actual: string, rules: OutputRules): TextComparison {
  const seen = compareText(expected, actual, rules);
  const [wanted = [], printed = []] = [expected, actual].map((text) => text.replaceAll("\r\n", "\n").split(/(?<=\n)/));
  const at = (wanted.length > printed.length ? wanted : printed).findIndex((_, n) => wanted[n] !== printed[n]);
  if (seen.verdict !== "same" || at < 0) return seen;
  const [expectedLine, actualLine] = [wanted[at], printed[at]].map((line) => line && onScreen(line));
  return { ...seen, verdict: "different", expectedLine, actualLine, answersBefore: typedIn(actual).length };
}

/** A text that is right but for these format faults, of which the rules may free some. */
export function withFormatFaults(same: TextComparison, all: FormatFault[], rules: OutputRules): TextComparison {
  const formatFaults = all.filter((fault) => ruleFor(fault, rules) !== "ignore");
  const [first] = formatFaults;
  return first
    ? { ...same, verdict: "format", formatFaults, expectedLine: first.expected, actualLine: first.actual }
    : same;
}

export function ruleFor({ kind }: FormatFault, { letterCase, spacing }: OutputRules): "ignore" | "exact" | undefined {
  if (kind === "closingPause") return undefined;
  // Ignoring spacing does not set line breaks free. That takes `compare: words`.
  if (kind === "breakMissing" || kind === "breakExtra") return spacing === "exact" ? spacing : undefined;
  return kind === "letterCase" ? letterCase : spacing;
}

function firstDifferingLine(wanted: Line[], printed: Line[]): number {
  const at = wanted.findIndex((line, index) => !saysTheSame(line.text, printed[index]?.text));
  return at >= 0 || wanted.length === printed.length ? at : wanted.length;
}

function saysTheSame(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && (a === b || gist(a) === gist(b));
}

/** Both lists begin at the first line that differs. */
function differenceAt(wanted: Line[], printed: Line[]): FirstDifference {
  const prompt = lackingPrompt(wanted, printed);
  if (prompt) {
    const asks = (line: Line | undefined): boolean => gist(line?.text ?? "").startsWith(gist(prompt));
    // Where the same question is rightly asked again, the next line's prompt is its own.
    const isLate = asks(printed[1]) && !(isAnswered(printed[1]) && asks(wanted[1]));
    return { expectedLine: prompt, actualLine: "", shape: isLate ? "latePrompt" : "missingPrompt" };
  }
  const [expectedLine, actualLine] = [printedOn(wanted[0]), printedOn(printed[0])];
  // What was typed is not the program's to print, so it is shown only where nothing else differs.
  if (saysTheSame(expectedLine, actualLine))
    return { expectedLine: onScreen(wanted[0]?.text ?? ""), actualLine: onScreen(printed[0]?.text ?? "") };
  const [isLate, isEarly] = [comesLater(wanted[0], printed), comesLater(printed[0], wanted)];
  return {
    expectedLine,
    actualLine,
    shape: isLate && isEarly ? swapShape(wanted, printed) : isLate ? "extraLine" : isEarly ? "missingLine" : undefined,
  };
}

/** Two lines are in the wrong order only if they have changed places and all between them is right. */
function swapShape(wanted: Line[], printed: Line[]): "order" | undefined {
  const other = wanted.findIndex((line, at) => at > 0 && !saysTheSame(line.text, printed[at]?.text));
  const isSwap =
    saysTheSame(wanted[0]?.text, printed[other]?.text) && saysTheSame(wanted[other]?.text, printed[0]?.text);
  return isSwap ? "order" : undefined;
}

/** The question that should have stood before an answer which the program read without asking. */
function lackingPrompt([first, second]: Line[], [line]: Line[]): string | undefined {
  if (!isAnswered(line)) return undefined;
  if (printedOn(line) === "") return isAnswered(first) ? printedOn(first) : undefined;
  return line?.isBroken && isAnswered(second) && saysTheSame(first?.text, printedOn(line))
    ? printedOn(second)
    : undefined;
}

/** Whether the line is among those that follow the first, up to the next answer. */
function comesLater(line: Line | undefined, lines: Line[]): boolean {
  const end = lines.findIndex(isAnswered);
  return lines.slice(1, end < 0 ? undefined : end + 1).some((other) => saysTheSame(line?.text, other.text));
}

function inOrderOf(actual: string[], pair: [string, string], expected: string[]): string[] {
  const swapped = [...expected];
  const [wanted = [], printed = []] = [expected, actual.filter(Boolean)].map((lines) => lines.map(gist));
  for (const [first = "", second = ""] of [pair.map(gist), pair.map(gist).reverse()]) {
    const follows = (lines: string[], at: number, one: string, other: string): boolean =>
      Boolean(lines[at]?.startsWith(one) && lines[at + 1]?.startsWith(other));
    if (!printed.some((_, at) => follows(printed, at, second, first))) continue;
    wanted.forEach((_, at) => {
      if (follows(wanted, at, first, second)) swapped.splice(at, 2, expected[at + 1] ?? "", expected[at] ?? "");
    });
  }
  return swapped;
}
