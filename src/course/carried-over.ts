import type { Result } from "../model/result.ts";
import type { SpecQuestion } from "../model/spec-question.ts";
import { type Adjustments, type FirstApplied, tieToHandIns } from "./adjust/index.ts";
import { changedSinceAdjusted, type LastRun, type StudentRecord } from "./output/index.ts";
import { findQuestions } from "./questions/find.ts";

// What a regrade takes over from the last run, so that the decisions made since then keep their meaning.

export function formerIdsOf(lastRun: LastRun | undefined, students: readonly { id: string }[]): string[] {
  const present = new Set(students.map(({ id }) => id));
  const earlier = [...(lastRun?.formerIds ?? []), ...(lastRun?.students ?? []).map(({ result }) => result.id)];
  return earlier.filter((id) => !present.has(id));
}

export function withEarlierWork(records: StudentRecord[], lastRun: LastRun | undefined): StudentRecord[] {
  const earlier = new Map(lastRun?.students.map((record) => [record.result.id, record]));
  return records.map((record) => {
    const { result, earlierWork } = earlier.get(record.result.id) ?? {};
    if (!result?.fingerprint || result.fingerprint === record.result.fingerprint) return { ...record, earlierWork };
    return { ...record, earlierWork: { ...earlierWork, [result.fingerprint]: result.sources } };
  });
}

export function firstAppliedOf(
  lastRun: LastRun | undefined,
  earlier: readonly Result[] | undefined,
  results: readonly Result[],
  adjustments: Adjustments,
): FirstApplied {
  const changed = changedSinceAdjusted(earlier ?? [], results);
  const handIns = results.map(({ id, fingerprint }) => ({ id, fingerprint: changed.get(id) ?? fingerprint }));
  return tieToHandIns(adjustments, handIns, lastRun?.firstApplied ?? {});
}

/** A question that has a ruling stays, so that late hand-ins follow it, and cannot end it by changing the majority. */
export function questionsOf(
  lastRun: LastRun | undefined,
  results: readonly Result[],
  { rulings }: Adjustments,
): SpecQuestion[] {
  const settled = (lastRun?.questions ?? []).filter(({ id }) => rulings.has(id));
  return [...settled, ...findQuestions(results, settled)];
}
