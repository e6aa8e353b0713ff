import type { Location, Result } from "./result.ts";

/** A reason for a person to look at a mark. Code goes by its `kind`, never by its words. */
export interface Doubt {
  kind: DoubtKind;
  message: string;
  /** The ids of the checks whose points are in doubt. */
  checks?: string[];
  /** The files concerned, such as those that could as well have been the submission. */
  files?: string[];
  location?: Location;
  /** For the kind `spec`, the id of the question, which is the same for all the students concerned. */
  question?: string;
}

export type DoubtKind =
  /** More than one file could be the submission. `files` were not graded; `location` is in the one that was. */
  | "several-files"
  /** The grader could not judge a check, so its points wait for a person. */
  | "undecided"
  /** The guard refused code that ran, so its checks could not be judged. */
  | "guard"
  /** Several items lost points, perhaps for one fault. */
  | "charged-twice"
  /** The program's random numbers could not be chosen, so it was judged in a weaker way. */
  | "unsteered"
  /** The program imports a package that the grader does not supply. */
  | "missing-package"
  /** The program does not compile, but would earn points once mended. */
  | "salvage"
  /** A check was lost for its wording, although all of its numbers are right. */
  | "wording"
  /** So much of the class loses points in one way that the spec or its reference may be wrong. */
  | "spec"
  /** Part of the hand-in could not be read, or was typed in place of a file. */
  | "hand-in"
  /** It is not certain which attempt should count. */
  | "attempts"
  /** It is not certain whose work this is. */
  | "identity"
  /** There was nothing to grade, as `Result.status` says. */
  | "unreadable"
  | "missing"
  | "grader-error"
  /** A manual item waits for its points. */
  | "unmarked"
  /** The student matched no row of the gradebook, or several. */
  | "gradebook"
  /** The work may be late, but nothing says by how much. */
  | "late"
  /** The student has a partner's mark, and that mark waits for a decision. */
  | "partner"
  /** A decision could not be carried out, such as the waiver of a deduction that was not made. */
  | "unused-decision"
  /** A decision was about an earlier hand-in, and is not applied. */
  | "stale-decision"
  /** Two markers' files decide one thing in two ways. */
  | "markers-disagree"
  /** A reason from an earlier release or from a program that uses the library, of which only the words are known. */
  | "other";

/** All of the reasons for review, including those that were stored without a kind. */
export function doubtsOf({ review, doubts = [] }: Pick<Result, "review" | "doubts">): Doubt[] {
  const plain = review.filter((message) => !doubts.some((doubt) => doubt.message === message));
  return [...doubts, ...plain.map((message): Doubt => ({ kind: "other", message }))];
}

/** The two fields of a Result or a Submission that hold these doubts. */
export function reviewFields(doubts: Doubt[]): { review: string[]; doubts: Doubt[] } {
  return { review: doubts.map(({ message }) => message), doubts };
}
