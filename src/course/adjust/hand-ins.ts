import { isDeepStrictEqual } from "node:util";
import { decisionKey, NO_HAND_IN, subjectOf } from "../../model/decision.ts";
import type { Doubt } from "../../model/doubt.ts";
import type { Result } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import { describeChange } from "../../report/decision-words.ts";
import { digest } from "../../support/digest.ts";
import type { Adjustments } from "./adjustments.ts";
import type { Decision } from "./adjustments-file.ts";

/** For each decision that names no hand-in, the fingerprint of the one to which it was first applied. */
export type FirstApplied = Record<string, string>;

/** Names a hand-in by its source files, so that the same work downloaded again is the same hand-in. */
export function fingerprintOf({ sources }: Pick<Submission, "sources">): string {
  return digest(sources).slice(0, 8);
}

/**
 * Ties each mark and award that was typed without a `handIn` to the hand-in that it first met, and gives the record of
 * that for the next run. Other typed changes, such as an extension, are about the student and hold for any hand-in.
 */
export function tieToHandIns(
  { students }: Adjustments,
  results: readonly Result[],
  remembered: FirstApplied,
  earlier: readonly Result[] = [],
): FirstApplied {
  const fingerprints = new Map(results.map(({ id, fingerprint }) => [id, fingerprint]));
  // The first release kept no such record, but its results show whose work has changed since it was adjusted.
  for (const { id, fingerprint, adjustments, sources } of earlier) {
    const now = !fingerprint && adjustments.length > 0 && results.find((result) => result.id === id);
    if (now && !isDeepStrictEqual(now.sources, sources)) fingerprints.set(id, "earlier");
  }
  const record = { ...remembered };
  for (const [id, decisions] of students) {
    for (const decision of decisions) {
      if (decision.change.handIn || !(decision.change.set || decision.change.award)) continue;
      const key = digest([id, decisionKey(decision.written)]);
      const fingerprint = fingerprints.has(id) ? fingerprints.get(id) : NO_HAND_IN;
      if (fingerprint) record[key] ??= fingerprint;
      decision.handIn = record[key];
    }
  }
  return record;
}

export function isStale({ handIn }: Decision, { fingerprint }: Pick<Result, "fingerprint">): boolean {
  return handIn !== undefined && fingerprint !== undefined && handIn !== fingerprint;
}

/** The decisions that hold for this hand-in, one for each subject, and a doubt about each of the others. */
export function decisionsInForce(
  result: Result,
  { students, comments }: Adjustments,
): { inForce: Decision[]; doubts: Doubt[] } {
  const told = ({ written }: Decision): string => describeChange(written, comments.get(written.comment ?? ""));
  const all = students.get(result.id) ?? [];
  const current = all.filter((decision) => !isStale(decision, result));
  // Once an accepted doubt is about another hand-in, it is simply asked again.
  const doubts = all
    .filter((decision) => isStale(decision, result) && !decision.change.accept)
    .map(
      (decision): Doubt => ({
        kind: "stale-decision",
        message: `Decided for an earlier hand-in, and not applied: ${told(decision)}`,
      }),
    );
  const inForce = current.filter((decision, i) => {
    const subject = subjectOf(decision.written);
    const later = subject && current.slice(i + 1).findLast(({ written }) => subjectOf(written) === subject);
    if (later && !agree(decision, later)) {
      const message = `${later.file.path} is applied (${told(later)}), and not ${decision.file.path} (${told(decision)}).`;
      doubts.push({ kind: "markers-disagree", message });
    }
    return !later;
  });
  return { inForce, doubts };
}

function agree(a: Decision, b: Decision): boolean {
  const [first, second] = [a, b].map(({ change: { reason, handIn, name, ...action } }) => action);
  return isDeepStrictEqual(first, second);
}
