import type { SignatureFault } from "../../languages/match/match.ts";
import type { Doubt } from "../../model/doubt.ts";
import type {
  CheckResult,
  Deduction,
  IsolationName,
  LanguageName,
  Location,
  Note,
  Salvage,
  Status,
  WrongAnswers,
} from "../../model/result.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Explanation } from "../describe/explain.ts";

/** All that was seen of a submission. It holds no statuses of checks and no points, and it is what the cache keeps. */
export interface Evidence {
  status: Status;
  message?: string;
  /** The line of the compiler's first error. */
  location?: Location;
  language?: LanguageName;
  isolation?: IsolationName;
  /** The paths of the files that were graded. */
  files: string[];
  /** One for each of the spec's checks, in its order; none if the submission could not be run. */
  checks: CheckEvidence[];
  signatures: SignatureFault[];
  /** The methods that have their item's known habit. */
  habits: { method: MethodKey; location?: Location }[];
  /** The differences in the form of the output that a deduction covers. */
  format: Partial<Record<"format" | "prompts", Omit<Deduction, "id" | "points">>>;
  /** The reasons for review that hold whatever becomes of the checks. */
  doubts: Doubt[];
  notices: string[];
  notes?: Note[];
  /** For a program that does not compile: its mends, and what is seen once they are made. */
  salvage?: { edits: Salvage["edits"]; evidence: Evidence };
}

export interface CheckEvidence extends Pick<CheckResult, "suspect" | "fix"> {
  /** First what the exam saw, and then what was seen under each edit or lent class. */
  sightings: Sighting[];
}

/** What a check did when it was run with these repairs in place. Without any, the program ran as it was written. */
export type Sighting = { repairs: Repair[]; doubts?: Doubted[] } & (
  | { outcome: "pass" }
  | {
      outcome: "fail";
      account: Account;
      tally?: { wrong: number; of: number; noun: string };
      wrongAnswers?: WrongAnswers;
      /** The share of its points that the check still earns. */
      share?: number;
      /** For a check that takes no repairs: the ids of the checks of the methods that it tests. */
      behind?: string[];
    }
  | {
      outcome: "unobserved";
      /** What kept the check from being seen, as a whole sentence. */
      why: Doubted;
      account?: Account;
      /** Set if the method under test is missing or a stub. */
      unwritten?: Account;
    }
);

/** A change to the program under which a check was run. */
export interface Repair {
  kind: "stand-in" | "lent-class" | "edit" | "same-fault";
  /** The method that was stood in for, or the class that was lent. */
  name?: string;
  /** The ids of the checks that fail for the fault that this repairs. */
  paidBy: string[];
  /** What pays where no check does: a deduction, or a hidden check that a student pack leaves out. */
  paidElsewhere?: string;
  /** For an edit, how many lines it changes. Each counts as one mistake. */
  lines?: number;
}

/** What went wrong in one run, in words. */
export interface Account extends Explanation {
  /** The methods whose stand-ins made a difference to that run. */
  corrected?: MethodKey[];
  /** The check's hints are about its cases, so they would mislead here. */
  takesNoHint?: boolean;
  /** The fault is a class or method that is missing or wrongly declared. */
  declaration?: boolean;
  lintFindings?: CheckResult["lintFindings"];
}

export type Doubted = Pick<Doubt, "kind" | "message" | "location">;

export const PASS: Sighting = { outcome: "pass", repairs: [] };

export function nothingRan(status: Status, message?: string): Evidence {
  return { status, message, files: [], checks: [], signatures: [], habits: [], format: {}, doubts: [], notices: [] };
}

/** An account of a fault that shows in the source, and not in any one case. */
export function accountOf(text: string, location?: Location, mistake = text): Account {
  return { text, mistake, on: "", location, takesNoHint: true };
}

export function misdeclared(text: string, location?: Location): Sighting {
  return failure({ ...accountOf(text, location), declaration: true });
}

export function failure(account: Account): Sighting {
  return { outcome: "fail", repairs: [], account };
}

export function unobserved(message: string, location?: Location): Extract<Sighting, { outcome: "unobserved" }> {
  return { outcome: "unobserved", repairs: [], why: { kind: "undecided", message, location } };
}

/** Whether a check has no fault of its own, as far as that shows without editing the program. */
export function isCleared({ sightings }: CheckEvidence): boolean {
  return sightings.some(({ outcome, repairs }) => outcome === "pass" && repairs.every(({ kind }) => kind !== "edit"));
}

/** Whether a sighting shows the check to have a fault of its own. */
export function showsFault(sighting: Sighting | undefined): boolean {
  return sighting?.outcome === "fail" || (sighting?.outcome === "unobserved" && sighting.unwritten !== undefined);
}
