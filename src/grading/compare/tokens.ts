import type { OutputRules } from "../../model/spec.ts";
import { visibleLines } from "./lines.ts";
import { alignNumbers, numbersIn, sameNumber, ungrouped } from "./numbers.ts";
import { sameText, type TextComparison, withFormatFaults } from "./text.ts";

/** A word, a number or a mark of punctuation, with the line that it stands on. */
interface Token {
  text: string;
  line: string;
  row: number;
}

const WORD = /\p{L}+|\d+(?:\.\d+)?|\S/gu;

/** Compares two texts by their words, or by their numbers alone. */
export function compareTokens(expected: string, actual: string, rules: OutputRules): TextComparison {
  const asItStands = compareAsWritten(expected, actual, rules);
  // 1,250 may be one number or two, so the program gets the reading that suits it.
  if (asItStands.verdict !== "different" || rules.compare !== "numbers") return asItStands;
  return compareAsWritten(ungrouped(expected), ungrouped(actual), rules).verdict === "same"
    ? sameText(expected)
    : asItStands;
}

export function tokensOf(text: string, { compare }: OutputRules): Token[] {
  return visibleLines(text).flatMap((line, row) =>
    (compare === "numbers" ? numbersIn(line) : (line.match(WORD) ?? [])).map((token) => ({ text: token, line, row })),
  );
}

export function sameToken(expected: string, actual: string, rules: OutputRules): boolean {
  return rules.compare === "numbers"
    ? sameNumber(expected, actual, rules)
    : expected.toLowerCase() === actual.toLowerCase();
}

function compareAsWritten(expected: string, actual: string, rules: OutputRules): TextComparison {
  const [wanted, printed] = [tokensOf(expected, rules), tokensOf(alignNumbers(expected, actual, rules), rules)];
  const differs = wanted.findIndex(
    ({ text }, at) => at >= printed.length || !sameToken(text, printed[at]?.text ?? "", rules),
  );
  const at = differs < 0 && printed.length > wanted.length ? wanted.length : differs;
  if (at >= 0) {
    // Where one text ends in the middle of a line, that line shows more than "nothing" would.
    const endsMidLine = (long: Token[]): boolean => at > 0 && long[at]?.row === long[at - 1]?.row;
    const expectedLine = (wanted[at] ?? (endsMidLine(printed) ? wanted[at - 1] : undefined))?.line;
    const actualLine =
      (printed[at] ?? (endsMidLine(wanted) ? printed[at - 1] : undefined))?.line ??
      visibleLines(actual)
        .slice((printed.at(-1)?.row ?? -1) + 1)
        .find(Boolean);
    return { ...sameText(expected), verdict: "different", expectedLine, actualLine, atEnd: at >= printed.length - 1 };
  }
  const cased = rules.compare === "numbers" ? -1 : wanted.findIndex(({ text }, place) => text !== printed[place]?.text);
  const fault = {
    kind: "letterCase",
    expected: wanted[cased]?.line ?? "",
    actual: printed[cased]?.line ?? "",
  } as const;
  return withFormatFaults(sameText(expected), cased < 0 ? [] : [fault], rules);
}
