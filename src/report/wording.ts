import { type IsolationName, type Location, type Result, roundPoints, type Status } from "../model/result.ts";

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
  unreadable: "What was handed in could not be read.",
  missing: "No work was found to grade.",
  "grader-error": "The grader could not do its work. That is no fault of the program, and not a zero.",
};

const ISOLATION_WORDS: Record<IsolationName, string> = {
  guard: "the guard alone",
  "guard+user": "the guard and a separate user",
  "guard+bubblewrap": "the guard and bubblewrap",
};

/** What a report says last: the points that it could not check, and the isolation. */
export function smallPrint({ uncheckedPoints, isolation }: Result): string[] {
  return [
    ...(uncheckedPoints ? [`Not checked here: hidden checks worth ${count(uncheckedPoints, "more point")}.`] : []),
    ...(isolation ? [`Isolation: ${ISOLATION_WORDS[isolation]}.`] : []),
  ];
}

export function markOf({ score, maxScore }: Result): string {
  return score === null ? "no mark" : `${score}/${maxScore}`;
}

export function studentOf({ id, name }: Result): string {
  return name && name !== id ? `${name} (${id})` : id;
}

export function fileAndLine({ file, line }: Location): string {
  return `${file}:${line}`;
}

export function signed(points: number): string {
  return `${points > 0 ? "+" : ""}${roundPoints(points)}`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function firstLine(text: string): string {
  return text.trim().split(/\r?\n/, 1)[0] ?? "";
}
