import { Grader, type GraderOptions } from "../../grading/grader.ts";
import { referenceOf } from "../../grading/plan/reference.ts";
import { stemOf } from "../../languages/language.ts";
import { roundPoints } from "../../model/result.ts";
import { isProgram, programOf } from "../../model/signature.ts";
import { type CaseSet, type Check, type Spec, subjectsOf } from "../../model/spec.ts";
import { packBytes } from "../../spec/pack.ts";

/** Holds the place of a set that is left out, so that the others keep their numbers. */
const NO_CASES: CaseSet = { place: "", steps: [], domains: [[]], noun: "", literal: { values: [] } };

/** The visible checks with their recorded answers: neither the reference nor anything that only hidden checks use. */
export async function studentPack(spec: Spec, options: GraderOptions = {}): Promise<Uint8Array> {
  const hidden = spec.checks.filter((check) => check.hidden);
  const checks = spec.checks.filter((check) => !check.hidden);
  const visibleSets = new Set([...setsOf(checks), ...(spec.dice?.throwers.map(({ set }) => set) ?? [])]);
  const caseSets = spec.caseSets.map((set, at) => (visibleSets.has(at) ? set : NO_CASES));
  const visibleSteps = JSON.stringify(caseSets.map(({ steps }) => steps));
  const hiddenTesters = spec.givenCalls.filter((key) => isProgram(key) && !visibleSteps.includes(key));
  const points = roundPoints(hidden.reduce((total, check) => total + check.points, 0));
  const methods = [...new Set(hidden.filter((check) => check.points > 0).flatMap(subjectsOf))];
  const given = spec.given.filter(({ path }) => !hiddenTesters.includes(programOf(stemOf(path))));
  return recordedPack(
    { ...spec, checks, caseSets, given, withheld: hidden.length > 0 ? { points, methods } : undefined },
    options,
  );
}

/** The spec with the reference's answers in place of the reference, and no path of the author's machine. */
export async function recordedPack(spec: Spec, options: GraderOptions): Promise<Uint8Array> {
  referenceOf(spec);
  const grader = new Grader(spec, options);
  const recorded = await grader.plan().finally(() => grader.close());
  return packBytes({
    ...spec,
    answeredBy: { recorded },
    fixtures: undefined,
    caseSets: spec.caseSets.map((set) => ({ ...set, place: "" })),
  });
}

function setsOf(checks: Check[]): number[] {
  return checks.flatMap(({ test }) => (test.kind === "cases" ? test.views.map(({ set }) => set) : []));
}
