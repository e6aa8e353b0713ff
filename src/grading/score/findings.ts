import type { SignatureFault } from "../../languages/match.ts";
import type { MethodKey } from "../../model/protocol.ts";
import type { CheckResult, Deduction, IsolationName, LanguageName, Location, Status } from "../../model/result.ts";

/** All that was found in a submission, before any points are counted. This is what the cache keeps. */
export interface Findings {
  status: Status;
  message?: string;
  language?: LanguageName;
  isolation?: IsolationName;
  /** The paths of the files that were graded. */
  files: string[];
  /** One for each of the spec's checks, in its order; none if the submission could not be run. */
  checks: Finding[];
  signatures: SignatureFault[];
  /** The methods that have their item's known habit. */
  habits: { method: MethodKey; location?: Location }[];
  format?: Omit<Deduction, "id" | "points">;
  review: string[];
  notices: string[];
}

export type Finding = Omit<CheckResult, "id" | "score" | "maxScore" | "hidden">;

export function nothingRan(status: Status, message: string): Findings {
  return { status, message, files: [], checks: [], signatures: [], habits: [], review: [], notices: [] };
}
