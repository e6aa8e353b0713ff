import stringWidth from "string-width";
import type { Difference } from "../model/result.ts";
import { compareLines, firstDifference, markRow, type Row, SPACE_SIGN, type Span, standInFor } from "./compare.ts";
import { revealed } from "./printable.ts";
import { clipped, type Paint } from "./terminal.ts";
import { count } from "./wording.ts";

const LINES_BEFORE = 2;
const LINES_DIFFERING = 3;
/** A print flood can be one line of thousands of characters, all of them wrong. */
const MAX_FOLDS = 4;
const KEPT_BESIDE_MARK = 20;
const MARGIN = " ".repeat("expected  ".length);

/** Expected against actual around the first difference, with carets under what differs. */
export function differenceLines(difference: Difference, paint: Paint, width: number): string[] {
  const rows = compareLines(difference);
  const first = firstDifference(rows);
  if (first < 0) return [];
  const room = Math.max(width - MARGIN.length, 10);
  const next = rows.slice(first, first + LINES_DIFFERING);
  const agreeing = next.findIndex((row) => !row.differs);
  const shown = agreeing < 0 ? next : next.slice(0, agreeing);
  const before = rows.slice(Math.max(first - LINES_BEFORE, 0), first).flatMap((row) => row.actual ?? []);
  const others = rows.filter((row) => row.differs).length - shown.length;
  const compared = comparedLines(shown, paint, room);
  const remarks = [
    ...(compared.some((line) => line.includes(SPACE_SIGN)) ? [`${SPACE_SIGN} is a space`] : []),
    ...(others > 0 ? [`${count(others, "other line")} ${others === 1 ? "differs" : "differ"} too`] : []),
  ];
  return [
    ...before.map((line) => MARGIN + paint.dim(clipped(revealed(line), room))),
    ...compared,
    ...(remarks.length > 0 ? [MARGIN + paint.dim(`(${remarks.join("; ")})`)] : []),
  ];
}

function comparedLines(rows: Row[], paint: Paint, room: number): string[] {
  const marked = rows.map((row) => ({ row, spans: markRow(row) }));
  return (["expected", "actual"] as const).flatMap((side) => {
    const colour = side === "expected" ? paint.green : paint.red;
    const present = marked.filter(({ row }) => row[side] !== undefined);
    const lines = (present.length > 0 ? present : marked.slice(0, 1)).flatMap(({ row, spans }) => {
      const standIn = standInFor(row[side]);
      return standIn ? [paint.dim(standIn)] : underlined(spans[side], colour, room);
    });
    return lines.map((line, i) => (i === 0 ? colour(side.padEnd(MARGIN.length)) : MARGIN) + line);
  });
}

function underlined(spans: Span[], colour: (text: string) => string, room: number): string[] {
  const fits = stringWidth(spans.map(({ text }) => text).join("")) <= room;
  const folds = folded(fits ? spans : spans.map(shortened), room);
  const lines = folds.slice(0, MAX_FOLDS).flatMap((fold) => {
    const carets = fold.map(({ text, marked }) => (marked ? "^" : " ").repeat(stringWidth(text))).join("");
    const line = fold.map(({ text, marked }) => (marked ? colour(text) : text)).join("");
    return carets.trim() ? [line, colour(carets.trimEnd())] : [line];
  });
  return folds.length > MAX_FOLDS ? [...lines, "(the line goes on)"] : lines;
}

/** Only what both lines share is ever left out of the middle. */
function shortened(span: Span): Span {
  const characters = [...span.text];
  if (span.marked || characters.length <= 2 * KEPT_BESIDE_MARK + 1) return span;
  characters.splice(KEPT_BESIDE_MARK, characters.length - 2 * KEPT_BESIDE_MARK, "…");
  return { text: characters.join(""), marked: false };
}

/** Breaks a line into rows, starting with the one in which the first mark falls if that would be out of reach. */
function folded(spans: Span[], room: number): Span[][] {
  const folds: Span[][] = [];
  let used = room;
  for (const { text, marked } of spans) {
    for (const character of text) {
      const columns = stringWidth(character);
      if (used + columns > room) {
        folds.push([]);
        used = 0;
      }
      const last = folds.at(-1)?.at(-1);
      if (last?.marked === marked) last.text += character;
      else folds.at(-1)?.push({ text: character, marked });
      used += columns;
    }
  }
  const firstMarked = folds.findIndex((fold) => fold.some(({ marked }) => marked));
  return firstMarked < MAX_FOLDS ? folds : folds.slice(firstMarked);
}
