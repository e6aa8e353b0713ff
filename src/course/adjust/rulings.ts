import type { Ruling } from "../../model/decision.ts";
import { type Doubt, doubtsOf, reviewFields } from "../../model/doubt.ts";
import { type Adjustment, type CheckResult, itemOf, type Result } from "../../model/result.ts";
import type { SpecQuestion } from "../../model/spec-question.ts";
import { type Conceded, conceding, disputedIn, isExcused, stillWrong } from "../questions/disputes.ts";
import { withChecks } from "./awards.ts";

/** The Result with the points that the instructor's rulings give back, and a doubt for each question that is open. */
export function withRulings(result: Result, questions: readonly SpecQuestion[], rulings: Map<string, Ruling>): Result {
  const conceded = questions.flatMap((question) => {
    const rule = rulings.get(question.id)?.rule;
    return rule && rule !== "keep" ? conceding(question, rule) : [];
  });
  const ruled = conceded.length > 0 ? retold(withConcessions(result, conceded), conceded) : result;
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

/** A check that still fails must not be explained by a case that no longer counts. */
function retold(result: Result, conceded: Conceded[]): Result {
  const checks = result.checks.map((check): CheckResult => {
    const [first] = stillWrong(check, conceded);
    if (!check.wrongAnswers || first === check.wrongAnswers.cases[0]) return check;
    const mistake = first
      ? `${first.input} gave ${first.actual}, expected ${first.expected}`
      : "It is wrong in more cases than the class";
    return {
      ...check,
      message: `${mistake}.`,
      mistake,
      difference: undefined,
      errorOutput: undefined,
      suspect: undefined,
      fix: undefined,
    };
  });
  return { ...result, checks };
}

function asPassed({ id, maxScore, hidden }: CheckResult): CheckResult {
  return { id, status: "passed", score: maxScore, maxScore, message: "", ...(hidden && { hidden }) };
}
