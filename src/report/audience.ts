import { type DoubtKind, doubtsOf, reviewFields } from "../model/doubt.ts";
import type { CheckResult, Result } from "../model/result.ts";

/** These are about the staff's own work. They may quote a hidden case or a past decision, or name another student. */
const STAFF_ONLY: DoubtKind[] = [
  "unmarked",
  "gradebook",
  "spec",
  "unused-decision",
  "stale-decision",
  "markers-disagree",
];
const HIDDEN = "This check is hidden, so its input and its answer are not shown.";

export interface FeedbackOptions {
  /** Gives the inputs and answers of hidden checks too. */
  showHidden?: boolean;
}

/** A Result less what only staff may see. Every report that can reach a student starts from this. */
export function forStudent(result: Result): Result {
  return {
    ...result,
    checks: result.checks.map(({ wrongAnswers, ...check }) =>
      check.fix?.forStudent ? check : { ...check, fix: undefined },
    ),
    ...reviewFields(doubtsOf(result).filter(({ kind }) => !STAFF_ONLY.includes(kind))),
    gradebook: result.gradebook?.state === "unmatched" ? undefined : result.gradebook,
  };
}

/** A Result for a file that the student is given to keep. Of a hidden check, it has only the points and the place. */
export function forFeedback(result: Result, { showHidden }: FeedbackOptions = {}): Result {
  const hidden = result.checks.filter((check) => check.hidden && !check.manual).map(({ id }) => id);
  if (showHidden || hidden.length === 0) return forStudent(result);
  const checks = result.checks.map((check) => (hidden.includes(check.id) ? withoutCases(check) : check));
  // A doubt that names no check may have come from any of them.
  const doubts = doubtsOf(result).filter(({ kind, checks }) =>
    checks ? !checks.some((id) => hidden.includes(id)) : !["guard", "wording", "undecided", "other"].includes(kind),
  );
  return forStudent({ ...result, checks, ...reviewFields(doubts) });
}

function withoutCases({ id, status, score, maxScore, hidden, causes, location, message }: CheckResult): CheckResult {
  return { id, status, score, maxScore, hidden, causes, location, message: message && HIDDEN };
}
