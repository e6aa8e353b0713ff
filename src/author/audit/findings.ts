import type { LineEdit, Result } from "../../model/result.ts";
import type { WrittenCase } from "../../spec/schema.ts";

/** What an audit found. This is the JSON of `rollgrade audit`. */
export interface Audit {
  /** How many edits of the reference were graded. Those that do not compile are not counted. */
  mutants: number;
  caught: number;
  /** The mutants that keep full marks, in the order of the reference's code. */
  survivors: Survivor[];
  /** The items with points that a program of empty methods earns. */
  stubEarns: StubGain[];
  /** The methods of the spec that no case with points calls itself. */
  uncalled: string[];
  /** The spec gives no points, so each of its checks was counted as if it gave one. */
  hasNoPoints: boolean;
  /** How many edits there were, if that is more than an audit tries. */
  sampledFrom?: number;
  /** With `write`: how many cases were added to the spec's file. */
  added?: number;
}

export interface Survivor extends LineEdit {
  /** Another line that the same edit changes. */
  also?: LineEdit;
  /** An input was found on which it differs from the reference. Otherwise it is probably harmless. */
  differs: boolean;
  /** What it does there, in the words that a student would read. */
  difference?: string;
  missing?: MissingCase;
  /** That case as it stands in a spec. */
  yaml?: string;
}

export interface MissingCase {
  /** The id of the check that it belongs in. */
  check: string;
  /** No check with points calls the method, so the case makes an item of its own. */
  isNewItem?: boolean;
  case: WrittenCase;
}

export interface StubGain {
  item: string;
  points: number;
  maxPoints: number;
  /** The checks that it passes. */
  checks: string[];
  /** They are all rules about the source, which an empty method cannot break. */
  bySourceRule: boolean;
}

/** What an audit with a class's programs found. This is the JSON of `rollgrade audit --class`. */
export interface ClassAudit {
  students: number;
  /** How many of them have full marks, and so were searched. */
  fullMarks: number;
  /** The ids of those whom the grader failed to grade. */
  ungraded: string[];
  /** As few cases as catch every program that was shown to differ. */
  cases: ClassCase[];
  /** All who would lose points if these cases were added. */
  losers: Loser[];
  /** Cases unlike the spec's own that most programs fail. They count against nobody, and are never added. */
  leftOpen: ClassCase[];
  /** With `write`: how many cases were added to the spec's file. */
  added?: number;
}

export interface ClassCase {
  missing: MissingCase;
  /** The case as it stands in a spec. */
  yaml: string;
  /** The ids of the students with full marks whose programs fail it. */
  catches: string[];
}

export interface Loser {
  id: string;
  name?: string;
  hadFullMarks: boolean;
  /** How many points the student would lose, and in which checks. */
  points: number;
  checks: string[];
  /** What the program does, in the words that the student would read. */
  difference: string;
}

/** What the first lost point was lost for. */
export function lossIn({ checks, deductions }: Result): string | undefined {
  const check = checks.find(({ manual, score: earned, maxScore }) => !manual && earned < maxScore);
  const lost = check ?? deductions[0];
  return lost && `${lost.id}: ${lost.message}`;
}
