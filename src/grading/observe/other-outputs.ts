import { spread } from "../../model/domains.ts";
import { OVERRUNS, parseObservation } from "../../model/protocol.ts";
import type { View } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import { type Modes, nameOfModes } from "../cases/modes.ts";
import { caseNumbers, casesAt } from "../cases/testbed.ts";
import { rulesFor } from "../compare/comparison.ts";
import { viewsJudging } from "../compare/prompts/learnt.ts";
import type { CaseRunner } from "./case-runner.ts";

const MAX_OUTPUTS = 30;

const remembered = new WeakMap<CaseRunner, Map<string, string[]>>();

/**
 * Some of what a submission prints in all of the cases that judge the same method, where its prompts must be told from
 * its results. The runner remembers these runs, so the checks that they belong to do not make them again.
 */
export async function outputsBeside(view: View, runner: CaseRunner, modes: Modes): Promise<string[]> {
  const { bed } = runner;
  if (rulesFor(view, bed.spec).prompts !== "ignore" && bed.spec.deductions.prompts === undefined) return [];
  const known = remembered.get(runner) ?? new Map<string, string[]>();
  const name = `${view.subject} ${nameOfModes(modes)}`;
  const outputs = known.get(name) ?? (await outputsOf(view.subject, runner, modes));
  remembered.set(runner, known.set(name, outputs));
  return outputs;
}

async function outputsOf(subject: MethodKey, runner: CaseRunner, modes: Modes): Promise<string[]> {
  const { bed } = runner;
  const outputs: string[] = [];
  for (const set of new Set(viewsJudging(subject, bed.spec).map((other) => other.set))) {
    const cases = casesAt(bed, set);
    if (!cases.set.input?.length || cases.set.distribution) continue;
    const { differing } = await runner.run(cases, modes);
    if (differing.some(({ seen }) => seen?.problems?.some(({ kind }) => OVERRUNS.includes(kind)))) break;
    for (const at of spread(caseNumbers(cases.planned), MAX_OUTPUTS)) {
      const { seen } = differing.find((one) => one.at === at) ?? { seen: parseObservation(cases.planned.expected[at]) };
      if (seen?.out && !seen.problems) outputs.push(seen.out);
    }
  }
  return spread(outputs, MAX_OUTPUTS);
}
