import { TYPED_END, TYPED_START } from "../../../model/protocol.ts";
import { gist } from "../lines.ts";

const ANSWER = new RegExp(`${TYPED_START}.*${TYPED_END}\n?`);
const ASKING = String.raw`(?:please|enter|input|type|give|choose|select|what|which|how|do you|would you)\b`;
const LIKE_A_PROMPT = new RegExp(String.raw`^\s*${ASKING}|[:?>]\s*$`, "i");
const LEADING_PROMPTS = new RegExp(String.raw`^(?:[ \t]*${ASKING}(?:[^:?>\n]*[:?>]+|[^\n]*$))+`, "gim");

/** What a program printed between one read, or its start, and the next read. */
export interface Read {
  /** The lines above the question, blank ones included. */
  above: string[];
  /** The line that asks for the answer. It is empty if the program asks nothing. */
  question: string;
  /** The question is a whole line that is not worded like one, so it may really be a result. */
  isDoubtful: boolean;
}

/** What was printed before the first answer, between each two, and after the last. */
export function stretchesOf(output: string): string[] {
  return output.split(ANSWER);
}

/** A Read for each stretch but the last, which no read follows. */
export function readsIn(stretches: string[]): Read[] {
  const [opening = ""] = stretches;
  const asksOnWholeLines = opening.trim() !== "" && opening.endsWith("\n");
  return stretches.slice(0, -1).map((stretch) => {
    const lines = stretch.split("\n");
    const last = lines.findLastIndex((line) => line.trim() !== "");
    const question = lines[last] ?? "";
    const isUnfinished = last === lines.length - 1 && /\p{L}|[^\d\s]\s*$/u.test(question);
    const isSure = isUnfinished || isWordedAsPrompt(question);
    return isSure || (asksOnWholeLines && /^\D+ \D+$/.test(question))
      ? { above: lines.slice(0, last), question, isDoubtful: !isSure }
      : { above: lines, question: "", isDoubtful: false };
  });
}

export function isWordedAsPrompt(line: string): boolean {
  return LIKE_A_PROMPT.test(line);
}

/** Splits "Too high. Try again: " into what it tells and what it asks. */
export function toldAndAsked(question: string): [told: string, asked: string] {
  const at = [...question.trimEnd().matchAll(/[.!]\s+/g)].at(-1)?.index;
  return at === undefined ? ["", question] : [question.slice(0, at + 1), question.slice(at + 1)];
}

/**
 * The stretches of one output without what it alone shows to be prompts: all that comes before the first read, those
 * same lines wherever they come again, and the question at each read. A line that `isResult` accepts stays.
 */
export function withoutPrompts(stretches: string[], isResult = (_line: string): boolean => false): string[] {
  const [opening = "", ...rest] = stretches;
  if (rest.length === 0) return stretches;
  const menu = new Set(opening.split("\n").map(gist));
  const between = readsIn(stretches)
    .slice(1)
    .map(({ above, question, isDoubtful }) => {
      const mayBeResult = isDoubtful && (isResult(question) || rest.at(-1)?.includes(question));
      const [told] = toldAndAsked(question);
      return [...above, ...(mayBeResult ? [question] : told && isResult(told) ? [told] : [])]
        .filter((line) => line.trim() !== "" && (!menu.has(gist(line)) || isResult(line)))
        .map((line) => `${line}\n`)
        .join("");
    });
  return ["", ...between, ...rest.slice(-1)];
}

/** For expected output that does not show where its program read, such as a file of recorded output. */
export function withoutLikelyPrompts(output: string): string {
  return output.replace(LEADING_PROMPTS, "").trimStart();
}

/**
 * A program that reads to the end of its input asks once more than it is answered. That prompt is the one before the
 * last answer again, but for its numbers; or, if there was no answer, an opening line that looks like one.
 */
export function withoutLastPrompt(output: string): string {
  const stretches = stretchesOf(output);
  const last = stretches.at(-1) ?? "";
  const asked = stretches.at(-2)?.trimEnd().split("\n").at(-1)?.trim();
  if (asked === undefined) return output.replace(/^[^\n]*[:?>][ \t]*\n/, "");
  const again = new RegExp(`^[ \\t]*${asked.replace(/[^\w\s]/g, "\\$&").replace(/\d+/g, "\\d+")}`, "m");
  const isPrompt = LIKE_A_PROMPT.test(asked) || !stretches.at(-2)?.endsWith("\n");
  return asked && isPrompt ? output.slice(0, output.length - last.length) + last.replace(again, "") : output;
}
