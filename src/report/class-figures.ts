import { type Result, roundPoints } from "../model/result.ts";
import { findingsOf, groupBy } from "./findings.ts";
import { firstLine, STATUS_WORDS, signed } from "./wording.ts";

export interface Figures {
  /** In rising order. */
  marks: number[];
  mean: number;
  median: number;
  fullMarks: number;
  maxScore: number;
}

/** Absent when nobody has a mark. Missing work is left out: it says nothing of how the class understood the task. */
export function figuresOf(results: readonly Result[]): Figures | undefined {
  const counted = results.filter(({ status, score }) => score !== null && (status !== "missing" || score > 0));
  const marks = counted.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  if (marks.length === 0) return undefined;
  const middle = marks.slice(Math.floor((marks.length - 1) / 2), Math.floor(marks.length / 2) + 1);
  const maxScore = counted.reduce((most, result) => Math.max(most, result.maxScore), 0);
  const fullMarks = marks.filter((mark) => mark >= maxScore).length;
  return { marks, mean: meanOf(marks), median: meanOf(middle), fullMarks, maxScore };
}

/** Such as "28 graded, 2 missing". */
export function statusCounts(results: readonly Result[]): string {
  const groups = groupBy(results, ({ status }) => status);
  const words = Object.entries({ ...STATUS_WORDS, "compile-error": "not compiling", "grader-error": "not graded" });
  return words
    .flatMap(([status, word]) => (groups.has(status) ? `${groups.get(status)?.length} ${word}` : []))
    .join(", ");
}

/** Why a person should look at this Result: the grader's doubts, or a hand-in that it could not grade. */
export function reviewReasons({ status, score, message, review }: Result): string[] {
  const ungraded = score === null || status === "unreadable" || (status === "missing" && score === 0);
  return ungraded ? [`${STATUS_WORDS[status]}: ${firstLine(message ?? "no reason given")}`, ...review] : review;
}

/** Where the points went, in a line. */
export function lossesOf(result: Result): string {
  const items = [...groupBy(findingsOf(result).faults, ({ item }) => item)].map(([item, faults]) => {
    return `${item} -${roundPoints(faults.reduce((total, { lost }) => total + lost, 0))}`;
  });
  const cause = result.status === "graded" ? items : [firstLine(result.message ?? "").replace(/\.$/, "")];
  const adjusted = roundPoints(result.adjustments.reduce((total, { points }) => total + points, 0));
  return [...cause, adjusted === 0 ? "" : `adjusted ${signed(adjusted)}`].filter(Boolean).join(", ");
}

function meanOf(values: number[]): number {
  return roundPoints(values.reduce((total, value) => total + value, 0) / values.length);
}
