import type { Status, WrongAnswer } from "./result.ts";

/** A loss that so much of a class shares that the spec may be at fault. One ruling settles it for all of them. */
export interface SpecQuestion {
  id: string;
  /** The rubric items or the deduction concerned. */
  title: string;
  /** What the class did, and what the spec wants. It may quote hidden cases, so it is for staff alone. */
  message: string;
  disputes: Dispute[];
}

export type Dispute =
  /** Most give the same answers to these cases. The digests stand for a list that is too long for a Result to hold. */
  | { kind: "answers"; check: string; cases: WrongAnswer[]; digest?: string; inputsDigest?: string }
  /** Most fail a check with this `mistake`. Without one, nearly all fail it for a missing or wrong declaration. */
  | { kind: "check"; check: string; mistake?: string }
  | { kind: "deduction"; id: string }
  /** Nearly all could not be run. Only a change to the spec can give them marks. */
  | { kind: "status"; status: Status };
