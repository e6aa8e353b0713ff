import { NO_HAND_IN } from "../../model/decision.ts";
import { type Doubt, type DoubtKind, doubtsOf, reviewFields } from "../../model/doubt.ts";
import { itemOf, pendingPointsOf, type Result, unmarkedPoints } from "../../model/result.ts";
import type { SpecQuestion } from "../../model/spec-question.ts";
import { isAboutPending, isPending, pendingItems } from "../../report/waiting.ts";
import { count, firstLine, studentOf } from "../../report/wording.ts";
import type { Adjustments } from "./adjustments.ts";
import { type Decision, mistakeOf, unusedDecision } from "./adjustments-file.ts";
import { withAwards } from "./awards.ts";
import { latenessOf } from "./late.ts";
import { decisionsInForce } from "./order.ts";
import { withRulings } from "./rulings.ts";
import type { Change } from "./schema.ts";
import { afterSteps, amountStep, type Step, salvageSteps, waiverSteps } from "./steps.ts";

/** What a student's work earns when another of their files is taken for the submission, or once it is mended. */
export interface Alternative {
  id: string;
  /** Absent for the mended program. */
  file?: string;
  result: Result;
}

/** A mark that a person gives does not answer these. */
const OUTLAST_A_MARK: DoubtKind[] = ["identity", "unused-decision", "stale-decision", "markers-disagree"];

/**
 * The Results with the instructor's changes, and then those of the students who are in the files but not in the
 * download. Give it Results fresh from grading, never ones that were adjusted before.
 */
export function applyAdjustments(
  results: readonly Result[],
  adjustments: Adjustments,
  alternatives: readonly Alternative[] = [],
  questions: readonly SpecQuestion[] = [],
): Result[] {
  const everyone = [...results, ...absentees(results, adjustments)];
  const byId = new Map(everyone.map((result) => [result.id, { result, ...decisionsInForce(result, adjustments) }]));

  function adjusted(id: string): Result | undefined {
    const found = byId.get(id);
    if (!found) return undefined;
    const { result, inForce, doubts } = found;
    const changes = inForce.map(({ change }) => change);
    const sameAs = inForce.find(({ change }) => change.sameAs);
    const partner = sameAs && partnerOf(sameAs);
    const lacking =
      sameAs && !partner ? [unusedDecision(`The partner, ${sameAs.change.sameAs}, is not in the class.`)] : [];
    const start = partner
      ? partnersMark(result, partner, sameAs)
      : ownMark(result, inForce, adjustments, alternatives, questions);
    const after = afterSteps(
      start,
      inForce.flatMap((decision) => amountStep(decision, start) ?? []),
    );
    return withoutSettled(after, [...doubtsOf(after), ...doubts, ...lacking], changes);
  }

  function partnerOf(decision: Decision): Result | undefined {
    const id = decision.change.sameAs ?? "";
    if (byId.get(id)?.inForce.some(({ change }) => change.sameAs)) {
      throw mistakeOf(decision, `${id} has a partner's mark too. Name the one who handed the work in.`);
    }
    return adjusted(id);
  }

  return everyone.flatMap(({ id }) => adjusted(id) ?? []);
}

/** The other file, the rulings, the awards, the salvaged mark, the waivers and lateness, in that order. */
function ownMark(
  first: Result,
  decisions: Decision[],
  adjustments: Adjustments,
  alternatives: readonly Alternative[],
  questions: readonly SpecQuestion[],
): Result {
  const changes = decisions.map(({ change }) => change);
  const choice = changes.find(({ grade }) => grade);
  const resultWith = (file?: string): Result | undefined =>
    alternatives.find((it) => it.id === first.id && it.file === file)?.result;
  const other = choice && resultWith(choice.grade);
  const mended = changes.some(({ salvage }) => salvage) ? resultWith() : undefined;
  const graded = other ?? (mended ? asMended(first, mended) : first);
  const result = withAwards(withRulings(graded, questions, adjustments.rulings), decisions, adjustments.comments);
  const chosen = {
    steps: other ? [{ kind: "grade", points: 0, reason: `${choice.grade} was graded: ${choice.reason}` } as const] : [],
    doubts:
      choice && !other ? [unusedDecision(`${choice.grade} is to be graded, but could not be the submission.`)] : [],
  };
  // A mark that the instructor sets already allows for lateness.
  const late = changes.some(({ set }) => set) ? { charges: [], doubts: [] } : latenessOf(result, changes, adjustments);
  const parts: { steps: Step[]; doubts: Doubt[] }[] = [
    chosen,
    salvageSteps(graded, changes),
    waiverSteps(result, changes),
    { steps: late.charges, doubts: late.doubts },
  ];
  return {
    ...afterSteps(
      result,
      parts.flatMap(({ steps }) => steps),
    ),
    ...reviewFields([...doubtsOf(result), ...parts.flatMap(({ doubts }) => doubts)]),
  };
}

/** The mended program's checks, on the code as it was handed in. A mend moves no line, so their places hold. */
function asMended(asIs: Result, mended: Result): Result {
  const { status, score, checks, deductions } = mended;
  const message = asIs.message && `It does not compile: ${firstLine(asIs.message)}`;
  const doubts = new Map([...doubtsOf(asIs), ...doubtsOf(mended)].map((doubt) => [doubt.message, doubt]));
  return { ...asIs, status, score, checks, deductions, message, ...reviewFields([...doubts.values()]) };
}

/** The partner's mark and feedback. The reasons for the partner's adjustments may be private, and are left out. */
function partnersMark({ id, name, fingerprint }: Result, partner: Result, { change }: Decision): Result {
  const shared = partner.adjustments.map((adjustment) => ({ ...adjustment, reason: "As for your partner." }));
  const link = { kind: "sameAs", points: 0, reason: `The mark of ${studentOf(partner)}: ${change.reason}` } as const;
  // The partner's other doubts are asked once, on the partner's page. Until these are settled, neither has a mark.
  const doubts = doubtsOf(partner).filter(({ kind }) => kind === "salvage" || kind === "markers-disagree");
  const waits =
    doubts.length > 0 ? [{ kind: "partner", message: "The partner's mark is not settled yet." } as const] : [];
  return {
    ...partner,
    id,
    name,
    fingerprint,
    adjustments: [link, ...shared],
    settled: undefined,
    ...reviewFields(waits),
  };
}

/** Takes out the doubts that the changes answer, and asks for the points that still wait for a person. */
function withoutSettled(result: Result, doubts: Doubt[], changes: Change[]): Result {
  const kinds = new Set(result.adjustments.map(({ kind }) => kind));
  const settled = new Set<DoubtKind>(changes.flatMap(({ accept }) => accept ?? []));
  if (kinds.has("salvage")) settled.add("salvage");
  if (kinds.has("grade")) settled.add("several-files");
  const isGiven = kinds.has("set") || kinds.has("sameAs") || Boolean(result.score);
  if (isGiven && result.status !== "graded" && result.status !== "compile-error") settled.add(result.status);
  const waived = result.adjustments.flatMap(({ item }) => item ?? []);
  const [pendingPoints, pending] = [pendingPointsOf(result), result.checks.filter(isPending).map(({ id }) => id)];
  const open = doubts.filter(({ kind, checks = [] }) => {
    if (isAboutPending({ checks }, result)) return true;
    if (kind === "undecided" && !result.checks.some(({ status }) => status === "undecided")) return false;
    if (settled.has(kind) || checks.some((check) => waived.includes(itemOf(check)))) return false;
    return !kinds.has("set") || OUTLAST_A_MARK.includes(kind);
  });
  if (pendingPoints > 0 && !kinds.has("sameAs") && !open.some((doubt) => isAboutPending(doubt, result))) {
    const message = `The grader could not judge ${pendingItems(result).join(", ")}.`;
    open.push({ kind: "undecided", message, checks: pending });
  }
  const waiting = unmarkedPoints(result);
  if (waiting > 0) open.push({ kind: "unmarked", message: `A person has yet to mark ${count(waiting, "point")}.` });
  return {
    ...result,
    ...reviewFields(open),
    pendingPoints: pendingPoints || undefined,
    ...(settled.size > 0 && { settled: [...settled] }),
  };
}

function absentees(results: readonly Result[], { students }: Adjustments): Result[] {
  const [model] = results;
  if (!model) return [];
  const present = new Set(results.map(({ id }) => id));
  return [...students]
    .filter(([id, decisions]) => !present.has(id) && decisions.length > 0)
    .map(([id, decisions]) => ({
      formatVersion: 1,
      id,
      name: decisions.findLast(({ change }) => change.name)?.change.name,
      assignment: model.assignment,
      status: "missing",
      score: 0,
      maxScore: model.maxScore,
      message: "The download holds no hand-in.",
      checks: model.checks.map(({ id, maxScore, manual }) => {
        return { id, status: manual ? "unmarked" : "skipped", score: 0, maxScore, message: "", manual };
      }),
      deductions: [],
      adjustments: [],
      review: [],
      notices: [],
      fingerprint: NO_HAND_IN,
      sources: [],
    }));
}
