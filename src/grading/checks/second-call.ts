import { caseCount, inputsAt } from "../../model/domains.ts";
import { calledIn, type MethodKey, type Observation } from "../../model/protocol.ts";
import type { Explanation } from "../compare/explain.ts";
import { showMethod, showStep, showValue } from "../compare/show.ts";
import { plainValueOf, sameValue } from "../compare/values.ts";
import type { Paper } from "./paper.ts";
import { type Mode, type Remedy, standInsFor } from "./remedy.ts";

const MAX_CASES = 300;

/**
 * The static methods that are right on their own but go wrong once they have been called before, as one does that
 * adds to a static field. That is no fault in itself: a program may call it only once, or reset the field.
 */
export async function secondCallFaults(
  keys: MethodKey[],
  known: Remedy,
  paper: Paper,
): Promise<[MethodKey, Explanation][]> {
  const lapsing: MethodKey[] = [];
  for (const key of keys) if (await secondCallFault(key, known, paper)) lapsing.push(key);
  // One that goes wrong only through another of them does not hold the fault.
  const faults: [MethodKey, Explanation][] = [];
  for (const key of lapsing) {
    const others = lapsing.filter((other) => other !== key).map((other): [MethodKey, Mode] => [other, "replace"]);
    const fault = await secondCallFault(key, new Map([...known, ...others]), paper);
    if (fault) faults.push([key, fault]);
  }
  return faults;
}

async function secondCallFault(key: MethodKey, remedy: Remedy, paper: Paper): Promise<Explanation | undefined> {
  const { spec, plan, session, program } = paper;
  if (program.bindings[key]?.isVoid) return undefined;
  const index = spec.caseSets.findIndex(
    ({ steps, domains }, at) =>
      steps.length === 1 && calledIn(steps[0]) === key && domains.length > 0 && !plan.sets[at]?.cases,
  );
  const { steps: [step] = [], domains = [] } = spec.caseSets[index] ?? {};
  if (!step || !("call" in step.expression) || step.expression.on) return undefined;

  const count = caseCount(domains);
  const args = step.expression.args.map((arg) => ({ value: plainValueOf(arg, inputsAt(domains, count - 1)) }));
  const cases = Array.from({ length: Math.min(count, MAX_CASES) }, (_, at) => ({ at }));
  const { lines } = await session.run({
    steps: [{ expression: { call: key, args } }, step, step],
    domains,
    cases,
    standIns: standInsFor(remedy, paper),
  });
  for (const [at, line] of lines.entries()) {
    const [actual, expected = null] = [line, plan.sets[index]?.expected[at] ?? "{}"].map((text) =>
      (JSON.parse(text) as Observation).values.at(-1),
    );
    if (
      actual === undefined ||
      sameValue(expected, actual) ||
      (typeof actual === "string" && actual.trim() === expected)
    )
      continue;
    const on = showStep(step, inputsAt(domains, at), spec.className);
    const text = `${on} is right the first time, but after other calls it returned ${showValue(actual)}, expected ${showValue(expected)}. A static field keeps its value from one call to the next; use a local variable.`;
    return { on, text, mistake: `${showMethod(key)} goes wrong when it is called again` };
  }
  return undefined;
}
