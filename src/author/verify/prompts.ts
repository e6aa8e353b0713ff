import { rulesFor } from "../../grading/compare/comparison.ts";
import { referenceOutputOf } from "../../grading/compare/prompts/learnt.ts";
import type { Plan } from "../../model/plan.ts";
import { type Spec, viewsOf } from "../../model/spec.ts";

/** The lines of the reference's output that are taken for prompts, wherever the spec treats prompts differently. */
export function promptsOf(spec: Spec, plan: Plan): string[] {
  const lines = spec.checks.flatMap(viewsOf).flatMap((view) => {
    const rules = rulesFor(view, spec);
    if (rules.prompts !== "ignore" && spec.deductions.prompts === undefined) return [];
    return [...referenceOutputOf({ spec, plan }, view.subject, rules).prompts.values()];
  });
  return [...new Set(lines)];
}
