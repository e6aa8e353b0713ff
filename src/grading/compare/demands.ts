import type { OutputRules, View } from "../../model/spec.ts";
import { visibleLines } from "./lines.ts";
import { numbersIn, SIGN, sameNumber } from "./numbers.ts";
import { stretchesOf, withoutPrompts } from "./prompts/stretches.ts";

/** The first of `contains` and `matches` that an output does not meet, in words that follow "does not". */
export function unmetDemand(output: string, { contains = [], matches }: View, rules: OutputRules): string | undefined {
  const stretches = stretchesOf(output);
  const text = visibleLines((rules.prompts === "ignore" ? withoutPrompts(stretches) : stretches).join("\n"))
    .join("\n")
    .trim();
  const lacking = contains.find((wanted) => !holds(text, wanted.normalize(), rules));
  if (lacking !== undefined) return `contain ${JSON.stringify(lacking)}`;
  const flags = rules.letterCase === "ignore" ? "mi" : "m";
  return matches === undefined || new RegExp(matches.normalize(), flags).test(text)
    ? undefined
    : `match the pattern /${matches}/`;
}

function holds(
  text: string,
  wanted: string,
  { compare = "text", letterCase, spacing, ...rules }: OutputRules,
): boolean {
  if (numbersIn(wanted)[0] === wanted) return numbersIn(text).some((number) => sameNumber(wanted, number, rules));
  const literal = wanted.replace(/[^\p{L}\d\s]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  const pattern = compare === "text" && spacing !== "ignore" ? literal : literal.replace(/\s+/g, "\\s*");
  // "5 degrees" is in neither "15 degrees" nor "-5 degrees", and "Total: 12" is not in "Total: 120".
  const before = /^\p{Sc}?\d/u.test(wanted) ? `(?<![\\d.]|${SIGN})` : "";
  const after = /\d$/.test(wanted) ? "(?!\\d|\\.\\d*[1-9])" : "";
  return new RegExp(before + pattern + after, letterCase === "ignore" ? "iu" : "u").test(text);
}
