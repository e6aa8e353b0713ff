import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Result, roundPoints } from "../../model/result.ts";
import { FILES } from "./class-files.ts";
import type { LastRun } from "./last-run.ts";
import { readResults } from "./read-results.ts";

// The first release wrote no record of its run, so a folder of its own is migrated here from its results.json.

export function runOfFirstRelease(folder: string): LastRun | undefined {
  const results = readResults(folder);
  return (
    results && {
      format: existsSync(join(folder, FILES.moodleFeedback)) ? "moodle" : "folder",
      students: results.map((result) => ({ result: withoutAdjustments(result) })),
      hasUnknownAdjustments: results.some(({ adjustments }) => adjustments.length > 0) || undefined,
    }
  );
}

/**
 * The hand-ins that adjustments of the first release were about, for the students whose work has changed since. It kept
 * no fingerprints, so these get one that no hand-in has.
 */
export function changedSinceAdjusted(earlier: readonly Result[], now: readonly Result[]): Map<string, string> {
  const changed = earlier.filter(({ id, fingerprint, adjustments, sources }) => {
    const result = !fingerprint && adjustments.length > 0 && now.find((it) => it.id === id);
    return result && !isDeepStrictEqual(result.sources, sources);
  });
  return new Map(changed.map(({ id }) => [id, "earlier"]));
}

/** Each adjustment says by how much it moved the mark. */
function withoutAdjustments(result: Result): Result {
  const moved = result.adjustments.reduce((sum, { points }) => sum + points, 0);
  const score = result.status === "grader-error" ? null : roundPoints((result.score ?? 0) - moved);
  return { ...result, score, adjustments: [] };
}
