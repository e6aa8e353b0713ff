import type { Doubt } from "../../model/doubt.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Mode, Modes } from "../cases/modes.ts";
import type { Explanation } from "../describe/explain.ts";

/** A check that can be tried again on the cases that failed. */
export interface Trial<F extends Failure = Failure> {
  attempt(modes: Modes, only?: F[]): Promise<Attempt<F>>;
  /** How many cases it has, and what they are called in "6 of 252 rolls". Absent where counting makes no sense. */
  extent?: { count: number; noun: string };
  /** The methods being judged, which are never stood in for. */
  subjects: MethodKey[];
  throwsDice: boolean;
  /** Whether a failure lies in what this method itself printed or did. */
  liesIn?(failure: F, method: MethodKey): boolean;
  /** Why these failures may not be the student's. */
  doubt?(failures: F[], modes: Modes): Promise<Doubted | undefined>;
}

export type Doubted = Pick<Doubt, "kind" | "message" | "location">;

/** One go at a check, with some methods stood in for. */
export interface Attempt<F extends Failure = Failure> {
  /** In the spec's order, so that the first is the smallest. */
  failures: F[];
  /** The spec's methods that were called, and those whose stand-ins made a difference to a case that passed. */
  entered: MethodKey[];
  corrected: MethodKey[];
  /** What cases that passed have shown: slips that cost a deduction, each kind once, and things done on the side. */
  slips: Map<string, Slipped>;
  sideEffects: Map<MethodKey, Explanation>;
  /** Why some case could not be judged. */
  undecided?: string;
}

export interface Slipped extends Explanation {
  deduction: "format" | "prompts";
}

export interface Failure {
  /** The same for the same case in each attempt. */
  id: string;
  subject: MethodKey;
  /** What a stand-in for the subject must do about it. */
  needs: Mode;
  /** It reached a limit that takes real time, so the subject is best not run again. */
  overran: boolean;
  /** The faulty methods that it called, and whose work no stand-in could do. */
  unsure: readonly MethodKey[];
  /** The share of the case that is right, where the check gives credit for that. */
  share?: number;
  /** Whether only its wording is wrong. */
  isWording?: () => boolean;
  /** Absent for a case that a limit kept from being run. */
  explain?: () => Promise<Explanation>;
}

export function emptyAttempt<F extends Failure = Failure>(): Attempt<F> {
  return { failures: [], entered: [], corrected: [], slips: new Map(), sideEffects: new Map() };
}
