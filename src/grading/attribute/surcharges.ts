import type { SignatureFault } from "../../languages/match/match.ts";
import type { ProblemKind } from "../../model/protocol.ts";
import type { Location } from "../../model/result.ts";
import { parseKey } from "../../model/signature.ts";
import { type Check, type Spec, subjectsOf, viewsOf } from "../../model/spec.ts";
import { callsIn, type MethodKey } from "../../model/steps.ts";
import type { Evidence } from "../observe/evidence.ts";

/** Points that a check loses for a fault which no case shows: a wrong signature, or a known habit. */
export interface Surcharge {
  points: number;
  message: string;
  location?: Location;
  /** All of it is for wrong signatures. */
  declaration?: boolean;
}

const STOPPED_BY_DECLARATION: (ProblemKind | undefined)[] = ["missing", "unfit"];

type Rubric = Pick<Spec, "checks" | "habits" | "deductions" | "signatureCosts" | "classes" | "caseSets">;

/** For each check, given what it has earned, what it must give up. A fault falls on the first liable check with points. */
export function surchargesOn(scores: number[], evidence: Evidence, rubric: Rubric): (Surcharge | undefined)[] {
  const taken = scores.map((): Surcharge | undefined => undefined);
  const repairable = rubric.checks.filter(({ points, test }) => points > 0 && !("asWritten" in test && test.asWritten));
  const charge = (liable: Check[], { points, message, location, declaration }: Surcharge): void => {
    const leftTo = (at: number): number => (scores[at] ?? 0) - (taken[at]?.points ?? 0);
    const at = rubric.checks.findIndex((check, place) => liable.includes(check) && leftTo(place) > 0);
    if (at < 0) return;
    const earlier = taken[at];
    taken[at] = {
      points: (earlier?.points ?? 0) + Math.min(points, leftTo(at)),
      message: earlier ? `${earlier.message} ${message}` : message,
      location: earlier?.location ?? location,
      declaration: earlier ? earlier.declaration && declaration : declaration,
    };
  };

  for (const { method, costs, say } of rubric.habits) {
    const habit = evidence.habits.find((found) => found.method === method);
    const liable = repairable.filter((check) => subjectsOf(check).includes(method));
    if (habit) charge(liable, { points: costs, message: say, location: habit.location });
  }
  // A check that failed because it could not call a method has paid for that method's declaration.
  const hasStoppedCheck = evidence.checks.some(({ sightings }, at) => {
    const stopped = sightings.some(
      (one) => one.outcome === "fail" && STOPPED_BY_DECLARATION.includes(one.account.problem),
    );
    return stopped && (scores[at] ?? 0) < (rubric.checks[at]?.points ?? 0);
  });
  for (const fault of rubric.deductions.signatures === undefined ? evidence.signatures : []) {
    const { message, file, line } = fault;
    if (fault.uncallable && hasStoppedCheck && !hasOwnCheck(fault, rubric)) continue;
    charge(liableFor(fault, repairable, rubric), {
      points: rubric.signatureCosts,
      message,
      location: { file, line },
      declaration: true,
    });
  }
  return taken;
}

/** The checks of the method or class itself; failing that, those that need it; and failing that, any. */
function liableFor(fault: SignatureFault, checks: Check[], rubric: Rubric): Check[] {
  const isOwn = (method: MethodKey): boolean => concerns(fault, method, rubric);
  const calls = (check: Check): MethodKey[] =>
    callsIn(viewsOf(check).flatMap(({ set }) => rubric.caseSets[set]?.steps ?? []));
  // A check that takes no repairs has already lost its points for a method that it cannot call.
  if (hasOwnCheck(fault, rubric)) return checks.filter((check) => subjectsOf(check).some(isOwn));
  const choices = [
    checks.filter((check) => subjectsOf(check).some((method) => parseKey(method).className === fault.neededBy)),
    checks.filter((check) => calls(check).some(isOwn)),
  ];
  return choices.find(({ length }) => length > 0) ?? checks;
}

function hasOwnCheck(fault: SignatureFault, rubric: Rubric): boolean {
  return rubric.checks.some(
    (check) => check.points > 0 && subjectsOf(check).some((key) => concerns(fault, key, rubric)),
  );
}

function concerns({ key, className }: SignatureFault, method: MethodKey, { classes }: Rubric): boolean {
  return key ? method === key : classes.length === 1 || parseKey(method).className === className;
}
