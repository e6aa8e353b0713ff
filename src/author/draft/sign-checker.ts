import type { SourceText } from "../../model/result.ts";

/** Only the sign of a comparison is part of its contract, so a drafted spec has a checker judge it. */
export const SIGN_CHECKER_FILE: SourceText = {
  path: "Sign.ts",
  text: `/** A comparison may return any number of the right sign. */
export function same(result: number, expected: number): string {
  const wanted = expected < 0 ? "negative" : expected > 0 ? "positive" : "0";
  return Math.sign(result) === Math.sign(expected) ? "" : \`It must be \${wanted}.\`;
}
`,
};

export const SIGN_CHECKER = "Sign.same(result, expected)";
