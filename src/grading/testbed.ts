import type { Program } from "../languages/language.ts";
import type { Plan, PlannedSet } from "../model/plan.ts";
import type { Location } from "../model/result.ts";
import type { CaseSet, Spec } from "../model/spec.ts";
import type { MethodKey } from "../model/steps.ts";
import type { Session } from "../sandbox/session.ts";
import type { Checkers } from "./compare/checkers.ts";
import type { LiveReference } from "./plan/live-reference.ts";

/** One program that is being graded, with everything that it is compared with. */
export interface Testbed {
  spec: Spec;
  plan: Plan;
  program: Program;
  session: Session;
  checkers?: Checkers;
  /** Absent where there is no reference to ask, as with a pack. */
  reference?: LiveReference;
  /** The reference keeps its own wording, so a spec's `reword` applies to what it prints too. */
  isReference?: boolean;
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
  const cases = pairs.get(planned) ?? { set: spec.caseSets[index] as CaseSet, planned };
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
