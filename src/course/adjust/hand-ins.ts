import { decisionKey, NO_HAND_IN } from "../../model/decision.ts";
import type { Result } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import { digest } from "../../support/digest.ts";
import type { Adjustments } from "./adjustments.ts";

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
  results: readonly Pick<Result, "id" | "fingerprint">[],
  remembered: FirstApplied,
): FirstApplied {
  const fingerprints = new Map(results.map(({ id, fingerprint }) => [id, fingerprint]));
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

/**
 * The students whose decisions were made while they were in the download, which they have left since. Their decisions
 * are kept, unused, until they are back or someone decides for them as they are now.
 */
export function departedStudents(
  { students }: Adjustments,
  present: Set<string>,
  formerIds: readonly string[],
): string[] {
  return [...students].flatMap(([id, decisions]) => {
    const wasThere = formerIds.includes(id) || decisions.some(({ handIn }) => handIn);
    const isDecidedAsAbsent = decisions.some(({ handIn, change }) =>
      handIn ? handIn === NO_HAND_IN : change.name || change.sameAs,
    );
    return !present.has(id) && wasThere && !isDecidedAsAbsent ? id : [];
  });
}
