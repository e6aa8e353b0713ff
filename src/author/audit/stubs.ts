import { AS_WRITTEN } from "../../grading/cases/modes.ts";
import { caseNumbers, casesAt, type Testbed } from "../../grading/cases/testbed.ts";
import { costlyMismatch } from "../../grading/mutants/screen.ts";
import { parseObservation } from "../../model/protocol.ts";
import { itemOf, roundPoints } from "../../model/result.ts";
import { type Check, type SourceRule, signatureOf, type View } from "../../model/spec.ts";
import { calledIn, type Step } from "../../model/steps.ts";
import { unitTestOf } from "../../model/unit-tests.ts";
import { kindOf, type TypeKind } from "../../model/value-type.ts";
import type { Value } from "../../model/values.ts";
import type { StubGain } from "./findings.ts";

type Answers = Partial<Record<TypeKind, Value>>;

/** What students put in a method that they have not written yet, so that it compiles. Anything else is null. */
const STUBS: Answers[] = [
  { whole: 0, real: 0, boolean: false, character: " " },
  { whole: 0, real: 0, boolean: false, character: " ", text: "", list: [], set: { set: [] }, map: { map: [] } },
  { whole: -1, real: -1, boolean: true, character: " " },
];
const RULES_THAT_ONLY_FORBID: SourceRule["kind"][] = ["forbids", "methodLines", "neverSays", "helpers"];

/** A stub prints, reads and changes nothing, so what it does in each case is known without running one. */
export async function stubGains(bed: Testbed): Promise<StubGain[]> {
  const checks = bed.spec.checks.filter(({ points }) => points > 0);
  const sum = (some: Check[]): number => roundPoints(some.reduce((total, { points }) => total + points, 0));
  const gains: StubGain[] = [];
  for (const item of new Set(checks.map(({ id }) => itemOf(id)))) {
    const own = checks.filter(({ id }) => itemOf(id) === item);
    let best: Check[] = [];
    for (const answers of STUBS) {
      const passed: Check[] = [];
      for (const check of own) if (await passes(check, answers, bed)) passed.push(check);
      if (sum(passed) > sum(best)) best = passed;
    }
    if (best.length === 0) continue;
    const bySourceRule = best.every(({ test }) => test.kind === "source");
    gains.push({ item, points: sum(best), maxPoints: sum(own), checks: best.map(({ id }) => id), bySourceRule });
  }
  return gains;
}

async function passes({ test }: Check, answers: Answers, bed: Testbed): Promise<boolean> {
  if (test.kind === "source") return RULES_THAT_ONLY_FORBID.includes(test.rule.kind);
  if (test.kind !== "cases") return false;
  for (const view of test.views) if (!(await passesView(view, answers, bed))) return false;
  return true;
}

async function passesView(view: View, answers: Answers, bed: Testbed): Promise<boolean> {
  const cases = casesAt(bed, view.set);
  // Only running one of the instructor's tests could show what it makes of a stub.
  if (unitTestOf(bed.spec, calledIn(cases.set.steps[0]))) return false;
  const answerTo = (step: Step): Value => {
    const type = signatureOf(bed.spec, calledIn(step))?.returnType;
    return type && !step.save ? (answers[kindOf(type)] ?? null) : null;
  };
  const actual = { values: cases.set.steps.map(answerTo) };
  for (const at of caseNumbers(cases.planned)) {
    const expected = parseObservation(cases.planned.expected[at]);
    if (await costlyMismatch({ bed, cases, view, at, expected, actual, modes: AS_WRITTEN })) return false;
  }
  return true;
}
