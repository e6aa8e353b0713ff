import type { Hint } from "../../model/spec.ts";
import type { Explanation } from "../describe/explain.ts";

/** The hint for this kind of mistake. A value must match whole; a line of output need only hold the text. */
export function hintFor({ on, got, expected, problem, advice }: Explanation, hints: Hint[]): string | undefined {
  const fits = (wanted: string | undefined, actual: string | undefined): boolean =>
    wanted === undefined || wanted === actual || (!/^-?[\d.]*$/.test(wanted) && Boolean(actual?.includes(wanted)));
  if (advice || (problem && problem !== "starved")) return advice;
  return hints.find((hint) => fits(hint.on, on) && fits(hint.got, got) && fits(hint.expected, expected))?.say;
}
