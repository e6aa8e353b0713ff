import { Mistake } from "../model/errors.ts";
import { type Value, wholeNumber } from "../model/values.ts";

const WORDS: Record<string, Value> = {
  true: true,
  True: true,
  false: false,
  False: false,
  null: null,
  None: null,
  NaN: { real: "NaN" },
  Infinity: { real: "Infinity" },
  "-Infinity": { real: "-Infinity" },
  "Double.NaN": { real: "NaN" },
  "Double.POSITIVE_INFINITY": { real: "Infinity" },
  "Double.NEGATIVE_INFINITY": { real: "-Infinity" },
  "Integer.MAX_VALUE": 2 ** 31 - 1,
  "Integer.MIN_VALUE": -(2 ** 31),
  "Long.MAX_VALUE": wholeNumber(2n ** 63n - 1n),
  "Long.MIN_VALUE": wholeNumber(-(2n ** 63n)),
};

const TEXT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/;
const NUMBER = /-?\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?[lLfFdD]?/;
const CONSTANT = /-Infinity|(?:Double|Integer|Long)\.[A-Z]\w+/;
const TOKEN = new RegExp(
  `${[TEXT, NUMBER, CONSTANT].map(({ source }) => source).join("|")}|[\\p{L}_$][\\p{L}\\d_$]*|[=!<>+*-]=|\\*\\*|//|\\S`,
  "gu",
);

export function tokensOf(step: string): string[] {
  return step.replace(/;\s*$/, "").match(TOKEN) ?? [];
}

/** The value that one token of a step stands for; undefined if it is no literal. */
export function literalValue(token: string): Value | undefined {
  if (Object.hasOwn(WORDS, token)) return WORDS[token];
  if (!/^(["'].|-?\d)/.test(token)) return undefined;
  try {
    if (token.startsWith('"')) return JSON.parse(token.replaceAll("\\'", "'")) as string;
    if (token.startsWith("'"))
      return JSON.parse(`"${token.slice(1, -1).replaceAll("\\'", "'").replace(/\\?"/g, '\\"')}"`) as string;
    const digits = token.replace(/_|[lfd]$/gi, "");
    const number = JSON.parse(digits) as number;
    return /^-?\d+$/.test(digits) ? wholeNumber(digits) : number;
  } catch {
    throw new Mistake(`${token} is not a value. Write numbers without leading zeros, and text in double quotes.`);
  }
}

/** The declared type that a literal's spelling suggests, by which one of several overloads is chosen. */
export function literalType(token: string): string | undefined {
  if (token.startsWith("'") && token.length <= 4) return "char";
  if (/^["']/.test(token)) return "String";
  if (!/^-?\d/.test(token)) return undefined;
  return /l$/i.test(token) ? "long" : /[.edf]/i.test(token) ? "double" : "int";
}
