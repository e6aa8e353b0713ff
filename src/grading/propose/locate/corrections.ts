import type { Difference } from "../../../model/result.ts";
import type { Correction } from "../../../syntax/edits/index.ts";

const MAX_LINES = 3;

/** What the first differing lines of a failure say, and should say, less the words that they begin and end with alike. */
export function correctionsFor({ expected, actual }: Difference): Correction[] {
  const wanted = expected.split("\n");
  return actual
    .split("\n")
    .map((line, at) => [line, wanted[at] ?? line].map((text) => text.match(/\p{L}+|\p{N}+|./gu) ?? []) as string[][])
    .filter(([wrong, right]) => wrong?.join("") !== right?.join(""))
    .slice(0, MAX_LINES)
    .flatMap(([wrong = [], right = []]) => {
      const same = (a: string[], b: string[]): number => {
        const at = a.findIndex((word, n) => word !== b[n]);
        return at < 0 ? a.length : at;
      };
      const start = same(wrong, right);
      const end = same(wrong.slice(start).reverse(), right.slice(start).reverse());
      // Something that is only lacking can be put in only beside what is there.
      const widths =
        start + end < wrong.length
          ? [[start, end]]
          : [
              [start - 1, end],
              [start, end - 1],
            ];
      return widths
        .filter(([from = 0, to = 0]) => from >= 0 && to >= 0)
        .map(
          ([from, to = 0]): Correction => [
            wrong.slice(from, wrong.length - to).join(""),
            right.slice(from, right.length - to).join(""),
          ],
        )
        .filter(([wrong, right]) => !writesAnswerIn(wrong, right));
    });
}

/** A number that takes the place of words is the result of one case, and no part of the wording. */
function writesAnswerIn(wrong: string, right: string): boolean {
  return /\d/.test(right) && !/\d/.test(wrong);
}
