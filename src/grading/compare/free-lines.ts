import { TYPED_END, TYPED_START } from "../../model/protocol.ts";
import type { OutputRules } from "../../model/spec.ts";
import { gist } from "./lines.ts";

type Free = NonNullable<OutputRules["free"]>;

const ANSWER = new RegExp(`(${TYPED_START}.*${TYPED_END}\n?)`);

/** One of the reference's outputs without the lines that the spec sets free. */
export function withoutFreeLines(output: string, free: Free): string {
  const without = (stretch: string): string => {
    const lines = stretch.split("\n");
    return kept(lines, freeIn(lines, free));
  };
  return output
    .split(ANSWER)
    .map((piece, at) => (at % 2 === 0 ? without(piece) : piece))
    .join("");
}

/** A student's output without whatever it has in the place of those lines, unless that has the wording of a result. */
export function withoutReplacements(
  expected: string,
  actual: string,
  free: Free,
  isResult: (line: string) => boolean,
): string {
  const [wanted, printed] = [expected.split(ANSWER), actual.split(ANSWER)];
  if (wanted.length !== printed.length) return withoutFreeLines(actual, free);
  const without = (stretch: string, model: string[]): string => {
    const lines = stretch.split("\n");
    const isFree = freeIn(model, free);
    const dropped = lines.map(() => false);
    const textAfter = (all: string[], from: number): number[] =>
      all.flatMap((line, at) => (at >= from && line.trim() ? [at] : []));
    let next = 0;
    for (let at = 0; at < model.length; at++) {
      if (!isFree[at]) {
        while (model[at]?.trim() && next < lines.length && !lines[next++]?.trim());
        continue;
      }
      while (isFree[at + 1]) at++;
      // The replacement ends where the reference's next line comes, or else leaves as many lines as the reference has.
      const [due, left] = [textAfter(model, at + 1).filter((row) => !isFree[row]), textAfter(lines, next)];
      const resumes = left.find((row) => due.length > 0 && gist(lines[row] ?? "") === gist(model[due[0] ?? 0] ?? ""));
      const end = resumes ?? left[Math.max(0, left.length - due.length)] ?? lines.length;
      for (; next < end; next++) dropped[next] = !isResult(lines[next] ?? "");
    }
    return kept(lines, dropped);
  };
  return printed.map((piece, at) => (at % 2 === 0 ? without(piece, wanted[at]?.split("\n") ?? []) : piece)).join("");
}

/** For each line, whether it is free. The blank lines round a free line are free too. */
function freeIn(lines: string[], free: Free): boolean[] {
  const isFree = lines.map(() => false);
  const begins = (at: number, text: string): boolean => gist(lines[at] ?? "").startsWith(gist(text));
  for (const [first = "", last] of free.map((entry) => [entry].flat())) {
    for (let at = 0; at < lines.length; at++) {
      if (!begins(at, first)) continue;
      let [from, to] = [at, last === undefined ? at : lines.findIndex((_, row) => row > at && begins(row, last))];
      if (to < 0) break;
      while (lines[from - 1]?.trim() === "") from--;
      while (lines[to + 1]?.trim() === "") to++;
      isFree.fill(true, from, to + 1);
      at = to;
    }
  }
  return isFree;
}

/** The last line is the unfinished one, so it has no line break of its own. */
function kept(lines: string[], dropped: boolean[]): string {
  return lines.map((line, at) => (dropped[at] ? "" : at < lines.length - 1 ? `${line}\n` : line)).join("");
}
