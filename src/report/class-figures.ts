import {
  type AdjustmentKind,
  lostNothing,
  pendingPointsOf,
  type Result,
  roundPoints,
  unmarkedPoints,
} from "../model/result.ts";
import { groupBy } from "../support/group-by.ts";
import { byItem, findingsOf, totalOf } from "./findings.ts";
import { isPending, isUngraded } from "./waiting.ts";
import { causeOf, STATUS_WORDS, signed } from "./wording.ts";

const ADJUSTMENT_WORDS: Record<AdjustmentKind, string> = {
  add: "added",
  take: "taken",
  set: "mark set",
  waive: "waived",
  late: "late",
  extend: "extension",
  salvage: "salvaged",
  grade: "other file",
  sameAs: "partner's mark",
  ruling: "ruling for the class",
};

export interface Figures {
  /** In rising order. */
  marks: number[];
  mean: number;
  median: number;
  fullMarks: number;
  maxScore: number;
  /** Until all are marked, the points of manual items are left out for everyone, so that the marks compare. */
  withoutManual: boolean;
}

/** Absent when nobody has a mark. Work that was not graded, or not wholly, says nothing of how the class did. */
export function figuresOf(results: readonly Result[]): Figures | undefined {
  const counted = results.filter((result) => !isUngraded(result) && pendingPointsOf(result) === 0);
  if (counted.length === 0) return undefined;
  const withoutManual = counted.some((result) => unmarkedPoints(result) > 0);
  const part = (result: Result, field: "score" | "maxScore"): number => {
    const manual = totalOf(
      result.checks.filter((check) => withoutManual && check.manual),
      field,
    );
    return Math.max(roundPoints((result[field] ?? 0) - manual), 0);
  };
  const marks = counted.map((result) => part(result, "score")).sort((a, b) => a - b);
  const middle = marks.slice(Math.floor((marks.length - 1) / 2), Math.floor(marks.length / 2) + 1);
  const maxScore = counted.reduce((most, result) => Math.max(most, part(result, "maxScore")), 0);
  const fullMarks = (maxScore > 0 ? marks.filter((mark) => mark >= maxScore) : counted.filter(lostNothing)).length;
  return { marks, mean: meanOf(marks), median: meanOf(middle), fullMarks, maxScore, withoutManual };
}

export interface ItemTotal {
  item: string;
  maxScore: number;
  mean: number;
  /** How many students lost points in it, and how many points that is in all. */
  losers: number;
  lost: number;
}

/** Each item over the programs that ran. One whose points still wait for a person does not count for that student. */
export function itemTotals(results: readonly Result[]): ItemTotal[] {
  const judged = results
    .filter(({ status }) => status === "graded")
    .flatMap(({ checks }) => [...byItem(checks)])
    .filter(([, parts]) => !parts.some((part) => part.status === "unmarked" || isPending(part)))
    .map(([item, parts]) => ({ item, score: totalOf(parts, "score"), maxScore: totalOf(parts, "maxScore") }))
    .filter(({ maxScore }) => maxScore > 0);
  return [...groupBy(judged, ({ item }) => item)].map(([item, all]) => {
    const losses = all.map(({ score, maxScore }) => maxScore - score).filter((lost) => lost > 0);
    const lost = roundPoints(losses.reduce((total, more) => total + more, 0));
    return {
      item,
      maxScore: all[0]?.maxScore ?? 0,
      mean: meanOf(all.map(({ score }) => score)),
      losers: losses.length,
      lost,
    };
  });
}

/** Such as "28 graded, 2 missing". */
export function statusCounts(results: readonly Result[]): string {
  const groups = groupBy(results, ({ status }) => status);
  const words = Object.entries({ ...STATUS_WORDS, "compile-error": "not compiling", "grader-error": "not graded" });
  return words
    .flatMap(([status, word]) => (groups.has(status) ? `${groups.get(status)?.length} ${word}` : []))
    .join(", ");
}

/** Where the points went, in a line. */
export function lossesOf(result: Result): string {
  const items = [...groupBy(findingsOf(result).faults, ({ item }) => item)].map(([item, faults]) => {
    return `${item} -${roundPoints(faults.reduce((total, { lost }) => total + lost, 0))}`;
  });
  const cause = result.status === "graded" ? items : [causeOf(result).replace(/\.$/, "")];
  const adjusted = result.adjustments.map(({ kind, item, points }) =>
    [item, kind ? ADJUSTMENT_WORDS[kind] : "adjusted", points !== 0 && signed(points)].filter(Boolean).join(" "),
  );
  return [...cause, ...adjusted].filter(Boolean).join(", ");
}

function meanOf(values: number[]): number {
  return roundPoints(values.reduce((total, value) => total + value, 0) / values.length);
}
