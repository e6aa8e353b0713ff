import type { Rule } from "../../model/decision.ts";
import type { CheckResult, Result, WrongAnswer } from "../../model/result.ts";
import type { Dispute, SpecQuestion } from "../../model/spec-question.ts";

/** A dispute that the instructor has decided for the class, by accepting its answers or by dropping the cases. */
export interface Conceded {
  dispute: Dispute;
  rule: Exclude<Rule, "keep">;
}

/** It holds the spec's answer too, so that a ruling ends by itself once the spec is mended. */
export function answerKey({ input, expected, actual }: WrongAnswer): string {
  return JSON.stringify([input, expected, actual.trim().replace(/\s+/g, " ")]);
}

export function conceding({ disputes }: SpecQuestion, rule: Conceded["rule"]): Conceded[] {
  return disputes.map((dispute) => ({ dispute, rule }));
}

/** Whether nothing is left of a check's failure. One wrong answer that is not conceded still fails it. */
export function isExcused(check: CheckResult, conceded: Conceded[]): boolean {
  const { id, status, wrongAnswers } = check;
  if (status !== "failed") return false;
  if (!wrongAnswers) return conceded.some(({ dispute }) => isChargedAs(check, dispute));
  if (stillWrong(check, conceded).length > 0) return false;
  if (wrongAnswers.cases.length >= wrongAnswers.count) return true;
  return conceded.some(({ dispute, rule }) => {
    if (dispute.kind !== "answers" || dispute.check !== id) return false;
    return (
      dispute.digest === wrongAnswers.digest || (rule === "drop" && dispute.inputsDigest === wrongAnswers.inputsDigest)
    );
  });
}

/** The wrong answers that a check lists, less those that are conceded. */
export function stillWrong({ id, wrongAnswers }: CheckResult, conceded: Conceded[]): WrongAnswer[] {
  const isConceded = (wrong: WrongAnswer, { dispute, rule }: Conceded): boolean =>
    dispute.kind === "answers" &&
    dispute.check === id &&
    dispute.cases.some((it) => answerKey(it) === answerKey(rule === "drop" ? { ...wrong, actual: it.actual } : wrong));
  return wrongAnswers?.cases.filter((wrong) => !conceded.some((it) => isConceded(wrong, it))) ?? [];
}

/** The ids of the checks and deductions in which a student is part of a dispute. Absent if they are not. */
export function disputedIn(result: Result, question: SpecQuestion): string[] | undefined {
  const ids = question.disputes.flatMap((dispute) => {
    if (dispute.kind === "status") return [];
    if (dispute.kind === "deduction") return result.deductions.some(({ id }) => id === dispute.id) ? dispute.id : [];
    const check = result.checks.find(({ id }) => id === dispute.check);
    const answers = dispute.kind === "answers" ? dispute.cases.map(answerKey) : [];
    const agrees = check?.wrongAnswers?.cases.some((wrong) => answers.includes(answerKey(wrong)));
    return check && (agrees || isExcused(check, [{ dispute, rule: "drop" }])) ? check.id : [];
  });
  const hasStatus = question.disputes.some((it) => it.kind === "status" && it.status === result.status);
  return ids.length > 0 || hasStatus ? ids : undefined;
}

function isChargedAs({ id, declaration, mistake }: CheckResult, dispute: Dispute): boolean {
  if (dispute.kind !== "check" || dispute.check !== id) return false;
  return dispute.mistake === undefined ? Boolean(declaration) : dispute.mistake === mistake;
}
