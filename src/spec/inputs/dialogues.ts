import { range, spread } from "../../model/domains.ts";
import type { WrittenInput } from "../schema.ts";

const MAX_ORDERS = 2000;

/**
 * Ways of answering one question: near misses of each good answer, and every short order of the bad ones. Each ends
 * with a good answer. Which of them are valid is not decided here: the reference reads as far as it needs to.
 */
export function dialogues({ good = [], bad = [], length = 2, untested }: WrittenInput): string[][] {
  const [goods, bads] = [good.map(String), bad.map(String)];
  const ruledOut = untested === undefined ? undefined : new RegExp(untested);
  const last = (at: number): string => goods[at % goods.length] ?? "";
  const letters = [...new Set([...goods, ...bads].flatMap((answer) => [...answer]))];
  const misses = [...new Set(goods.flatMap((answer) => nearMisses(answer, letters)))];
  let orders: string[][] = [[]];
  const all = [...goods.map((answer) => [answer]), ...[...bads, ...misses].map((answer, at) => [answer, last(at)])];
  for (let count = 1; count <= (typeof length === "number" ? length : 2); count++) {
    orders = spread(
      orders.flatMap((order) => bads.map((answer) => [...order, answer])),
      MAX_ORDERS,
    );
    if (count > 1) all.push(...orders.map((order, at) => [...order, last(at)]));
  }
  return all.filter((answers) => !answers.some((answer) => ruledOut?.test(answer)));
}

/** The answer with one character dropped, changed or added. */
export function nearMisses(answer: string, letters: string[]): string[] {
  const own = [...answer];
  const spliced = (at: number, dropped: number, ...added: string[]): string =>
    own.toSpliced(at, dropped, ...added).join("");
  return [
    ...own.map((_, at) => spliced(at, 1)),
    ...own.flatMap((_, at) => letters.map((letter) => spliced(at, 1, letter))),
    ...range(own.length + 1).flatMap((at) => letters.map((letter) => spliced(at, 0, letter))),
  ].filter((miss) => miss !== answer);
}
