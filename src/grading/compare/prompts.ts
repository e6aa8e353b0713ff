import { TYPED_END, TYPED_START } from "../../model/protocol.ts";
import { gist } from "./lines.ts";

const ANSWER = new RegExp(`${TYPED_START}.*${TYPED_END}\n?`);
const ASKING = String.raw`(?:please|enter|input|type|give|choose|select|what|which|how|do you|would you)\b`;
const LIKE_A_PROMPT = new RegExp(String.raw`^\s*${ASKING}|[:?>]\s*$`, "i");
const LEADING_PROMPTS = new RegExp(String.raw`^(?:[ \t]*${ASKING}(?:[^:?>\n]*[:?>]+|[^\n]*$))+`, "gim");

/** What was printed before the first answer, between each two, and after the last. */
export function stretchesOf(output: string): string[] {
  return output.split(ANSWER);
}

/**
 * The stretches of an output without their prompts. All that comes before the first read is a prompt. Between two
 * reads a program may also print the result of the earlier one, which still counts.
 */
export function withoutPrompts(stretches: string[]): string[] {
  const [opening = "", ...rest] = stretches;
  if (rest.length === 0) return stretches;
  const menu = new Set(opening.split("\n").map(gist));
  const asksOnWholeLines = opening.trim() !== "" && opening.endsWith("\n");
  const between = rest.slice(0, -1).map((stretch) => {
    const lines = stretch.split("\n");
    const unfinished = lines.pop() ?? "";
    const last = lines.findLastIndex((line) => line.trim() !== "");
    const text = lines[last] ?? "";
    const isPrompt =
      LIKE_A_PROMPT.test(text) || (asksOnWholeLines && /^\D+ \D+$/.test(text) && !rest.at(-1)?.includes(text));
    if (!unfinished.trim() && isPrompt) lines.splice(last);
    return lines
      .filter((line) => !menu.has(gist(line)))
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
