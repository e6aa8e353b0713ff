import { spread } from "../../../model/domains.ts";
import { showMethod } from "../../../model/notation.ts";
import type { CaseSetup, Observation } from "../../../model/protocol.ts";
import { isProgram } from "../../../model/signature.ts";
import type { View } from "../../../model/spec.ts";
import type { Modes } from "../../cases/modes.ts";
import { caseNumbers, casesAt } from "../../cases/testbed.ts";
import type { Explanation } from "../../describe/explain.ts";
import type { CaseRunner } from "../case-runner.ts";

const MAX_SCRIPTS = 8;

/**
 * Whether a method that reads does otherwise with its answers once it has been called before. That is only a
 * suspicion, since its caller may rightly tidy up the input between the calls.
 */
export async function secondReading(runner: CaseRunner, view: View, modes: Modes): Promise<Explanation | undefined> {
  const { bed, readingStyle } = runner;
  const cases = casesAt(bed, view.set);
  const { set, planned } = cases;
  const readsPlainly = !readingStyle.expectsLeftover(view.subject) && !readingStyle.openingOf(view.subject);
  if (!bed.program.keepsState || isProgram(view.subject) || !readsPlainly || set.endOfInput || set.steps.length > 1)
    return undefined;
  const ats = spread(
    caseNumbers(planned).filter((at) => planned.cases?.[at]?.input.length),
    MAX_SCRIPTS,
  );
  const scripts = (await runner.setUp(cases, ats, modes)) ?? [];
  if (scripts.length === 0) return undefined;

  const pairs = scripts.map((second, n) => ({ first: scripts[(n + 1) % scripts.length] as CaseSetup, second }));
  const alone = await runner.replay(cases, modes, { cases: scripts });
  const doubled = await runner.replay(cases, modes, {
    steps: [...set.steps, ...set.steps],
    cases: pairs.map(({ first, second }) => oneAfterTheOther(first, second)),
  });
  const odd = pairs.find(({ first }, n) => {
    const [once, twice] = [alone[n], doubled[n]];
    return once && twice && !twice.closedInput && outcomeOf(once, 0) !== outcomeOf(twice, first.input?.length ?? 0);
  });
  if (!odd) return undefined;
  const name = showMethod(view.subject, bed.program.notation);
  const [earlier, later] = [odd.first, odd.second].map(({ input = [] }) => input.join(", "));
  const text = `${name} is right the first time, but after a call with the answers ${earlier} it goes wrong on ${later}. Something that it uses keeps its value from one call to the next.`;
  return { on: "", text, mistake: `${name} goes wrong when it is called again` };
}

function oneAfterTheOther(first: CaseSetup, second: CaseSetup): CaseSetup {
  const [before = [], after = []] = [first.levels, second.levels];
  const levels = second.levels && [
    ...before.slice(0, -1),
    [...(before.at(-1) ?? []), ...(after[0] ?? [])],
    ...after.slice(1),
  ];
  return { ...second, input: [...(first.input ?? []), ...(second.input ?? [])], levels, thenEnd: false };
}

function outcomeOf({ values, after, read = 0, problems }: Observation, readBefore: number): string {
  return JSON.stringify([values.at(-1), after, read - readBefore, problems?.[0]?.kind]);
}
