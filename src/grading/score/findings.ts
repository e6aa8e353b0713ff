import type { SignatureFault } from "../../languages/match/match.ts";
import type { Doubt } from "../../model/doubt.ts";
import type {
  CheckResult,
  Deduction,
  IsolationName,
  LanguageName,
  Location,
  Salvage,
  Status,
} from "../../model/result.ts";
import type { MethodKey } from "../../model/steps.ts";

/** All that was found in a submission, before any points are counted. This is what the cache keeps. */
export interface Findings {
  status: Status;
  message?: string;
  /** The line of the compiler's first error. */
  location?: Location;
  language?: LanguageName;
  isolation?: IsolationName;
  /** The paths of the files that were graded. */
  files: string[];
  /** One for each of the spec's checks, in its order; none if the submission could not be run. */
  checks: Finding[];
  signatures: SignatureFault[];
  /** The methods that have their item's known habit. */
  habits: { method: MethodKey; location?: Location }[];
  slips: Partial<Record<"format" | "prompts", Omit<Deduction, "id" | "points">>>;
  doubts: Doubt[];
  notices: string[];
  /** For a program that does not compile: its mends, and what is found once they are made. */
  salvage?: { edits: Salvage["edits"]; findings: Findings };
}

export interface Finding extends Omit<CheckResult, "id" | "score" | "maxScore" | "hidden"> {
  /** The share of its points that a failed check still earns. */
  share?: number;
  /** The checks that one fix mends share its number. Each line that it changes is one slip. */
  slip?: { number: number; lines: number };
}

export function nothingRan(status: Status, message: string): Findings {
  return { status, message, files: [], checks: [], signatures: [], habits: [], slips: {}, doubts: [], notices: [] };
}
