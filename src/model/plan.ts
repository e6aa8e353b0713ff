import type { Answer, Effect } from "./protocol.ts";
import type { MethodKey } from "./steps.ts";
import type { FaultyVersion } from "./student-tests.ts";

/** What the reference did in each case of a spec. */
export interface Plan {
  /** By the index of the spec's case set. */
  sets: PlannedSet[];
  /** What each method answered, by the name of the call (see call-name.ts), for stand-ins. */
  answers: Record<MethodKey, Record<string, Answer>>;
  randomMethods: Record<MethodKey, RollShape>;
  /** The reference's random numbers differ from run to run, so a submission's must too. */
  drawsAfresh?: boolean;
  /** The methods that use no variable and call nothing in the reference. In a submission they are then no stubs. */
  bareMethods?: MethodKey[];
  /** By the name of each file of tests that students write, the mutants of the reference that it should catch. */
  faultyVersions?: Record<string, FaultyVersion[]>;
}

export interface PlannedSet {
  /**
   * An Observation for each case, as JSON, so that most cases are compared without being parsed. It is empty for a
   * generated case that the reference could not run, which is left out.
   */
  expected: string[];
  /** Only where the cases read input, use files or draw at random. */
  cases?: PlannedCase[];
  changesArguments: boolean;
  /** The steps of a sequence that are not run, because the reference crashes on them. */
  leftOut?: number[];
  /** The reference gives the same answers after other calls, so a submission must too. */
  isRepeatable?: boolean;
  /** The reference draws at random where nothing can be learnt of a submission's formula, which must then be the same. */
  assumesFormula?: boolean;
}

export interface PlannedCase {
  input: string[];
  seed: number;
  rolls: Roll[];
  effects: PlannedEffect[];
}

export interface PlannedEffect extends Omit<Effect, "call"> {
  method: MethodKey;
  /** The name of the call. */
  before: string;
}

export interface Roll {
  faces: number[];
  /** In place of faces, the draws themselves, where it is not known what they stand for. */
  levels?: number[];
  /** The random method that it was made in, if any, and its place among the spec's if the method is there more than once. */
  by?: MethodKey;
  randomMethod?: number;
  /** How many lines had been read when that call began, and when the dice were rolled. */
  lines: [number, number];
}

export interface RollShape {
  /** How many dice its probing call rolls. */
  count: number;
  /** Which argument they go into, or -1 if they are returned or printed. */
  into: number;
  /** It returns one face, and not an array. */
  single: boolean;
}
