// The package's index loads every kind of diff, which `check` would pay for at each start.
import { diffArrays } from "diff/lib/diff/array.js";
import stripAnsi from "strip-ansi";
import type { Difference } from "../model/result.ts";
import { revealed } from "./printable.ts";

const MAX_EDITS = 200;
const MAX_SWAP_DISTANCE = 2;

/** A line of each text, side by side. One is absent where only the other text has the line. */
export interface Row {
  expected?: string;
  actual?: string;
  /** `form` is a difference of letter case, spacing or line breaks alone. */
  differs: false | "form" | "content";
}

/** A stretch of a line, safe to show. */
export interface Span {
  text: string;
  marked: boolean;
}

export const SPACE_SIGN = "·";

/** Lines two texts up. What cannot be seen is free of charge, so it counts only when nothing else differs. */
export function compareLines({ expected, actual }: Difference): Row[] {
  const rows = align(visibleLines(expected), visibleLines(actual));
  return rows.some((row) => row.differs) ? rows : align(expected.split("\n"), actual.split("\n"));
}

/** The row to show first. A difference of form must not push the real fault out of sight. */
export function firstDifference(rows: Row[]): number {
  const index = rows.findIndex((row) => row.differs === "content");
  return index >= 0 ? index : rows.findIndex((row) => row.differs);
}

/** A row's two lines, with the characters that differ marked. */
export function markRow({ expected = "", actual = "" }: Row): { expected: Span[]; actual: Span[] } {
  const [left, right]: [Span[], Span[]] = [[], []];
  for (const { same, removed, added } of stretches(words(expected), words(actual), (word) => word)) {
    const [a, b] = [[...removed.join("")], [...added.join("")]];
    const start = same ? a.length : sharedLength(a, b);
    const end = sharedLength(a.slice(start).reverse(), b.slice(start).reverse());
    left.push(...spansOf(a, start, end));
    right.push(...spansOf(b, start, end));
  }
  return { expected: left, actual: right };
}

/** What to show in place of a line that has no characters to mark. */
export function standInFor(line: string | undefined): string | undefined {
  if (line === undefined) return "(nothing here)";
  return line === "" ? "(empty line)" : undefined;
}

function visibleLines(text: string): string[] {
  const seen = stripAnsi(text).replace(/(\r?\n)$/, "");
  return seen === "" ? [] : seen.split("\n").map((line) => line.trimEnd());
}

function align(expected: string[], actual: string[]): Row[] {
  return withSwapsJoined(stretches(expected, actual, gist)).flatMap(({ removed, added }) => {
    const sameGist = gist(removed.join("")) === gist(added.join(""));
    return Array.from({ length: Math.max(removed.length, added.length) }, (_, i): Row => {
      const [a, b] = [removed[i], added[i]];
      return { expected: a, actual: b, differs: a !== b && (sameGist ? "form" : "content") };
    });
  });
}

/** Lines that have changed places are shown side by side, and not as one that is lacking and another that is extra. */
function withSwapsJoined(all: Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  const shares = (a: string[], b: string[]): boolean =>
    a.some((line) => gist(line) && b.map(gist).includes(gist(line)));
  for (const stretch of all) {
    const [earlier, between] = [joined.at(-2), joined.at(-1)];
    const isNear = earlier && between && !stretch.same && between.added.length <= MAX_SWAP_DISTANCE;
    if (isNear && (shares(earlier.removed, stretch.added) || shares(earlier.added, stretch.removed))) {
      const parts = [...joined.splice(-2), stretch];
      joined.push({ same: false, removed: parts.flatMap((it) => it.removed), added: parts.flatMap((it) => it.added) });
    } else joined.push(stretch);
  }
  return joined;
}

interface Stretch {
  same: boolean;
  removed: string[];
  added: string[];
}

/** Cuts two lists into stretches that match and stretches that do not, in turn. */
function stretches(a: string[], b: string[], keyOf: (value: string) => string): Stretch[] {
  const changes = diffArrays(a.map(keyOf), b.map(keyOf), { maxEditLength: MAX_EDITS });
  if (!changes) return [{ same: false, removed: a, added: b }];
  const found: Stretch[] = [];
  const [restOfA, restOfB] = [[...a], [...b]];
  for (const { added, removed, count } of changes) {
    const same = !added && !removed;
    const last = found.at(-1);
    const stretch = last?.same === same ? last : { same, removed: [], added: [] };
    if (stretch !== last) found.push(stretch);
    if (!added) stretch.removed = stretch.removed.concat(restOfA.splice(0, count));
    if (!removed) stretch.added = stretch.added.concat(restOfB.splice(0, count));
  }
  return found;
}

function gist(text: string): string {
  return text.toLowerCase().replace(/\s+/g, "");
}

/** Matching by words keeps chance likenesses of single letters from scattering the marks. */
function words(line: string): string[] {
  return line.match(/[\p{L}\p{M}\p{N}]+|./gsu) ?? [];
}

function sharedLength(a: string[], b: string[]): number {
  const index = a.findIndex((character, i) => character !== b[i]);
  return index < 0 ? a.length : index;
}

function spansOf(characters: string[], start: number, end: number): Span[] {
  const part = (from: number, to?: number): string => revealed(characters.slice(from, to).join(""));
  const middle = part(start, characters.length - end);
  return [
    { text: part(0, start), marked: false },
    { text: middle.trim() === "" ? SPACE_SIGN.repeat(middle.length) : middle, marked: true },
    { text: part(characters.length - end), marked: false },
  ].filter(({ text }) => text !== "");
}
