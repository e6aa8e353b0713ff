import { type Doubt, type DoubtKind, doubtsOf } from "../model/doubt.ts";
import type { Result } from "../model/result.ts";
import { causeOf, STATUS_WORDS } from "./wording.ts";

/** What each kind of doubt means to an instructor, and what to do about it. */
export const CONCERN_WORDS: Record<DoubtKind, { title: string; advice: string }> = {
  "several-files": {
    title: "More than one file could be the submission",
    advice: "See whether the one that was graded is the one that the student meant.",
  },
  undecided: {
    title: "The grader could not judge a check",
    advice: "Read the code, and decide whether it earns those points.",
  },
  guard: {
    title: "The program does something that the grader does not allow",
    advice: "If your course allows it, give the points.",
  },
  "charged-twice": {
    title: "One fault may have been charged more than once",
    advice: "If one fix mends all of these items, waive all but one.",
  },
  unsteered: {
    title: "The grader could not choose this program's random numbers",
    advice: "It was tested less thoroughly than the others. Read how it draws them.",
  },
  "missing-package": {
    title: "The program needs a package that the grader does not have",
    advice: "If the package is allowed, run the program yourself and set its mark.",
  },
  salvage: {
    title: "The program does not compile, but a small mend earns points",
    advice: "Take the salvaged mark, or accept the mark as it is.",
  },
  wording: {
    title: "A check was lost for its wording alone",
    advice: "Its numbers are right. Waive the item if the words do not matter to you.",
  },
  spec: {
    title: "The class suggests that the spec is wrong",
    advice: "Compare it with the handout. One decision settles it for all of these students.",
  },
  "hand-in": {
    title: "Part of the hand-in could not be graded",
    advice: "Open it in the LMS, and see whether the work is in that part.",
  },
  attempts: { title: "It is not certain which attempt counts", advice: "Compare the attempts' dates in the LMS." },
  identity: { title: "It is not certain whose work this is", advice: "Check the name and the id in the LMS." },
  unreadable: {
    title: "The hand-in could not be graded",
    advice: "Ask for it again and regrade, or set a mark. Accept to leave the gradebook as it is.",
  },
  missing: {
    title: "No source code was handed in",
    advice: "Set a mark, 0 included, to enter one. Accept to leave the gradebook as it is.",
  },
  "grader-error": {
    title: "The grader failed, so there is no mark",
    advice: "Mend the cause and grade again, or set a mark.",
  },
  unmarked: { title: "Points are waiting for a person", advice: "Mark the manual items." },
  gradebook: {
    title: "The mark is not in the gradebook",
    advice: "Export the gradebook again and regrade, or enter the mark in the LMS and accept.",
  },
  partner: { title: "The partner's mark waits", advice: "Settle the partner's mark, and this one follows." },
  late: { title: "The work may be late", advice: "Look up its time in the LMS, and give the days." },
  "unused-decision": { title: "A decision had no effect", advice: "Take it back, or correct it in its file." },
  "stale-decision": {
    title: "The hand-in has changed since you decided",
    advice: "The old decision is not applied. Keep it for the new hand-in, or take it back.",
  },
  "markers-disagree": { title: "Two files decide this differently", advice: "Take back one of the two decisions." },
  other: { title: "The grader asks for a look", advice: "Read the reason and the code." },
};

/** All that still needs a person: a hand-in that could not be graded, and the doubts. */
export function concernsOf(result: Result): Doubt[] {
  const { status, settled } = result;
  if (status === "graded" || status === "compile-error" || settled?.includes(status)) return doubtsOf(result);
  const ungraded = { kind: status, message: `${STATUS_WORDS[status]}: ${causeOf(result) || "no reason given"}` };
  return [ungraded, ...doubtsOf(result)];
}

/** The concerns that a decision for this student settles. The others are settled by marking, for the class or for a partner. */
export function ownConcerns(result: Result): Doubt[] {
  return concernsOf(result).filter(({ kind }) => !["unmarked", "spec", "partner"].includes(kind));
}

/** Whether something must be decided for this student alone. A question about the spec is decided for the class. */
export function needsDecision(result: Result): boolean {
  return ownConcerns(result).length > 0;
}

/** A question about the spec that nobody has ruled on, with the students whom it concerns. */
export interface OpenQuestion {
  id: string;
  message: string;
  students: Result[];
}

export function openQuestions(results: readonly Result[]): OpenQuestion[] {
  const open = new Map<string, OpenQuestion>();
  for (const result of results) {
    for (const { question: id, message } of result.doubts ?? []) {
      if (id)
        open
          .set(id, open.get(id) ?? { id, message, students: [] })
          .get(id)
          ?.students.push(result);
    }
  }
  return [...open.values()];
}

export function reviewReasons(result: Result): string[] {
  return concernsOf(result).map(({ message }) => message.replaceAll("\n", " "));
}
