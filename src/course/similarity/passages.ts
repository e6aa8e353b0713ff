import type { LineRange, Passage } from "../../model/similarity.ts";
import { type FileRuns, GIVEN, RUN_LENGTH } from "./features.ts";

/** A shorter match is an idiom, and not worth a look. */
const MIN_TOKENS = 12;

/** How many places of a repeated run are tried. */
const MAX_PLACES = 16;

interface Match {
  a: Start;
  b: Start;
  /** The number of runs. */
  length: number;
}

interface Start {
  file: FileRuns;
  at: number;
}

/** The stretches that two programs share, of which no two overlap. A longer one goes before a shorter. */
export function passagesOf(a: FileRuns[], b: FileRuns[]): Passage[] {
  const taken = new Map([...a, ...b].map((file) => [file, new Uint8Array(file.lines.length)]));
  const tokensOf = ({ file, at }: Start, length: number): Uint8Array =>
    taken.get(file)?.subarray(at, at + length) ?? new Uint8Array();
  const passages: Passage[] = [];
  for (const match of matchesOf(a, b).sort((one, other) => other.length - one.length)) {
    const sides = [match.a, match.b].map((start) => tokensOf(start, match.length + RUN_LENGTH - 1));
    // The ends of a match may already belong to a longer one.
    const isFree = (at: number): boolean => sides.every((tokens) => tokens[at] === 0);
    const from = sides[0]?.findIndex((_, at) => isFree(at)) ?? -1;
    let to = from;
    while (isFree(to)) to++;
    if (to - from < MIN_TOKENS) continue;
    for (const tokens of sides) tokens.fill(1, from, to);
    passages.push({ a: linesOf(match.a, from, to), b: linesOf(match.b, from, to) });
  }
  const orderOf = ({ file }: LineRange): number => a.findIndex(({ path }) => path === file);
  return passages.sort((one, other) => orderOf(one.a) - orderOf(other.a) || one.a.line - other.a.line);
}

function matchesOf(a: FileRuns[], b: FileRuns[]): Match[] {
  const places = new Map<number, Start[]>();
  for (const file of b) {
    file.runs.forEach((hash, at) => {
      const known = places.get(hash);
      if (!known) places.set(hash, [{ file, at }]);
      else if (known.length < MAX_PLACES) known.push({ file, at });
    });
  }
  places.delete(GIVEN);

  const matches: Match[] = [];
  for (const file of a) {
    for (let at = 0; at < file.runs.length; ) {
      const found = (places.get(file.runs[at] ?? GIVEN) ?? []).map((start) => matchFrom({ file, at }, start));
      matches.push(...found.filter(({ length }) => length + RUN_LENGTH > MIN_TOKENS));
      at += Math.max(1, ...found.map(({ length }) => length));
    }
  }
  return matches;
}

function matchFrom(a: Start, b: Start): Match {
  let length = 0;
  while (a.file.runs[a.at + length] && a.file.runs[a.at + length] === b.file.runs[b.at + length]) length++;
  return { a, b, length };
}

function linesOf({ file, at }: Start, from: number, to: number): LineRange {
  return { file: file.path, line: file.lines[at + from] ?? 1, endLine: file.lines[at + to - 1] ?? 1 };
}
