import type { Doubt } from "../../model/doubt.ts";
import { type Adjustment, itemOf, type Result, roundPoints } from "../../model/result.ts";
import { type Decision, mistakeOf, unusedDecision } from "./adjustments-file.ts";
import { balanceOf } from "./awards.ts";
import { type Change, pointsOf } from "./schema.ts";

/** One move of a mark: by some `points`, or `to` a mark. */
export interface Step extends Adjustment {
  to?: number;
  aboveMax?: boolean;
}

export function afterSteps(result: Result, steps: Step[]): Result {
  let { score } = result;
  const made = steps.map(({ to, aboveMax, ...step }): Adjustment => {
    const before = score ?? 0;
    if (score === null && to === undefined) {
      return step.points === 0
        ? step
        : { ...step, points: 0, reason: `Not applied, since there is no mark yet: ${step.reason}` };
    }
    const wanted = roundPoints(to ?? before + step.points);
    score = Math.max(aboveMax ? wanted : Math.min(wanted, Math.max(result.maxScore, before)), 0);
    const stopped = score === wanted ? "" : ` (The mark stops at ${score}.)`;
    return { ...step, points: roundPoints(score - before), reason: step.reason + stopped };
  });
  return { ...result, score, adjustments: [...result.adjustments, ...made] };
}

/** The step of an `add`, a `take` or a `set`. */
export function amountStep(decision: Decision, { maxScore }: Result): Step | undefined {
  const { add, take, set, reason = "", aboveMax } = decision.change;
  if (add) return { kind: "add", points: pointsOf(add, maxScore), reason, aboveMax };
  if (take) return { kind: "take", points: -pointsOf(take, maxScore), reason };
  if (!set) return undefined;
  const to = roundPoints(pointsOf(set, maxScore));
  if (to > maxScore && !aboveMax) {
    throw mistakeOf(
      decision,
      `set is ${to}, above the maximum of ${maxScore}. Lower it, or add aboveMax: true in the adjustments file.`,
      "set",
    );
  }
  return { kind: "set", points: 0, to, reason: `Mark set to ${to}: ${reason}`, aboveMax };
}

/** `graded` is the Result before any award, since a salvaged mark holds no manual points. */
export function salvageSteps(graded: Result, changes: Change[]): { steps: Step[]; doubts: Doubt[] } {
  const taken = changes.find(({ salvage }) => salvage);
  if (!taken) return { steps: [], doubts: [] };
  if (!graded.salvage)
    return { steps: [], doubts: [unusedDecision("The salvaged mark is to be taken, but there is none.")] };
  const points = graded.salvage.score - (graded.score ?? 0);
  return { steps: [{ kind: "salvage", points, reason: `Marked as if it compiled: ${taken.reason}` }], doubts: [] };
}

/** A deduction that met the floor of 0 took less than its points, and a waiver gives back only what was taken. */
export function waiverSteps(result: Result, changes: Change[]): { steps: Step[]; doubts: Doubt[] } {
  let balance = balanceOf(result);
  const [steps, doubts]: [Step[], Doubt[]] = [[], []];
  for (const { waive, reason } of changes) {
    if (waive === undefined || waive === "late") continue;
    const loss = lossNamed(waive, result);
    if (loss) {
      const before = Math.max(balance, 0);
      balance += loss.points;
      steps.push({ ...loss, points: Math.max(balance, 0) - before, reason: `${loss.reason}: ${reason}` });
    } else if (result.score !== null) {
      const made = result.deductions.map(({ id }) => id).join(", ") || "none";
      doubts.push(unusedDecision(`"${waive}" is to be waived, but cost no points. Deductions made: ${made}.`));
    }
  }
  return { steps, doubts };
}

function lossNamed(name: string, { deductions, checks }: Result): Step | undefined {
  const deduction = deductions.find(({ id }) => id.toLowerCase() === name);
  if (deduction) {
    return {
      kind: "waive",
      item: deduction.id,
      points: deduction.points,
      reason: `The ${deduction.id} deduction is waived`,
    };
  }
  const failed = checks.filter(({ id, status }) => status === "failed" && itemOf(id).toLowerCase() === name);
  const points = failed.reduce((total, { score, maxScore }) => total + maxScore - score, 0);
  const item = itemOf(failed[0]?.id ?? "");
  return points > 0 ? { kind: "waive", item, points, reason: `The points of ${item} are given back` } : undefined;
}
