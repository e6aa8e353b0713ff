import { type Doubt, doubtsOf } from "../model/doubt.ts";
import {
  type CheckResult,
  itemOf,
  pendingPointsOf,
  type Result,
  roundPoints,
  unmarkedPoints,
} from "../model/result.ts";

/** The points that a person has yet to decide: those of manual items and of undecided checks. */
export function waitingPoints(result: Result): number {
  return roundPoints(unmarkedPoints(result) + pendingPointsOf(result));
}

export function isPending({ status, score, maxScore }: CheckResult): boolean {
  return status === "undecided" && score < maxScore;
}

/** Whether a doubt is the reason why points wait. Whatever its kind, only giving or withholding them settles it. */
export function isAboutPending({ checks = [] }: Pick<Doubt, "checks">, result: Result): boolean {
  return result.checks.some((check) => isPending(check) && checks.includes(check.id)) && pendingPointsOf(result) > 0;
}

/** The rubric items whose points wait because the grader could not judge them. */
export function pendingItems(result: Result): string[] {
  return pendingPointsOf(result) > 0 ? [...new Set(result.checks.filter(isPending).map(({ id }) => itemOf(id)))] : [];
}

/** Whether there was nothing to grade, and no person has given a mark instead. The score of 0 is then no judgement. */
export function isUngraded({ status, score, adjustments }: Result): boolean {
  if (score === null) return true;
  const isGiven = score > 0 || adjustments.some(({ kind }) => kind === "set");
  return status !== "graded" && status !== "compile-error" && !isGiven;
}

const UNGRADED = {
  missing: "no source code was handed in.",
  unreadable: "the hand-in could not be graded.",
  "grader-error": "the grader failed, so there is no mark.",
};

/** Why the score is not yet a mark that a gradebook may take. Absent when it is one. */
export function whyMarkWaits(result: Result): string | undefined {
  if (unmarkedPoints(result) > 0) return "a person has points to mark.";
  if (pendingPointsOf(result) > 0) return "a person has to decide points that the grader could not judge.";
  if (isUngraded(result)) return UNGRADED[result.status as keyof typeof UNGRADED];
  const kinds = doubtsOf(result).map(({ kind }) => kind);
  if (kinds.includes("salvage")) return "a person has to decide on the salvaged mark.";
  if (kinds.includes("partner")) return "the partner's mark is not settled yet.";
  if (kinds.includes("identity")) return "it is not certain whose work this is.";
  return kinds.includes("markers-disagree") ? "two decisions disagree." : undefined;
}
