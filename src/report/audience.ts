import { type DoubtKind, doubtsOf, reviewFields } from "../model/doubt.ts";
import type { Result } from "../model/result.ts";

/** These are about the staff's own work, and may quote a decision that no longer holds or name another student. */
const STAFF_ONLY: DoubtKind[] = ["unmarked", "gradebook", "unused-decision", "stale-decision", "markers-disagree"];

/** A Result less what only staff may see. Every report that can reach a student starts from this. */
export function forStudent(result: Result): Result {
  return {
    ...result,
    checks: result.checks.map((check) => (check.fix?.forStudent ? check : { ...check, fix: undefined })),
    ...reviewFields(doubtsOf(result).filter(({ kind }) => !STAFF_ONLY.includes(kind))),
    gradebook: result.gradebook?.state === "unmatched" ? undefined : result.gradebook,
  };
}
