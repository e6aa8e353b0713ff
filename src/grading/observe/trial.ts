import type { WrongAnswer } from "../../model/result.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Mode, Modes } from "../cases/modes.ts";
import type { Explanation } from "../describe/explain.ts";
import type { Account, Doubted } from "./evidence.ts";

/** A check that can be tried again on the cases that failed. */
export interface Trial<F extends Failure = Failure> {
  attempt(modes: Modes, only?: F[]): Promise<Attempt<F>>;
  /** How many cases it has, and what they are called in "6 of 252 rolls". Absent where counting makes no sense. */
  extent?: { count: number; noun: string };
  /** The methods being judged, which are never stood in for. */
  subjects: MethodKey[];
  rollsDice: boolean;
  /** Whether this method, which was right in its own checks, may yet be what makes this one fail. */
  mayLieIn?(method: MethodKey): boolean;
  /** Whether a failure lies in what this method itself printed or did. */
  liesIn?(failure: F, method: MethodKey): boolean;
  /** Why these failures may not be the student's. With `hidesAll`, they show nothing about the program. */
  doubt?(failures: F[], modes: Modes): Promise<{ doubted: Doubted; hidesAll: boolean } | undefined>;
}

/** One go at a check, with some methods stood in for. */
export interface Attempt<F extends Failure = Failure> {
  /** In the spec's order, so that the first is the smallest. */
  failures: F[];
  /** The spec's methods that were called, and those whose stand-ins made a difference to a case that passed. */
  entered: MethodKey[];
  corrected: MethodKey[];
  /** The differences of form in cases that passed, each kind once. They cost a deduction. */
  format: Map<string, FormatDifference>;
  /** What methods did besides their job, in cases that passed. */
  sideEffects: Map<MethodKey, Explanation>;
  /** Why some case could not be judged. */
  undecided?: string;
}

export interface FormatDifference extends Explanation {
  deduction: "format" | "prompts";
}

export interface Failure {
  /** The same for the same case in each attempt. */
  id: string;
  /** The method under test or, if the case stopped before that was reached, the method that it stopped in. */
  subject: MethodKey;
  /** What a stand-in for the subject must do about it. */
  needs: Mode;
  /** It reached a limit that takes real time, so the subject is best not run again. */
  overran: boolean;
  /** The guard stopped it, so it is not known what the program would have done. */
  wasRefused?: boolean;
  /** What the guard refused, where the program caught that and then went wrong. */
  caughtRefusal?: string;
  /** The faulty methods that it called, and whose work no stand-in could do. */
  unsure: readonly MethodKey[];
  /** The share of the case that is right, where the check gives credit for that. */
  share?: number;
  /** Whether only its wording is wrong. */
  isWording?: () => boolean;
  /** What it gave in place of the right answer, if it gave anything. */
  answer?: () => WrongAnswer | undefined;
  /** Absent for a case that a limit kept from being run. */
  explain?: () => Promise<Account>;
}

export function emptyAttempt<F extends Failure = Failure>(): Attempt<F> {
  return { failures: [], entered: [], corrected: [], format: new Map(), sideEffects: new Map() };
}
