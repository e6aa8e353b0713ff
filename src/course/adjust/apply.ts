import { type Adjustment, MARK_SET, type Result, roundPoints } from "../../model/result.ts";
import { mistakeAt } from "../../support/yaml.ts";
import type { Adjustments } from "./adjustments.ts";
import { latenessOf } from "./late.ts";
import { type Change, pointsOf } from "./schema.ts";

/** One move of a mark. */
interface Step {
  reason: string;
  by?: number;
  to?: number;
  aboveMax?: boolean;
}

/**
 * The Results with the instructor's changes: waivers, then lateness, then the rest as written.
 * Give it Results fresh from grading, never ones that were adjusted before.
 */
export function applyAdjustments(results: readonly Result[], adjustments: Adjustments): Result[] {
  return results.map((result) => {
    const changes = adjustments.students.get(result.id) ?? [];
    const waivers = waiversOf(result, changes);
    // A mark that the instructor sets already allows for lateness.
    const markIsSet = changes.some(({ set }) => set !== undefined);
    const late = markIsSet ? { charges: [], review: [] } : latenessOf(result, changes, adjustments);
    const steps: Step[] = [
      ...waivers.steps,
      ...late.charges.map(({ points, reason }) => ({ by: points, reason })),
      ...changes.flatMap((change, index) => stepOf(change, index, result, adjustments) ?? []),
    ];
    return { ...afterSteps(result, steps), review: [...result.review, ...waivers.review, ...late.review] };
  });
}

function afterSteps(result: Result, steps: Step[]): Result {
  let { score } = result;
  const made = steps.map(({ reason, by = 0, to, aboveMax }): Adjustment => {
    const before = score ?? 0;
    if (score === null && to === undefined) {
      return { points: 0, reason: by === 0 ? reason : `Not applied, since there is no mark yet: ${reason}` };
    }
    const wanted = roundPoints(to ?? before + by);
    score = Math.max(aboveMax ? wanted : Math.min(wanted, Math.max(result.maxScore, before)), 0);
    const stopped = score === wanted ? "" : ` (The mark stops at ${score}.)`;
    return { points: roundPoints(score - before), reason: reason + stopped };
  });
  return { ...result, score, adjustments: [...result.adjustments, ...made] };
}

function stepOf(change: Change, index: number, { id, maxScore }: Result, { file }: Adjustments): Step | undefined {
  const { add, take, set, reason, aboveMax } = change;
  if (add) return { by: pointsOf(add, maxScore), reason, aboveMax };
  if (take) return { by: -pointsOf(take, maxScore), reason };
  if (!set) return undefined;
  const to = roundPoints(pointsOf(set, maxScore));
  if (to > maxScore && !aboveMax) {
    const message = `set is ${to}, above the maximum of ${maxScore}. Lower it, or add aboveMax: true.`;
    throw mistakeAt(file, ["students", id, index, "set"], message);
  }
  return { to, reason: `${MARK_SET} ${to}: ${reason}`, aboveMax };
}

/** A deduction that met the floor of 0 took less than its points, and a waiver gives back only what it took. */
function waiversOf({ checks, deductions, score }: Result, changes: Change[]): { steps: Step[]; review: string[] } {
  const earned = checks.reduce((total, check) => total + check.score, 0);
  let balance = deductions.reduce((total, { points }) => total - points, earned);
  const [steps, review]: [Step[], string[]] = [[], []];
  for (const { waive, reason } of changes) {
    if (waive === undefined || waive === "late") continue;
    const deduction = deductions.find(({ id }) => id.toLowerCase() === waive);
    if (deduction) {
      const before = Math.max(balance, 0);
      balance += deduction.points;
      steps.push({ by: Math.max(balance, 0) - before, reason: `The ${deduction.id} deduction is waived: ${reason}` });
    } else if (score !== null) {
      const made = deductions.map(({ id }) => id).join(", ") || "none";
      review.push(`The deduction "${waive}" is to be waived, but was not made. Deductions made: ${made}.`);
    }
  }
  return { steps, review };
}
