import { doubtsOf, reviewFields } from "../../model/doubt.ts";
import { type CheckResult, type Deduction, type Location, type Result, roundPoints } from "../../model/result.ts";
import { parseKey } from "../../model/signature.ts";
import { type DeductionId, type Spec, subjectsOf } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Submission } from "../../model/submission.ts";
import { chargeOnce } from "./charge-once.ts";
import type { Finding, Findings } from "./findings.ts";
import { packagingFault } from "./packaging.ts";
import { salvaged } from "./salvaged.ts";

/** Counts the points. Nothing is run here, so a change of weights needs no new grading. */
export function score(submission: Submission, findings: Findings, spec: Spec): Result {
  const asIs = scoreAsFound(submission, findings, spec);
  if (!findings.salvage) return asIs;
  const { language, isolation } = findings;
  const mended = scoreAsFound(submission, { ...findings.salvage.findings, language, isolation }, spec);
  return salvaged(asIs, mended, findings.salvage.edits, spec.deductions.compile);
}

function scoreAsFound(submission: Submission, findings: Findings, spec: Spec): Result {
  const each = spec.checks.map(({ id, points, hidden, test }, at): CheckResult => {
    if (test.kind === "manual")
      return { id, status: "unmarked", score: 0, maxScore: points, message: "", manual: true };
    const {
      status,
      message,
      share = 0,
      slip,
      ...rest
    }: Finding = findings.checks[at] ?? { status: "skipped", message: "" };
    const earned = status === "failed" || status === "skipped" ? partOf(points, share) : points;
    const shown = rest.fix && spec.slips.showFix && { fix: { ...rest.fix, forStudent: true } };
    return { id, status, score: earned, maxScore: points, message, ...(hidden && { hidden }), ...rest, ...shown };
  });
  const checks = spec.slips.chargeOnce ? chargeOnce(each, findings.checks) : each;
  for (const { method, costs, say } of spec.habits) {
    const habit = findings.habits.find((found) => found.method === method);
    if (habit) charge(checks, spec, (subject) => subject === method, costs, say, habit.location);
  }
  for (const { className, key, message, file, line, neededBy } of spec.deductions.signatures === undefined
    ? findings.signatures
    : []) {
    const isOwn = (subject: MethodKey): boolean =>
      key ? subject === key : spec.classes.length === 1 || parseKey(subject).className === className;
    charge(
      checks,
      spec,
      spec.checks.flatMap(subjectsOf).some(isOwn) ? isOwn : (subject) => parseKey(subject).className === neededBy,
      spec.signatureCosts,
      message,
      { file, line },
    );
  }

  const deductions = findings.status === "graded" ? deductionsFor(submission, findings, spec) : [];
  const sum = (points: number[]): number => roundPoints(points.reduce((total, more) => total + more, 0));
  const earned = sum([...checks.map((check) => check.score), ...deductions.map(({ points }) => -points)]);
  return {
    formatVersion: 1,
    id: submission.id,
    name: submission.name,
    assignment: { name: spec.name, title: spec.title },
    status: findings.status,
    score: findings.status === "grader-error" ? null : Math.max(0, earned),
    maxScore: sum(checks.map(({ maxScore }) => maxScore)),
    message: findings.message,
    location: findings.location,
    checks,
    deductions,
    adjustments: [],
    ...reviewFields([...doubtsOf(submission), ...findings.doubts]),
    notices: [...submission.notices, ...findings.notices],
    uncheckedPoints: spec.withheld?.points,
    language: findings.language,
    isolation: findings.isolation,
    submittedAt: submission.submittedAt,
    late: submission.late,
    sources: submission.sources.filter(({ path }) => findings.files.includes(path)),
  };
}

/** Rounded down, so that a check which failed never shows all of its points. */
function partOf(points: number, share: number): number {
  return Math.floor(points * share * 100 + 1e-6) / 100;
}

/** Takes points from the first check of the method that still has some. */
function charge(
  checks: CheckResult[],
  spec: Spec,
  concerns: (subject: MethodKey) => boolean,
  costs: number,
  message: string,
  location?: Location,
): void {
  const own = checks.filter((_, at) => {
    const check = spec.checks[at];
    const isCharged = check && !(check.test.kind === "cases" && check.test.asWritten);
    return isCharged && subjectsOf(check).some(concerns);
  });
  const check = own.find(({ score }) => score > 0);
  if (!check) return;
  Object.assign(check, {
    status: "failed",
    score: roundPoints(Math.max(0, check.score - costs)),
    message,
    mistake: message,
    location,
    causes: undefined,
  });
}

function deductionsFor(submission: Submission, { signatures, slips }: Findings, spec: Spec): Deduction[] {
  const [first] = signatures;
  const more = signatures.length > 4 ? [`And ${signatures.length - 4} more.`] : [];
  const packaging = spec.handIn && packagingFault(submission, spec.handIn);
  const found: [DeductionId, Omit<Deduction, "id" | "points"> | undefined][] = [
    [
      "signatures",
      first && {
        message: [...signatures.slice(0, 4).map(({ message }) => message), ...more].join(" "),
        location: { file: first.file, line: first.line },
      },
    ],
    ["packaging", packaging ? { message: packaging } : undefined],
    ["format", slips.format],
    ["prompts", slips.prompts],
  ];
  return found.flatMap(([id, fault]) => {
    const points = spec.deductions[id];
    return fault && points ? [{ id, points, ...fault }] : [];
  });
}
