import type { MethodKey } from "../../model/protocol.ts";
import type { Explanation } from "../compare/explain.ts";
import type { Mode, Remedy } from "./remedy.ts";

/** One go at a check, with some methods stood in for. */
export interface Attempt<F extends Failure = Failure> {
  /** In the spec's order, so that the first is the smallest. */
  failures: F[];
  /** The spec's methods that were called, and those whose stand-ins made a difference to a case that passed. */
  entered: MethodKey[];
  corrected: MethodKey[];
  format?: Explanation;
  sideEffects: [MethodKey, Explanation][];
}

export interface Failure {
  /** The same for the same case in each attempt. */
  id: string;
  subject: MethodKey;
  /** What a stand-in for the subject must do about it. */
  needs: Mode;
  /** It reached a limit that takes real time, so the subject is best not run again. */
  overran: boolean;
  /** Absent for a case that a limit kept from being run. */
  explain?: () => Explanation;
}

/** A check that can be tried again on the cases that failed. */
export interface Trial<F extends Failure = Failure> {
  attempt(remedy: Remedy, only?: F[]): Promise<Attempt<F>>;
  /** As in "6 of 252 rolls"; absent where counting makes no sense. */
  extent?: string;
  /** The methods being judged, which are never stood in for. */
  subjects: MethodKey[];
  throwsDice: boolean;
  /** Whether a failure lies in what this method itself printed or did. */
  liesIn(failure: F, method: MethodKey): boolean;
  /** Why these failures may not be the student's. */
  doubt(failures: F[], remedy: Remedy): Promise<string | undefined>;
}
