import type { ReusableComment } from "../../model/decision.ts";
import { doubtsOf, reviewFields } from "../../model/doubt.ts";
import { type CheckResult, type Comment, type Result, roundPoints } from "../../model/result.ts";
import { isAboutPending, isPending } from "../../report/waiting.ts";
import { didYouMean } from "../../support/nearest.ts";
import { type Decision, mistakeOf, unusedDecision } from "./adjustments-file.ts";
import { pointsOf } from "./schema.ts";
import { checksNamed, settled, settledByAward } from "./undecided.ts";

/** What a person has said of one manual item. */
interface Marking {
  award?: number;
  reason?: string;
  comments: Comment[];
  /** The comments whose points are still to be taken off, by the place where each was first given. */
  costs: Map<Comment, number>;
  given: Set<ReusableComment>;
}

/**
 * The Result with its manual items marked and its undecided items settled. A manual item starts from its award, or from
 * full points if it has only comments. Each comment takes its points off once, however many lines have it, down to 0.
 */
export function withAwards(result: Result, decisions: Decision[], reusable: Map<string, ReusableComment>): Result {
  const markings = new Map<CheckResult, Marking>();
  const changed = new Map<CheckResult, CheckResult>();
  const comments: Comment[] = [];
  const unused: string[] = [];
  function markingOf(item: string, decision: Decision): [CheckResult, Marking] | undefined {
    const check = checksNamed(item, result).find(({ manual }) => manual);
    // A decision from the page was right when it was made, so it is the spec or the grader that has changed since.
    if (!check && !decision.change.handIn) throw notManual(item, result, decision);
    if (!check) return void unused.push(`${item} was marked, but has no points that wait for a person now.`);
    if (!markings.has(check)) markings.set(check, { comments: [], costs: new Map(), given: new Set() });
    return [check, markings.get(check) as Marking];
  }
  for (const decision of decisions) {
    const { award, comment, remark, accept, reason, file, line, includesComments } = decision.change;
    const location = file && line ? { file, line } : undefined;
    if (accept === "undecided") {
      for (const check of result.checks.filter(isPending)) changed.set(check, settled(check, check.maxScore));
    }
    for (const [item, amount] of Object.entries(award ?? {})) {
      const named = checksNamed(item, result);
      if (named.some(isPending)) {
        for (const [check, after] of settledByAward(named, amount, decision)) changed.set(check, after);
        continue;
      }
      const [check, marking] = markingOf(item, decision) ?? [];
      if (!check || !marking) continue;
      marking.award = checkedAward(roundPoints(pointsOf(amount, check.maxScore)), check, decision);
      marking.reason = reason;
      if (includesComments) marking.costs.clear();
    }
    const said = comment === undefined ? undefined : reusable.get(comment);
    const [check, marking] = (said && markingOf(said.item, decision)) ?? [];
    if (said && check && marking) {
      const told = { text: said.text, item: check.id, points: 0, location };
      comments.push(told);
      if (marking.given.has(said)) continue;
      marking.given.add(said);
      marking.comments.push(told);
      marking.costs.set(told, said.take);
    }
    if (remark) comments.push({ text: remark, location });
  }
  for (const [check, marking] of markings) changed.set(check, marked(check, marking));
  const after = withChecks(result, changed);
  const open = doubtsOf(result).filter((doubt) => !isAboutPending(doubt, result) || isAboutPending(doubt, after));
  const doubts = [...open, ...unused.map(unusedDecision)];
  return { ...after, ...reviewFields(doubts), ...(comments.length > 0 && { comments }) };
}

/** The Result with some checks replaced, and its score moved to match. */
export function withChecks(
  result: Result,
  changed: Map<CheckResult, CheckResult>,
  deductions: Result["deductions"] = result.deductions,
): Result {
  const after = { ...result, deductions, checks: result.checks.map((check) => changed.get(check) ?? check) };
  const gain = Math.max(balanceOf(after), 0) - Math.max(balanceOf(result), 0);
  return { ...after, score: result.score === null ? null : roundPoints(result.score + gain) };
}

/** The points less the deductions. It is below 0 where a deduction met the mark's floor. */
export function balanceOf({ checks, deductions }: Result): number {
  const earned = checks.reduce((total, check) => total + check.score, 0);
  return deductions.reduce((total, { points }) => total - points, earned);
}

/** Also notes on each comment what it took, which is never more than the item had left. */
function marked(check: CheckResult, { award, reason, comments, costs }: Marking): CheckResult {
  let score = award ?? check.maxScore;
  for (const [comment, take] of costs) {
    comment.points = Math.min(take, score);
    score = roundPoints(score - comment.points);
  }
  const status = score < check.maxScore ? "failed" : "passed";
  const gave = (award ?? check.maxScore) < check.maxScore && `Your marker gave ${award} of ${check.maxScore}.`;
  const told = [reason ?? gave, ...comments.map(({ text, points }) => (points ? `${text} (-${points})` : text))];
  return { ...check, status, score, message: told.filter(Boolean).join("\n") };
}

function notManual(item: string, { checks }: Result, decision: Decision): Error {
  const ids = checks.filter(({ manual }) => manual).map(({ id }) => id);
  const fix = ids.length > 0 ? didYouMean(item, ids) : "The spec has none: use add or take.";
  return mistakeOf(decision, `"${item}" is not a manual item. ${fix}`);
}

function checkedAward(points: number, { id, maxScore }: CheckResult, decision: Decision): number {
  if (points <= maxScore || decision.change.aboveMax) return points;
  throw mistakeOf(
    decision,
    `${id} is given ${points}, above its maximum of ${maxScore}. Lower it, or add aboveMax: true in the adjustments file.`,
  );
}
