import type { OutputRules } from "../../model/spec.ts";
import { withoutTyping } from "../../model/transcript.ts";
import { gist, visibleLines } from "./lines.ts";
import { alignNumbers, numbersIn } from "./numbers.ts";
import { stretchesOf, withoutLastPrompt, withoutLikelyPrompts, withoutPrompts } from "./prompts.ts";
import { compareText, sameText, type TextComparison } from "./text.ts";
import { compareTokens, sameToken, tokensOf } from "./tokens.ts";

/** Compares output, returned text or a written file as strictly as the rules say. */
export function matchText(expected: string, actual: string, rules: OutputRules): TextComparison {
  const whole = matchWhole(expected, actual, rules);
  if (whole.verdict === "same" || rules.prompts !== "ignore") return whole;
  const [wanted, printed] = [withoutLastPrompt(expected), withoutLastPrompt(actual)];
  const readings = [
    ...withPromptsIgnored(expected, actual, rules),
    ...(wanted === expected && printed === actual ? [] : withPromptsIgnored(wanted, printed, rules)),
    whole,
  ];
  const best =
    readings.find(({ verdict }) => verdict === "same") ??
    readings.find(({ verdict }) => verdict === "format") ??
    readings[0];
  return { ...(best ?? whole), expected: whole.expected };
}

/** Whether all that is wrong with an output is its wording: its numbers are right or, if it has none, its words. */
export function differsInWording(expected: string, actual: string, rules: OutputRules): boolean {
  const { tolerance, spacing, letterCase } = rules;
  // Where the spec says that the layout is the task, it is no accident to lose points for it.
  if ([spacing, letterCase].includes("exact") && matchText(expected, actual, rules).verdict === "format") return false;
  const hasNumbers = numbersIn(withoutPrompts(stretchesOf(expected)).join("\n")).length > 0;
  return (
    matchText(expected, actual, { compare: hasNumbers ? "numbers" : "words", prompts: "ignore", tolerance }).verdict !==
    "different"
  );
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
  const apart = compareTokens(stretchesOf(expected).join("\n"), stretchesOf(actual).join("\n"), rules);
  // Recorded output runs a prompt into whatever follows the answer.
  const joined =
    apart.verdict === "different" ? compareTokens(withoutTyping(expected), withoutTyping(actual), rules) : apart;
  return { ...(joined.verdict === "different" ? apart : joined), expected };
}

/** The fair ways of reading two outputs without their prompts. The first is the one that a student is shown. */
function withPromptsIgnored(expected: string, actual: string, rules: OutputRules): TextComparison[] {
  const [wanted, printed] = [withoutPrompts(stretchesOf(expected)), stretchesOf(actual)];
  // The line break that follows an answer is the end of the prompt in some programs.
  // Where spacing is the task, a first line keeps its indent, unless a recorded prompt has run into it.
  const lead = rules.spacing === "exact" && wanted.length > 1 ? /^\s*\n/ : /^\s+/;
  const joined = (texts: string[]): string => texts.map((text) => text.replace(lead, "")).join("");
  const match = (a: string[], b: string[]): TextComparison => matchWhole(joined(a), joined(b), rules);
  const stripped = withoutPrompts(printed);
  if (wanted.length === 1) return [match(wanted.map(withoutLikelyPrompts), stripped), match(wanted, stripped)];
  if (wanted.length !== printed.length) return [match(wanted, stripped)];
  return [
    match(
      wanted,
      printed.map((stretch, at) =>
        at < printed.length - 1 ? asMuchAs(wanted[at] ?? "", stretch, printed[0] ?? "", rules) : stretch,
      ),
    ),
    match(wanted, stripped),
  ];
}

/** The first lines of a stretch, as many as it takes to say as much as the model. The rest is its prompt. */
function asMuchAs(model: string, stretch: string, opening: string, rules: OutputRules): string {
  const sizeOf = (text: string): number =>
    ((rules.compare ?? "text") === "text" ? visibleLines(text).filter(Boolean) : tokensOf(text, rules)).length;
  let [taken, left] = ["", sizeOf(model)];
  const isMenu = (line: string): boolean =>
    line !== "" && opening.split("\n").includes(line) && !gist(model).includes(gist(line));
  for (const line of stretch.split("\n")) {
    if (left <= 0 || isMenu(line)) break;
    taken += `${line}\n`;
    left -= sizeOf(line);
  }
  return taken;
}
