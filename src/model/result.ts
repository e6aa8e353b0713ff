import type { Doubt, DoubtKind } from "./doubt.ts";

/** The one record of a graded submission. Every report is a function of it. */
export interface Result {
  formatVersion: 1;
  /** The LMS's key for the student, else the entry's name. */
  id: string;
  name?: string;
  assignment: { name: string; title: string };
  status: Status;
  /** With deductions and adjustments. Null for `grader-error`, which is never a zero, unless the instructor set it. */
  score: number | null;
  maxScore: number;
  /** The points of `undecided` checks, which wait for a person and are not in `score`. Absent when there are none. */
  pendingPoints?: number;
  /** Why there is no ordinary mark: the compiler's errors, or what was wrong with the hand-in or the grader. */
  message?: string;
  /** The line of the compiler's first error. */
  location?: Location;
  checks: CheckResult[];
  deductions: Deduction[];
  /** The instructor's changes, from `--adjust`. */
  adjustments: Adjustment[];
  /** Reasons for a person to look at this mark. Empty when there is no doubt. */
  review: string[];
  /** The same reasons, each with its kind. Absent in results of the first release; read them through `doubtsOf`. */
  doubts?: Doubt[];
  /** The kinds of reason for review that a person has settled. */
  settled?: DoubtKind[];
  /** What a person wrote about the work. */
  comments?: Comment[];
  /** What became of the mark in the gradebook, where one was filled in. */
  gradebook?: GradebookEntry;
  /** In a class, a digest of all that was handed in. A decision holds only for the hand-in that it was about. */
  fingerprint?: string;
  /** For a program that does not compile: what it earns once mended. */
  salvage?: Salvage;
  /** What was done to the hand-in at no cost, such as files left out. */
  notices: string[];
  /** The compiler's warnings, and a leak of memory where no deduction is made for it. */
  notes?: Note[];
  /** Points of hidden checks that a student pack could not check. They are not in `maxScore`. */
  uncheckedPoints?: number;
  language?: LanguageName;
  /** What contained the student's code; absent when none of it ran. */
  isolation?: IsolationName;
  /** As the LMS gave it: ISO 8601, with an offset only if the LMS gave one. */
  submittedAt?: string;
  /** The LMS's own late flag, where it gives no time. */
  late?: boolean;
  /** The student's files that were graded. */
  sources: SourceText[];
}

export type Status = "graded" | "compile-error" | "unreadable" | "missing" | "grader-error";
/** The `name` of an entry of the registry of languages. */
export type LanguageName = string;
export type IsolationName = "guard" | "guard+user" | "guard+bubblewrap" | "guard+landlock" | "guard+sandbox-exec";

/**
 * - `failed` holds a fault. With a `maxScore` of 0 it is a note.
 * - `consequence` went wrong only through the faults in `causes`, and keeps its points.
 * - `undecided` could not be seen to pass or to fail. Its points wait for a person, and its score of 0 is no judgement.
 * - `skipped` never ran, because the submission as a whole could not.
 * - `unmarked` is a manual item that no person has marked yet. Its score of 0 is no judgement.
 */
export type CheckStatus = "passed" | "failed" | "consequence" | "undecided" | "skipped" | "unmarked";

export interface CheckResult {
  /** A rubric item, or `item/part`. */
  id: string;
  status: CheckStatus;
  score: number;
  maxScore: number;
  /** Plain text that stands alone: the input, what happened, how often, and the hint. Empty for a pass. */
  message: string;
  /** Students see this check only once marks are published. */
  hidden?: boolean;
  /** The rubric items that hold the fault: for a consequence, and for a failed test that is judged as written. */
  causes?: string[];
  /** The faulty method, or the line that crashed. */
  location?: Location;
  difference?: Difference;
  /** A short line that is the same for all students who fail in the same way. */
  mistake?: string;
  /** A person awards its points. */
  manual?: boolean;
  /** The line that holds the fault, where one was found. */
  suspect?: Suspect;
  /** The edits that make the check pass. They give the answer away, so only staff see them unless `forStudent`. */
  fix?: { edits: LineEdit[]; forStudent?: boolean };
  /** What the failing case wrote to standard error. */
  errorOutput?: string;
  /** Set where every case ran as written, and these answers are the whole reason for the loss. */
  wrongAnswers?: WrongAnswers;
  /** The loss is for a class, method or file that is missing or wrongly declared. */
  declaration?: boolean;
  /** For a `lint` check: what the linter found, up to the first 200. */
  lintFindings?: LintFinding[];
  /** In a class, a digest of the faulty method that is the same whatever its names and layout. */
  methodShape?: string;
}

export interface WrongAnswers {
  count: number;
  /** It is the same for students who give the same wrong answers, and `inputsDigest` for those who fail the same cases. */
  digest: string;
  inputsDigest: string;
  /** The first ten. */
  cases: WrongAnswer[];
}

/** All three are written as a spec would write them, whatever the student's language. */
export interface WrongAnswer {
  input: string;
  expected: string;
  actual: string;
}

export interface LintFinding extends Location {
  message: string;
}

export interface Suspect extends Location {
  /** The method that the line is in. */
  method?: string;
  /** No edit was proven to mend the check; the line is only where the failing cases point. */
  guess?: boolean;
  /** With `guess`: it is the line on which the program crashed. */
  crash?: boolean;
}

/** One line of a source file, before and after a change. */
export interface LineEdit extends Omit<Location, "endLine"> {
  before: string;
  after: string;
}

export interface Salvage {
  score: number;
  /** Each with what it does, as in "line 80 has its semicolon". */
  edits: (LineEdit & { mend: string })[];
}

export interface Location {
  /** One of `Result.sources`. */
  file: string;
  line: number;
  endLine?: number;
  /** In a notebook, whose code cells are graded as one text: the number of the code cell, and the line in it. */
  cell?: { number: number; line: number };
}

/** Two texts as a terminal would show them, typed answers included. */
export interface Difference {
  expected: string;
  actual: string;
}

/** A remark on a line of the program, which fails no case. */
export interface Note {
  kind: "warning" | "leak";
  message: string;
  location?: Location;
}

export interface Deduction {
  id: string;
  /** Positive: the points taken off. */
  points: number;
  message: string;
  location?: Location;
  difference?: Difference;
}

export interface Adjustment {
  /** Absent in results of the first release. */
  kind?: AdjustmentKind;
  /** Signed: the change to the mark. */
  points: number;
  reason: string;
  /** For a waiver, the deduction or the item. */
  item?: string;
}

export type AdjustmentKind =
  "add" | "take" | "set" | "waive" | "late" | "extend" | "salvage" | "grade" | "sameAs" | "ruling";

export interface Comment {
  text: string;
  /** For a reusable comment: its manual item, and the points that it takes from it. */
  item?: string;
  points?: number;
  location?: Location;
}

export interface GradebookEntry {
  /** A cell that is `kept` is as the export had it. An `unmatched` student has no row, or more than one. */
  state: "entered" | "kept" | "unmatched";
  /** The text that the cell now holds. */
  cell: string;
  /** The column's maximum, where the export gives one. */
  outOf?: number;
  /** Why the mark was not entered. */
  why?: string;
}

export interface SourceText {
  path: string;
  text: string;
}

/** The content of `results.json`. */
export interface ClassResults {
  formatVersion: 1;
  submissions: Result[];
}

/** The points that a person has yet to mark. While there are any, `score` is not the student's mark. */
export function unmarkedPoints({
  status,
  checks,
  adjustments,
}: Pick<Result, "status" | "checks" | "adjustments">): number {
  const hasWork = status === "graded" || status === "compile-error";
  if (!hasWork || adjustments.some(({ kind }) => kind === "set")) return 0;
  return roundPoints(checks.reduce((total, check) => total + (check.status === "unmarked" ? check.maxScore : 0), 0));
}

/** The points of undecided checks that no person has settled yet. While there are any, `score` is not the final mark. */
export function pendingPointsOf({ checks, adjustments }: Pick<Result, "checks" | "adjustments">): number {
  if (adjustments.some(({ kind }) => kind === "set")) return 0;
  const undecided = checks.filter(({ status }) => status === "undecided");
  return roundPoints(undecided.reduce((total, { maxScore, score }) => total + maxScore - score, 0));
}

/** Whether every point but the manual ones was earned. Where a spec gives no points, no check may have failed. */
export function lostNothing(result: Result): boolean {
  if (pendingPointsOf(result) > 0) return false;
  if (result.maxScore === 0 && result.checks.some(({ status }) => status === "failed")) return false;
  return result.status === "graded" && roundPoints((result.score ?? 0) + unmarkedPoints(result)) >= result.maxScore;
}

export function itemOf(checkId: string): string {
  return checkId.split("/")[0] ?? checkId;
}

/** Keeps sums such as 0.1 + 0.2 from showing in a mark. */
export function roundPoints(points: number): number {
  return Math.round(points * 100) / 100;
}
