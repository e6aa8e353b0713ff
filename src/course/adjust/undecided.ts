import { type CheckResult, itemOf, type Result, roundPoints } from "../../model/result.ts";
import { totalOf } from "../../report/findings.ts";
import { isPending } from "../../report/waiting.ts";
import { type Decision, mistakeOf } from "./adjustments-file.ts";
import type { Amount } from "./schema.ts";

/** The checks that an award names: a whole item, or one part of it. */
export function checksNamed(name: string, { checks }: Result): CheckResult[] {
  const wanted = name.trim().toLowerCase();
  return checks.filter(({ id }) => `${id.toLowerCase()}/`.startsWith(`${wanted}/`));
}

/**
 * The undecided ones of an item's checks, as an award leaves them. A number is the points of the whole item, its parts
 * that were judged included. A percentage is the share of the points that wait.
 */
export function settledByAward(
  checks: CheckResult[],
  amount: Amount,
  decision: Decision,
): [CheckResult, CheckResult][] {
  const pending = checks.filter(isPending);
  const [earned, waiting] = [totalOf(checks, "score"), totalOf(pending, "maxScore")];
  let left = roundPoints(amount.percent ? (waiting * amount.value) / 100 : amount.value - earned);
  if (left < 0 || left > waiting) {
    const range = `from ${earned}, which it has earned, to ${roundPoints(earned + waiting)}`;
    throw mistakeOf(decision, `The points of ${itemOf(checks[0]?.id ?? "")} can be ${range}.`);
  }
  return pending.map((check) => {
    const score = Math.min(left, check.maxScore);
    left = roundPoints(left - score);
    return [check, settled(check, score, decision.change.reason)];
  });
}

export function settled(check: CheckResult, score: number, reason = ""): CheckResult {
  if (score >= check.maxScore) return { ...check, status: "passed", score, message: "" };
  const message = [`Your marker gave ${score} of ${check.maxScore}. ${reason}`.trim(), check.message].join("\n");
  return { ...check, status: "failed", score, message, mistake: "It could not be seen to work" };
}
