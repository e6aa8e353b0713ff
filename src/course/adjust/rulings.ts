import type { Ruling } from "../../model/decision.ts";
import { type Doubt, doubtsOf, reviewFields } from "../../model/doubt.ts";
import { type Adjustment, type CheckResult, itemOf, type Result } from "../../model/result.ts";
import type { SpecQuestion } from "../../model/spec-question.ts";
import { type Conceded, conceding, disputedIn, isExcused } from "../questions/disputes.ts";
import { withChecks } from "./awards.ts";

/** The Result with the points that the instructor's rulings give back, and a doubt for each question that is open. */
export function withRulings(result: Result, questions: readonly SpecQuestion[], rulings: Map<string, Ruling>): Result {
  const conceded = questions.flatMap((question) => {
    const rule = rulings.get(question.id)?.rule;
    return rule && rule !== "keep" ? conceding(question, rule) : [];
  });
  const ruled = conceded.length > 0 ? withConcessions(result, conceded) : result;
  const doubts = questions.flatMap((question): Doubt[] => {
    const checks = rulings.has(question.id) ? undefined : disputedIn(ruled, question);
    return checks ? [{ kind: "spec", message: question.message, checks, question: question.id }] : [];
  });
  return doubts.length > 0 ? { ...ruled, ...reviewFields([...doubtsOf(ruled), ...doubts]) } : ruled;
}

export function withConcessions(result: Result, conceded: Conceded[]): Result {
  const excused = result.checks.filter((check) => isExcused(check, conceded));
  const isCleared = (item: string): boolean =>
    excused.some(({ id }) => itemOf(id) === item) &&
    result.checks.every((it) => itemOf(it.id) !== item || it.status !== "failed" || excused.includes(it));
  const followers = result.checks.filter(
    ({ status, causes = [] }) => status !== "undecided" && causes.length > 0 && causes.map(itemOf).every(isCleared),
  );
  const waived = result.deductions.filter(({ id }) =>
    conceded.some(({ dispute }) => dispute.kind === "deduction" && dispute.id === id),
  );
  if (excused.length + waived.length === 0) return result;
  const cleared = new Map([...excused, ...followers].map((check) => [check, asPassed(check)]));
  const ids = [...cleared.keys()].map(({ id }) => id);
  const items = new Set([...excused, ...waived].map(({ id }) => itemOf(id)));
  const told = [...items].map((item): Adjustment => {
    return { kind: "ruling", points: 0, reason: `Your instructor has changed ${item} for the whole class.` };
  });
  const doubts = doubtsOf(result).filter(({ checks }) => !checks?.length || !checks.every((id) => ids.includes(id)));
  const deductions = result.deductions.filter((deduction) => !waived.includes(deduction));
  return {
    ...withChecks(result, cleared, deductions),
    ...reviewFields(doubts),
    adjustments: [...result.adjustments, ...told],
  };
}

function asPassed({ id, maxScore, hidden }: CheckResult): CheckResult {
  return { id, status: "passed", score: maxScore, maxScore, message: "", ...(hidden && { hidden }) };
}
