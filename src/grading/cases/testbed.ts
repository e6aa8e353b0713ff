import type { Program } from "../../languages/language.ts";
import type { Plan, PlannedSet } from "../../model/plan.ts";
import type { Answer, Observation } from "../../model/protocol.ts";
import type { Location } from "../../model/result.ts";
import type { CaseSet, Spec, View } from "../../model/spec.ts";
import type { MethodKey, Step } from "../../model/steps.ts";
import type { Call, Value } from "../../model/values.ts";
import type { Session } from "../../sandbox/session.ts";
import { withoutSteps } from "./sequences.ts";

/** One program that is being graded, with everything that it is compared with. */
export interface Testbed {
  spec: Spec;
  plan: Plan;
  program: Program;
  session: Session;
  checkers?: { judge(checker: Step, played: PlayedCase): Promise<CheckersVerdict> };
  /** Absent where there is no reference to ask, as with a student pack. */
  reference?: Reference;
  /** The reference keeps its own wording, so a spec's `reword` applies to what it prints too. */
  isReference?: boolean;
  /** No failure is confirmed by a plain run. It is set for edited copies of a program on which the two agreed. */
  trustsRunner?: boolean;
}

/** The reference, as far as grading asks it things that the plan did not foresee. */
export interface Reference {
  /** What the reference does in cases that the spec does not have. `caseMs` gives each less time than the spec does. */
  plan(set: CaseSet, caseMs?: number): Promise<Cases>;
  /** With `levels`, the call may draw them. */
  answer(call: Call, levels?: number[]): Promise<LiveAnswer>;
}

/** `threw` is an exception. `unknown` is a call that reads, draws or overruns, or whose object cannot be made again. */
export type LiveAnswer = Answer | "threw" | "overran" | "unknown";

/** What the reference and the submission did in one case, as one check looks at it. */
export interface PlayedCase {
  cases: Cases;
  view: View;
  at: number;
  expected: Observation;
  actual: Observation;
}

/** It is empty if the checker accepts the answer, and `undecided` if the checker itself went wrong. */
export interface CheckersVerdict {
  mismatch?: { kind: "rejected"; step: number; says: string; result: Value };
  undecided?: string;
}

/** A set of cases, and what the reference did in each. */
export interface Cases {
  set: CaseSet;
  planned: PlannedSet;
}

const pairs = new WeakMap<PlannedSet, Cases>();

/** The same object comes back for the same set, so it can serve as a key. */
export function casesAt({ spec, plan }: Pick<Testbed, "spec" | "plan">, index: number): Cases {
  const planned = plan.sets[index] as PlannedSet;
  const cases = pairs.get(planned) ?? { set: withoutSteps(spec.caseSets[index] as CaseSet, planned.leftOut), planned };
  pairs.set(planned, cases);
  return cases;
}

const numbered = new WeakMap<PlannedSet, number[]>();

/** The numbers of a set's cases, less the generated ones that the reference could not run. */
export function caseNumbers(planned: PlannedSet): number[] {
  const ats = numbered.get(planned) ?? planned.expected.flatMap((line, at) => (line ? [at] : []));
  numbered.set(planned, ats);
  return ats;
}

/** Where the submission has a method of the spec. */
export function locationOf(key: MethodKey, { match }: Program): Location | undefined {
  const found = match.found.get(key);
  return found && { file: found.owner.file, line: found.method.line, endLine: found.method.endLine };
}
