import type { Doubt } from "../../model/doubt.ts";
import { type Adjustment, type Result, roundPoints } from "../../model/result.ts";
import { count } from "../../report/wording.ts";
import { firstFew } from "../../support/file-names.ts";
import { mistakeAt, type YamlFile } from "../../support/yaml.ts";
import type { Adjustments } from "./adjustments.ts";
import { type Change, type LatePolicy, pointsOf } from "./schema.ts";
import { DAY_MS, parseTime, type Time } from "./time.ts";

/** What the late policy makes of one submission. */
export interface Lateness {
  charges: Adjustment[];
  doubts: Doubt[];
}

export function latenessOf(result: Result, changes: Change[], { late }: Adjustments): Lateness {
  if (!late || result.status === "missing") return { charges: [], doubts: [] };
  const waiver = changes.find(({ waive }) => waive === "late");
  if (waiver)
    return {
      charges: [{ kind: "waive", item: "late", points: 0, reason: `No late penalty: ${waiver.reason}` }],
      doubts: [],
    };

  const extension = changes.find(({ extend }) => extend !== undefined);
  const stated = changes.find(({ daysLate }) => daysLate !== undefined);
  const days = stated?.daysLate ?? daysLate(result, extension?.extend, late, late.file);
  const charges: Adjustment[] = extension
    ? [{ kind: "extend", points: 0, reason: `Extension: ${extension.reason}` }]
    : [];
  if (days === undefined) {
    const message = "It may be late, but the download does not say by how much. Nothing was taken off.";
    return { charges, doubts: [{ kind: "late", message }] };
  }
  if (days > 0 || stated) charges.push(penalty(days, late, result.maxScore, stated?.reason));
  return { charges, doubts: [] };
}

/** A warning for the instructor when late work meets no policy, or a policy meets a download that gives no times. */
export function lateWarning(results: readonly Result[], { late }: Adjustments): string | undefined {
  if (!late) {
    const flagged = results.filter((result) => result.late).map(({ id }) => id);
    if (flagged.length === 0) return undefined;
    return `Flagged as late by the LMS: ${firstFew(flagged)}. Nothing is taken off until the adjustments have a late policy.`;
  }
  if (results.some((result) => result.submittedAt !== undefined || result.late !== undefined)) return undefined;
  const message =
    "No submission has a time or a late flag, so only students who are given daysLate lose points for it.";
  return mistakeAt(late.file, ["late"], message).message;
}

/** Each day begun after the grace counts. Undefined when the work may be late but nothing says by how much. */
function daysLate(result: Result, extension: Change["extend"], late: LatePolicy, file: YamlFile): number | undefined {
  if (result.submittedAt === undefined) {
    if (!result.late) return 0;
    return extension === undefined ? late.flaggedDays : undefined;
  }
  const submitted = parseTime(result.submittedAt);
  if (typeof submitted === "string") return undefined;
  const due = typeof extension === "object" ? extension : late.due;
  if (!late.timeZone && (due.offsetMs === undefined) !== (submitted.offsetMs === undefined)) {
    const problem = `Only one of the due time and the time of a submission, ${result.submittedAt}, says its zone.`;
    throw mistakeAt(
      file,
      ["late", "due"],
      `${problem} Add the course's zone under late, like timeZone: America/New_York.`,
    );
  }
  const allowedMs = (typeof extension === "number" ? extension : 0) + (late.grace ?? 0);
  return Math.max(Math.ceil((onCourseClock(submitted, late) - onCourseClock(due, late) - allowedMs) / DAY_MS), 0);
}

/** Days are counted on the course's own clock, so a change to summer time moves no deadline. */
function onCourseClock({ wallMs, offsetMs }: Time, { timeZone }: LatePolicy): number {
  if (offsetMs === undefined) return wallMs;
  return timeZone ? timeZone(wallMs - offsetMs) : wallMs - offsetMs;
}

function penalty(days: number, { perDay, cap }: LatePolicy, maxScore: number, why?: string): Adjustment {
  const daily = pointsOf(perDay, maxScore);
  const most = cap ? pointsOf(cap, maxScore) : Number.POSITIVE_INFINITY;
  const limit = days * daily > most ? `, up to ${roundPoints(most)}` : "";
  const rule = `${count(days, "day")} late, at ${count(roundPoints(daily), "point")} a day${limit}`;
  return { kind: "late", points: -Math.min(days * daily, most), reason: why ? `${rule}: ${why}` : `${rule}.` };
}
