import { spread } from "../../../model/domains.ts";
import type { Plan } from "../../../model/plan.ts";
import { parseObservation } from "../../../model/protocol.ts";
import { type OutputRules, type Spec, type View, viewsOf } from "../../../model/spec.ts";
import type { MethodKey } from "../../../model/steps.ts";
import { withoutFreeLines } from "../free-lines.ts";
import { visible } from "../lines.ts";
import { ReferenceOutput } from "./reference-output.ts";

const MAX_RUNS_OF_A_SET = 100;

const learnt = new WeakMap<Plan, Map<string, ReferenceOutput>>();

/** What all of the cases that judge a method show about its output. It is worked out once for a class. */
export function referenceOutputOf(
  { spec, plan }: { spec: Spec; plan: Plan },
  subject: MethodKey,
  { free = [] }: OutputRules,
): ReferenceOutput {
  const known = learnt.get(plan) ?? new Map<string, ReferenceOutput>();
  const key = JSON.stringify([subject, free]);
  const outputs = (): string[] =>
    [...new Set(viewsJudging(subject, spec).map(({ set }) => set))]
      .flatMap((set) => spread(plan.sets[set]?.expected.filter(Boolean) ?? [], MAX_RUNS_OF_A_SET))
      .map((line) => withoutFreeLines(visible(parseObservation(line).out ?? ""), free));
  const output = known.get(key) ?? new ReferenceOutput(outputs());
  learnt.set(plan, known.set(key, output));
  return output;
}

export function viewsJudging(subject: MethodKey, { checks }: Spec): View[] {
  return checks.flatMap(viewsOf).filter((view) => view.subject === subject);
}
