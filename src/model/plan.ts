import type { Answer, Effect, MethodKey } from "./protocol.ts";

/** What the reference did in each case of a spec. */
export interface Plan {
  /** By the index of the spec's case set. */
  sets: PlannedSet[];
  /** What each method answered, by its arguments, for stand-ins. */
  answers: Record<MethodKey, Record<string, Answer>>;
  throwers: Record<MethodKey, Throwing>;
}

export interface PlannedSet {
  /** An Observation for each case, as JSON, so that most cases are compared without being parsed. */
  expected: string[];
  /** Only where the cases read input or throw dice. */
  cases?: PlannedCase[];
  changesArguments: boolean;
}

export interface PlannedCase {
  input: string[];
  seed: number;
  throws: Throw[];
  effects: Effect[];
}

export interface Throw {
  faces: number[];
  /** The thrower that it was made in, if any. */
  by?: MethodKey;
  /** How many lines had been read when that call began, and when the dice were thrown. */
  lines: [number, number];
}

export interface Throwing {
  /** How many dice its probing call throws. */
  count: number;
  /** Which argument they go into, or -1 if they are returned or printed. */
  into: number;
  /** It returns one face, and not an array. */
  single: boolean;
}
