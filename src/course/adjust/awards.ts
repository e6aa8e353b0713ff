import type { ReusableComment } from "../../model/decision.ts";
import { type CheckResult, type Comment, type Result, roundPoints } from "../../model/result.ts";
import { didYouMean } from "../../support/nearest.ts";
import { type Decision, mistakeOf } from "./adjustments-file.ts";
import { pointsOf } from "./schema.ts";

/** What a person has said of one manual item. */
interface ItemDecisions {
  award?: number;
  reason?: string;
  comments: Set<ReusableComment>;
}

/**
 * The Result with its manual items marked. An item starts from its award, or from full points if it has only comments,
 * and each comment takes its points off once, however many lines have it, down to 0.
 */
export function withAwards(result: Result, decisions: Decision[], reusable: Map<string, ReusableComment>): Result {
  const byCheck = new Map<CheckResult, ItemDecisions>();
  const decidedOn = (check: CheckResult): ItemDecisions => {
    if (!byCheck.has(check)) byCheck.set(check, { comments: new Set() });
    return byCheck.get(check) as ItemDecisions;
  };
  const comments: Comment[] = [];
  for (const decision of decisions) {
    const { award, comment, remark, reason, file, line } = decision.change;
    const location = file && line ? { file, line } : undefined;
    for (const [item, amount] of Object.entries(award ?? {})) {
      const check = manualCheck(result, item, decision);
      const decided = decidedOn(check);
      decided.award = checkedAward(roundPoints(pointsOf(amount, check.maxScore)), check, decision);
      decided.reason = reason;
    }
    const said = comment === undefined ? undefined : reusable.get(comment);
    if (said) {
      const check = manualCheck(result, said.item, decision);
      const decided = decidedOn(check);
      comments.push({ text: said.text, item: check.id, points: decided.comments.has(said) ? 0 : said.take, location });
      decided.comments.add(said);
    }
    if (remark) comments.push({ text: remark, location });
  }
  if (byCheck.size === 0 && comments.length === 0) return result;
  const checks = result.checks.map((check) => marked(check, byCheck.get(check)));
  const gain = Math.max(balanceOf({ ...result, checks }), 0) - Math.max(balanceOf(result), 0);
  const score = result.score === null ? null : roundPoints(result.score + gain);
  return { ...result, checks, score, ...(comments.length > 0 && { comments }) };
}

/** The points less the deductions. It is below 0 where a deduction met the mark's floor. */
export function balanceOf({ checks, deductions }: Result): number {
  const earned = checks.reduce((total, check) => total + check.score, 0);
  return deductions.reduce((total, { points }) => total - points, earned);
}

function marked(check: CheckResult, decided: ItemDecisions | undefined): CheckResult {
  if (!decided) return check;
  const comments = [...decided.comments];
  const left = comments.reduce((points, { take }) => points - take, decided.award ?? check.maxScore);
  const score = Math.max(roundPoints(left), 0);
  const status = score < check.maxScore ? "failed" : "passed";
  const told = [
    decided.reason ?? [],
    comments.map(({ text, take }) => (take > 0 ? `${text} (-${take})` : text)),
  ].flat();
  const message = told.join("\n") || (status === "failed" ? `Your marker gave ${score} of ${check.maxScore}.` : "");
  return { ...check, status, score, message };
}

function manualCheck({ checks }: Result, item: string, decision: Decision): CheckResult {
  const manual = checks.filter((check) => check.manual);
  const check = manual.find(({ id }) => id.toLowerCase() === item.trim().toLowerCase());
  if (check) return check;
  const ids = manual.map(({ id }) => id);
  const fix = ids.length > 0 ? didYouMean(item, ids) : "The spec has none: use add or take.";
  throw mistakeOf(decision, `"${item}" is not a manual item. ${fix}`);
}

function checkedAward(points: number, { id, maxScore }: CheckResult, decision: Decision): number {
  if (points <= maxScore || decision.change.aboveMax) return points;
  throw mistakeOf(
    decision,
    `${id} is given ${points}, above its maximum of ${maxScore}. Lower it, or add aboveMax: true in the adjustments file.`,
  );
}
