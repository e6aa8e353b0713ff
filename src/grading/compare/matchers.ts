import type { OutputRules } from "../../model/spec.ts";
import { typedIn, withoutTyping } from "../../model/transcript.ts";
import { withoutFreeLines, withoutReplacements } from "./free-lines.ts";
import { gist, visible, visibleLines } from "./lines.ts";
import { alignNumbers, numbersIn } from "./numbers.ts";
import { withoutClosingPause } from "./prompts/closing-pause.ts";
import { withoutNumbers } from "./prompts/likeness.ts";
import { ReferenceOutput } from "./prompts/reference-output.ts";
import { expectedResults, printedResults } from "./prompts/results.ts";
import { stretchesOf, withoutLastPrompt, withoutLikelyPrompts, withoutPrompts } from "./prompts/stretches.ts";
import { compareExactly, compareText, sameText, type TextComparison, withFormatFaults } from "./text.ts";
import { compareTokens, sameToken, tokensOf } from "./tokens.ts";

/** What the other cases show. Without it, prompts are told from results by the two texts alone. */
export interface OtherCases {
  reference(): ReferenceOutput;
  /** What the student's program printed in them. */
  printed?: string[];
}

/** Compares output, returned text or a written file as strictly as the rules say. */
export function matchText(expected: string, actual: string, rules: OutputRules, others?: OtherCases): TextComparison {
  if (expected === actual) return sameText(expected);
  const { free = [] } = rules;
  const wanted = free.length > 0 ? withoutFreeLines(expected, free) : expected;
  const known = others ?? { reference: () => new ReferenceOutput([visible(wanted)]) };
  const results = free.length > 0 ? known.reference().results : undefined;
  const printed = results ? withoutReplacements(expected, actual, free, (line) => results.hasWordingOf(line)) : actual;
  const whole = matchResults(wanted, printed, rules, known);
  if (whole.verdict !== "different") return whole;

  const [[rest, pause = ""], [otherRest, otherPause = ""]] = [
    withoutClosingPause(wanted),
    withoutClosingPause(printed),
  ];
  const beforePause = pause === otherPause ? whole : matchResults(rest, otherRest, rules, known);
  if (beforePause.verdict === "different") return otherPause && !pause ? beforePause : whole;
  if (rules.prompts === "ignore" || rules.compare === "numbers") return beforePause;
  const fault = { kind: "closingPause", expected: pause, actual: otherPause } as const;
  return withFormatFaults({ ...beforePause, expected: whole.expected }, [...beforePause.formatFaults, fault], rules);
}

function matchResults(expected: string, actual: string, rules: OutputRules, others: OtherCases): TextComparison {
  const whole = matchWhole(expected, actual, rules);
  if (whole.verdict === "same" || rules.prompts !== "ignore") return whole;
  const [wanted, printed] = [withoutLastPrompt(expected), withoutLastPrompt(actual)];
  const readings = [
    ...withPromptsIgnored(expected, actual, rules, others),
    ...(wanted === expected && printed === actual ? [] : withPromptsIgnored(wanted, printed, rules, others)),
    whole,
  ];
  const best =
    readings.find(({ verdict }) => verdict === "same") ??
    readings.find(({ verdict }) => verdict === "format") ??
    readings[0];
  return { ...(best ?? whole), expected: whole.expected };
}

/**
 * Whether all that is wrong with an output is its wording: its numbers are right or, if it has none, its words. Lines
 * that only repeat what was typed count as wording.
 */
export function differsInWording(expected: string, actual: string, rules: OutputRules): boolean {
  const { tolerance, spacing, letterCase, free } = rules;
  // Where the spec says that the layout is the task, it is no accident to lose points for it.
  if ([spacing, letterCase].includes("exact") && matchText(expected, actual, rules).verdict === "format") return false;
  const hasNumbers = numbersIn(withoutPrompts(stretchesOf(expected)).join("\n")).length > 0;
  const lenient = { compare: hasNumbers ? "numbers" : "words", prompts: "ignore", tolerance, free } as const;
  const isRight = (text: string): boolean => matchText(expected, text, lenient).verdict !== "different";
  return isRight(actual) || isRight(withoutEchoes(actual, expected));
}

/** An echo holds an answer, and no other number than a count of answers. It is not worded as a result is. */
function withoutEchoes(actual: string, expected: string): string {
  const { results } = new ReferenceOutput([expected]);
  const typed = typedIn(actual).flatMap((answer) => answer.split(/[\s,]+/).filter(Boolean));
  const [typedNumbers, words] = [new Set(typed.flatMap(numbersIn).map(Number)), new Set(typed)];
  const isEcho = (line: string): boolean => {
    const numbers = numbersIn(line).map(Number);
    const holdsAnswer =
      numbers.some((one) => typedNumbers.has(one)) || line.split(/[\s,.:!]+/).some((word) => words.has(word));
    const isCount = (one: number): boolean => Number.isInteger(one) && one >= 0 && one <= typed.length;
    return holdsAnswer && numbers.every((one) => typedNumbers.has(one) || isCount(one)) && !results.hasWordingOf(line);
  };
  return actual
    .split("\n")
    .filter((line) => typedIn(line).length > 0 || !isEcho(line))
    .join("\n");
}

/**
 * The share of the expected lines, or numbers, that the output has in their order. Each one too many counts against
 * it. Prompts earn nothing, since a program that only asks has worked nothing out.
 */
export function shareRight(expected: string, actual: string, unit: "lines" | "values", rules: OutputRules): number {
  const [wanted = "", printed = ""] = [expected, actual].map((text) => withoutPrompts(stretchesOf(text)).join("\n"));
  const byNumbers = { ...rules, compare: "numbers" } as const;
  if (unit === "values" && numbersIn(wanted).length > 0)
    return shareInOrder(numbersIn(wanted), numbersIn(printed), (a, b) => sameToken(a, b, byNumbers));
  const linesIn = (text: string): string[] => visibleLines(text).filter((line) => tokensOf(line, rules).length > 0);
  return shareInOrder(linesIn(wanted), linesIn(printed), (a, b) =>
    rules.compare === "numbers"
      ? compareTokens(a, b, rules).verdict === "same"
      : gist(a) === gist(alignNumbers(a, b, rules)),
  );
}

/** By the longest common subsequence, so that one missing line does not cost all those after it. */
function shareInOrder(wanted: string[], printed: string[], same: (a: string, b: string) => boolean): number {
  const candidates = printed.slice(0, 2 * wanted.length);
  let row = candidates.map(() => 0);
  for (const one of wanted) {
    const above = row;
    row = [];
    for (const [at, other] of candidates.entries())
      row.push(same(one, other) ? (above[at - 1] ?? 0) + 1 : Math.max(above[at] ?? 0, row[at - 1] ?? 0));
  }
  return (row.at(-1) ?? 0) / Math.max(1, wanted.length, printed.length);
}

function matchWhole(expected: string, actual: string, rules: OutputRules): TextComparison {
  if (expected === actual) return sameText(expected);
  if ((rules.compare ?? "text") === "text") return compareText(expected, actual, rules);
  if (rules.compare === "exact") return compareExactly(expected, actual, rules);
  const apart = compareTokens(stretchesOf(expected).join("\n"), stretchesOf(actual).join("\n"), rules);
  // Recorded output runs a prompt into whatever follows the answer.
  const joined =
    apart.verdict === "different" ? compareTokens(withoutTyping(expected), withoutTyping(actual), rules) : apart;
  return { ...(joined.verdict === "different" ? apart : joined), expected };
}

/** The fair ways of reading two outputs without their prompts. The first is the one that a student is shown. */
function withPromptsIgnored(
  expected: string,
  actual: string,
  rules: OutputRules,
  others: OtherCases,
): TextComparison[] {
  const reference = others.reference();
  const [wanted, printed] = [expectedResults(visible(expected), reference), stretchesOf(visible(actual))];
  // The line break that follows an answer is the end of the prompt in some programs.
  // Where spacing is the task, a first line keeps its indent, unless a recorded prompt has run into it.
  const lead = rules.spacing === "exact" && wanted.length > 1 ? /^\s*\n/ : /^\s+/;
  const joined = (texts: string[]): string => texts.map((text) => text.replace(lead, "")).join("");
  const match = (a: string[], b: string[]): TextComparison => matchWhole(joined(a), joined(b), rules);
  const stripped = withoutPrompts(printed, (line) => reference.results.hasWordingOf(line));
  if (wanted.length === 1) {
    const plain = withoutPrompts(printed);
    return [match(wanted.map(withoutLikelyPrompts), plain), match(wanted, plain)];
  }

  // A program may print all of its results after its last read, or read at other moments.
  const withoutKnown = (stretch: string): string =>
    stretch.replace(/^.*\S.*\n/gm, (line) => (reference.prompts.has(withoutNumbers(line)) ? "" : line));
  const atAnyTime = match(wanted.map(withoutKnown), stripped.map(withoutKnown));
  if (wanted.length !== printed.length) return [atAnyTime];
  return [match(wanted, printedResults(visible(actual), wanted, reference, rules, others.printed)), atAnyTime];
}
