import { caseCount, inputsAt, range } from "../../model/domains.ts";
import type { Plan, PlannedSet } from "../../model/plan.ts";
import type { Observation } from "../../model/protocol.ts";
import { isProgram } from "../../model/signature.ts";
import { type CaseSet, type Spec, signatureOf, type View, viewsOf } from "../../model/spec.ts";
import { calledIn } from "../../model/steps.ts";
import { reword, typedIn } from "../../model/transcript.ts";
import { isPlayed, setupOf } from "../cases/setup.ts";
import { ReferenceFault } from "./reference.ts";

/** The plan of a spec that has no reference, from the answers that its cases state. */
export function statedPlan(spec: Spec): Plan {
  for (const view of spec.checks.flatMap(viewsOf)) {
    const set = spec.caseSets[view.set] as CaseSet;
    const lacking = lackingIn(view, set, spec);
    if (lacking) throw new ReferenceFault(`${set.place}: The spec has no "reference", so ${lacking}.`);
  }
  if (spec.dice)
    throw new ReferenceFault(
      `${spec.caseSets[0]?.place}: Random numbers can be steered only with a "reference". Add one.`,
    );
  return { sets: spec.caseSets.map((set) => statedSet(set, spec)), answers: {}, randomMethods: {} };
}

function lackingIn(
  view: View,
  { steps, literal, writes, distribution, mayThrow, mixedFrom }: CaseSet,
  spec: Spec,
): string | undefined {
  if (mixedFrom !== undefined) return "there is nothing to compare this sequence with. Add one";
  if (writes || distribution || (mayThrow && !literal.throws))
    return 'there is nothing to compare this case with. Add one, or remove "writes", "distribution" or "mayThrow"';
  if (view.checker || literal.throws) return undefined;
  const returnsValue = (step: number): boolean =>
    !isProgram(calledIn(steps[step])) && signatureOf(spec, calledIn(steps[step]))?.returns !== "void";
  if (view.compared.some((step) => returnsValue(step) && !literal.values.some(([stated]) => stated === step)))
    return 'each call must state what it "returns". Move the others to "setup"';
  const statesOutput = literal.transcript ?? literal.prints ?? view.contains ?? view.matches ?? literal.exitCode;
  return view.compared.some(returnsValue) || statesOutput !== undefined
    ? undefined
    : 'this case must state its output, with "prints", "transcript", "contains" or "matches"';
}

function statedSet(set: CaseSet, { output }: Spec): PlannedSet {
  const { values, transcript, prints, throws, exitCode } = set.literal;
  const last = set.steps.length - 1;
  const printed = transcript ?? prints;
  const expected: Observation = {
    values: set.steps.map((_, at) =>
      throws && at === last ? { thrown: [throws] } : (values.find(([step]) => step === at)?.[1] ?? null),
    ),
    out: printed && reword(printed, output.reword),
    read: typedIn(transcript ?? "").length || undefined,
    exit: exitCode === "nonzero" ? 1 : exitCode || undefined,
  };
  const ats = range(caseCount(set.domains));
  const setups = isPlayed(set) ? ats.map((at) => setupOf(set, at, inputsAt(set.domains, at))) : undefined;
  return {
    expected: ats.map(() => JSON.stringify(expected)),
    cases: setups?.map(({ input = [], seed = 0 }) => ({ input, seed, rolls: [], effects: [] })),
    changesArguments: false,
  };
}
