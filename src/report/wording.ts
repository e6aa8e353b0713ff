import { fileAndLine } from "../model/notebook.ts";
import {
  type GradebookEntry,
  type IsolationName,
  type LineEdit,
  pendingPointsOf,
  type Result,
  roundPoints,
  type SourceText,
  type Status,
  type Suspect,
  unmarkedPoints,
} from "../model/result.ts";
import { isUngraded, pendingItems } from "./waiting.ts";

export const STATUS_WORDS: Record<Status, string> = {
  graded: "graded",
  "compile-error": "does not compile",
  unreadable: "unreadable",
  missing: "missing",
  "grader-error": "grader error",
};

/** Introduces `Result.message`. */
export const STATUS_HEADLINES: Record<Status, string> = {
  graded: "About this mark",
  "compile-error": "The program does not compile. Fix the first error first: later ones often follow from it.",
  unreadable: "What was handed in could not be graded.",
  missing: "No work was found to grade.",
  "grader-error": "The grader could not do its work. That is no fault of the program, and not a zero.",
};

const ISOLATION_WORDS: Record<IsolationName, string> = {
  guard: "no sandbox",
  "guard+user": "a separate user",
  "guard+bubblewrap": "the bubblewrap sandbox",
  "guard+landlock": "the Landlock sandbox",
  "guard+sandbox-exec": "the sandbox-exec sandbox",
};

/** What a report says last: the points that it could not check, and the isolation. */
export function smallPrint({ uncheckedPoints, isolation }: Result): string[] {
  return [
    ...(uncheckedPoints ? [`Not checked here: hidden checks worth ${count(uncheckedPoints, "more point")}.`] : []),
    ...(isolation
      ? [`Isolation: ${ISOLATION_WORDS[isolation]}. That says how it was contained, and costs no points.`]
      : []),
  ];
}

/** Manual points that nobody has marked yet are left out of the maximum, so that they do not look lost. */
export function markOf(result: Result): string {
  if (hasNoMark(result)) return "no mark";
  const [unmarked, pending] = [unmarkedPoints(result), pendingPointsOf(result)];
  const soFar = `${result.score}/${roundPoints(result.maxScore - unmarked)}`;
  return `${soFar}${unmarked > 0 ? ` + ${unmarked} to mark` : ""}${pending > 0 ? `, and ${pending} more undecided` : ""}`;
}

/** Work that was handed in and could not be graded must not look like a zero. */
export function hasNoMark(result: Result): boolean {
  return result.status !== "missing" && isUngraded(result);
}

/** How many points wait for a person, and why. */
export function waitingSentences(result: Result): string[] {
  const [unmarked, pending] = [unmarkedPoints(result), pendingPointsOf(result)];
  const manual = result.checks.filter(({ status }) => status === "unmarked").map(({ id }) => id);
  return [
    pending > 0 &&
      `A person will decide ${count(pending, "more point")}, which the grader could not judge: ${pendingItems(result).join(", ")}.`,
    pending > 0 &&
      result.checks.some(({ status, score, maxScore }) => status === "failed" && score < maxScore) &&
      "Fix the faults below first. A check that is undecided only because of them is then judged.",
    unmarked > 0 && `A person will mark ${count(unmarked, "more point")}: ${manual.join(", ")}.`,
  ].filter((sentence) => sentence !== false);
}

export function salvageSentence({ salvage, adjustments, sources }: Result): string | undefined {
  if (!salvage) return undefined;
  const mends = new Intl.ListFormat("en-GB").format(
    new Set(salvage.edits.map(({ mend, file }) => (sources.length > 1 ? `${mend} in ${file}` : mend))),
  );
  const isTaken = adjustments.some(({ kind }) => kind === "salvage");
  const start = isTaken ? "It was graded as it would be" : `It would earn ${count(salvage.score, "point")}`;
  return `${start} once ${mends || "it compiles"}.`;
}

export function suspectSentence({ line, endLine = line, cell, method, guess, crash }: Suspect): string {
  const first = cell?.line ?? line;
  const lines = endLine > line ? `in lines ${first} to ${first + endLine - line}` : `on line ${first}`;
  const place = `${lines}${cell ? ` of cell ${cell.number}` : ""}${method ? `, in ${method}` : ""}`;
  if (crash) return `Start looking ${place}, where it crashed.`;
  return guess ? `A guess: the fault may be ${place}.` : `The fault is ${place}.`;
}

export function editHeading(edit: LineEdit): string {
  return `It passes with this change to ${fileAndLine(edit)}`;
}

/** Such as "95 of 100" or "left as EX". */
export function gradebookWords({ state, cell, outOf }: GradebookEntry): string {
  if (state === "unmatched") return "no row";
  if (state === "kept") return cell ? `left as ${cell}` : "left blank";
  return outOf ? `${cell} of ${outOf}` : cell;
}

/** The lines of one of a student's files, however they end. */
export function linesOf(sources: readonly SourceText[], file: string): string[] {
  return (
    sources
      .find(({ path }) => path === file)
      ?.text.trimEnd()
      .split(/\r\n?|\n/) ?? []
  );
}

export function studentOf({ id, name }: Result): string {
  return name && name !== id ? `${name} (${id})` : id;
}

export function signed(points: number): string {
  return `${points > 0 ? "+" : ""}${roundPoints(points)}`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Why there is no ordinary mark, for staff. A hand-in's message goes on to advise the student, and that is left out. */
export function causeOf({ status, message = "" }: Result): string {
  const line = firstLine(message);
  return status === "unreadable" || status === "missing" ? line.replace(/(?<=\.) \p{Lu}.*/u, "") : line;
}

export function firstLine(text: string): string {
  return text.trim().split(/\r?\n/, 1)[0] ?? "";
}
