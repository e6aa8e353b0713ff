import { type Doubt, doubtsOf, reviewFields } from "../../model/doubt.ts";
import { withCell } from "../../model/notebook.ts";
import type { SourceText } from "../../model/result.ts";
import { type CheckResult, type Deduction, pendingPointsOf, type Result, roundPoints } from "../../model/result.ts";
import type { Check, DeductionId, Spec } from "../../model/spec.ts";
import type { Submission } from "../../model/submission.ts";
import { packagingFault } from "../attribute/packaging.ts";
import { type Verdict, verdictsOn } from "../attribute/verdict.ts";
import type { CheckEvidence, Evidence } from "../observe/evidence.ts";
import { reasonFor, wordsFor } from "./check-words.ts";
import { salvaged } from "./salvaged.ts";

const SIGNATURES_SHOWN = 4;

/** Turns the evidence into the record. Nothing is run here, so a change of weights needs no new grading. */
export function resultOf(submission: Submission, evidence: Evidence, spec: Spec): Result {
  const asIs = resultAsFound(submission, evidence, spec);
  if (!evidence.salvage) return asIs;
  const { language, isolation } = evidence;
  const mended = resultAsFound(submission, { ...evidence.salvage.evidence, language, isolation }, spec);
  return salvaged(asIs, mended, evidence.salvage.edits, spec.deductions.compile);
}

function resultAsFound(submission: Submission, evidence: Evidence, spec: Spec): Result {
  const verdicts = verdictsOn(evidence, spec);
  const checks = spec.checks
    .map((check, at) => checkResult(check, verdicts[at] as Verdict, evidence.checks[at], spec))
    .map((check) => withCells(check, submission.sources));
  const deductions = evidence.status === "graded" ? deductionsFor(submission, evidence, spec) : [];
  const notes = evidence.notes?.filter(({ kind }) => kind !== "leak" || !spec.deductions.leaks);
  const sum = (points: number[]): number => roundPoints(points.reduce((total, more) => total + more, 0));
  const earned = sum([...checks.map((check) => check.score), ...deductions.map(({ points }) => -points)]);
  return {
    formatVersion: 1,
    id: submission.id,
    name: submission.name,
    assignment: { name: spec.name, title: spec.title },
    status: evidence.status,
    score: evidence.status === "grader-error" ? null : Math.max(0, earned),
    maxScore: sum(checks.map(({ maxScore }) => maxScore)),
    pendingPoints: pendingPointsOf({ checks, adjustments: [] }) || undefined,
    message: evidence.message,
    location: evidence.location && withCell(evidence.location, submission.sources),
    checks,
    deductions,
    adjustments: [],
    ...reviewFields([...doubtsOf(submission), ...evidence.doubts, ...doubtsAbout(spec.checks, verdicts)]),
    notices: [...submission.notices, ...evidence.notices],
    notes: notes?.length ? notes : undefined,
    uncheckedPoints: spec.withheld?.points,
    language: evidence.language,
    isolation: evidence.isolation,
    submittedAt: submission.submittedAt,
    late: submission.late,
    sources: submission.sources.filter(({ path }) => evidence.files.includes(path)),
  };
}

function withCells(check: CheckResult, sources: SourceText[]): CheckResult {
  const { location, suspect, fix } = check;
  return {
    ...check,
    ...(location && { location: withCell(location, sources) }),
    ...(suspect && { suspect: withCell(suspect, sources) }),
    ...(fix && { fix: { ...fix, edits: fix.edits.map((edit) => withCell(edit, sources)) } }),
  };
}

function checkResult(check: Check, verdict: Verdict, seen: CheckEvidence | undefined, { slips }: Spec): CheckResult {
  const { id, points, hidden } = check;
  const { status, score, causes, surcharge } = verdict;
  if (status === "unmarked") return { id, status, score, maxScore: points, message: "", manual: true };
  const { suspect, fix } = (status === "failed" && !surcharge && seen) || {};
  return {
    id,
    status,
    score,
    maxScore: points,
    ...wordsFor(verdict, check),
    ...(hidden && { hidden }),
    causes,
    suspect,
    fix: fix && slips.showFix ? { ...fix, forStudent: true } : fix,
  };
}

/** Only the sighting that a verdict rests on can raise a doubt. One reason that holds for several checks is given once. */
function doubtsAbout(checks: Check[], verdicts: Verdict[]): Doubt[] {
  const doubts = new Map<string, Doubt>();
  checks.forEach(({ id, points }, at) => {
    const { status, sighting } = verdicts[at] as Verdict;
    if (!sighting || points === 0) return;
    for (const doubt of status === "undecided" ? [reasonFor(sighting)] : (sighting.doubts ?? [])) {
      const known = doubts.get(doubt.message) ?? doubt;
      doubts.set(doubt.message, { ...known, checks: [...(doubts.get(doubt.message)?.checks ?? []), id] });
    }
  });
  return [...doubts.values()];
}

function deductionsFor(submission: Submission, { signatures, format, notes }: Evidence, spec: Spec): Deduction[] {
  const [first] = signatures;
  const more = signatures.length > SIGNATURES_SHOWN ? [`And ${signatures.length - SIGNATURES_SHOWN} more.`] : [];
  const leak = notes?.find(({ kind }) => kind === "leak");
  const packaging = spec.handIn && packagingFault(submission, spec.handIn);
  const found: [DeductionId, Omit<Deduction, "id" | "points"> | undefined][] = [
    [
      "signatures",
      first && {
        message: [...signatures.slice(0, SIGNATURES_SHOWN).map(({ message }) => message), ...more].join(" "),
        location: { file: first.file, line: first.line },
      },
    ],
    ["packaging", packaging ? { message: packaging } : undefined],
    ["format", format.format],
    ["prompts", format.prompts],
    ["leaks", leak && { message: leak.message, location: leak.location }],
  ];
  return found.flatMap(([id, fault]) => {
    const points = spec.deductions[id];
    return fault && points ? [{ id, points, ...fault }] : [];
  });
}
