import { Grader, type GraderOptions } from "../../grading/grader.ts";
import { referenceFiles, refusePack } from "../../grading/plan/reference.ts";
import { classNameOf } from "../../languages/registry.ts";
import { UsageError } from "../../model/errors.ts";
import type { Plan } from "../../model/plan.ts";
import { roundPoints } from "../../model/result.ts";
import { isProgram, programOf } from "../../model/signature.ts";
import { type CaseSet, type Check, type Spec, subjectsOf, viewsOf } from "../../model/spec.ts";
import { callsIn, type MethodKey } from "../../model/steps.ts";
import { packBytes } from "../../spec/pack/pack.ts";
import { withoutUncalledTests } from "./hidden-tests.ts";

/** Holds the place of a set that is left out, so that the others keep their numbers. */
const NO_CASES: CaseSet = { place: "", steps: [], domains: [[]], noun: "", literal: { values: [] } };

/** The visible checks with their recorded answers: neither the reference nor anything that only hidden checks use. */
export async function studentPack(spec: Spec, options: GraderOptions = {}): Promise<Uint8Array> {
  // A student's tests can be judged only with the reference.
  const hidden = spec.checks.filter((check) => check.hidden || check.test.kind === "student-tests");
  const visible = spec.checks.filter((check) => !hidden.includes(check));
  if (spec.studentTests && visible.length === 0)
    throw new UsageError(
      "A student pack would have nothing to check: a student's tests are judged with the reference.",
    );
  const methods = paidSubjectsOf(hidden);
  const secret = methods.filter((key) => !paidSubjectsOf(visible).includes(key));
  const checks = visible.flatMap((check) => (check.points > 0 ? [check] : withoutCallsOf(secret, check, spec)));
  const views = checks.flatMap(viewsOf);
  const visibleSets = new Set([...views, ...(spec.dice?.randomMethods ?? [])].map(({ set }) => set));
  const caseSets = spec.caseSets.map((set, at) => (visibleSets.has(at) ? set : NO_CASES));
  const called = callsIn(caseSets.flatMap(({ steps }) => steps));
  const hiddenTesters = spec.givenCalls.filter((key) => isProgram(key) && !called.includes(key));
  const given = spec.given.filter(({ path }) => !hiddenTesters.includes(programOf(classNameOf(path))));
  const checkers = views.some(({ checker }) => checker) ? spec.checkers : [];
  const points = roundPoints(hidden.reduce((total, check) => total + check.points, 0));
  const shown = withoutUncalledTests({
    ...spec,
    checks,
    caseSets,
    given,
    checkers,
    studentTests: spec.studentTests && { ...spec.studentTests, libraries: [] },
    habits: spec.habits.filter(({ method }) => !secret.includes(method)),
    withheld: hidden.length > 0 ? { points, methods } : undefined,
  });
  return packBytes(shown, withoutAnswersOf(secret, await planOf(shown, options)));
}

/** The whole spec, with the reference and its answers, so that it gives the marks that the spec itself does. */
export async function recordedPack(spec: Spec, options: GraderOptions): Promise<Uint8Array> {
  return packBytes(spec, await planOf(spec, options), referenceFiles(spec));
}

async function planOf(spec: Spec, options: GraderOptions): Promise<Plan> {
  refusePack(spec);
  const grader = new Grader(spec, options);
  return grader.plan().finally(() => grader.close());
}

function paidSubjectsOf(checks: Check[]): MethodKey[] {
  return [...new Set(checks.filter(({ points }) => points > 0).flatMap(subjectsOf))];
}

/** A note would give away the answers of any hidden method that it calls. */
function withoutCallsOf(secret: MethodKey[], note: Check, { caseSets }: Spec): Check[] {
  const { test } = note;
  if (test.kind !== "cases") return subjectsOf(note).some((key) => secret.includes(key)) ? [] : [note];
  const views = test.views.filter(
    ({ set }) => !callsIn(caseSets[set]?.steps ?? []).some((key) => secret.includes(key)),
  );
  return views.length > 0 ? [{ ...note, test: { ...test, views } }] : [];
}

/** A plan also holds what the reference's methods answered each other, for stand-ins. */
function withoutAnswersOf(secret: MethodKey[], plan: Plan): Plan {
  const answers = Object.fromEntries(Object.entries(plan.answers).filter(([key]) => !secret.includes(key)));
  const sets = plan.sets.map((set) => ({
    ...set,
    cases: set.cases?.map((one) => ({ ...one, effects: one.effects.filter(({ method }) => !secret.includes(method)) })),
  }));
  return { ...plan, answers, sets };
}
