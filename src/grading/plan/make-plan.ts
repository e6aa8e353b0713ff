import { callName } from "../../model/call-name.ts";
import type { Plan, RollShape } from "../../model/plan.ts";
import { parseObservation } from "../../model/protocol.ts";
import { type CaseSet, type RandomMethod, type Spec, viewsOf } from "../../model/spec.ts";
import { rulesFor } from "../compare/comparison.ts";
import { unmetDemand } from "../compare/demands.ts";
import { withoutFreeLines } from "../compare/free-lines.ts";
import { withExitText } from "../compare/output.ts";
import { answerOf, planSet } from "./plan-set.ts";
import { ReferenceFault, type Running } from "./reference.ts";

/** Runs the reference on every case, and holds it to what the spec's author wrote down. */
export async function makePlan(spec: Spec, reference: Running): Promise<Plan> {
  const plan: Plan = { sets: [], answers: {}, randomMethods: {} };
  for (const set of spec.caseSets) {
    const { planned, traced } = await planSet(spec, set, reference);
    // If every generated case was left out, running them as ordinary cases throws the fault that says why.
    if (set.generated && planned.expected.every((line) => !line))
      await planSet(spec, { ...set, generated: undefined }, reference);
    plan.sets.push(planned);
    for (const record of traced) {
      const answers = plan.answers[record.call.method] ?? {};
      answers[callName(record.call, spec.givenCalls)] ??= answerOf(record, spec);
      plan.answers[record.call.method] = answers;
    }
  }
  for (const randomMethod of spec.dice?.randomMethods ?? [])
    plan.randomMethods[randomMethod.key] ??= rollShapeOf(randomMethod, spec, plan);
  holdToDemands(spec, plan);
  findFreeLines(spec, plan);
  return plan;
}

function rollShapeOf({ set, shows }: RandomMethod, spec: Spec, plan: Plan): RollShape {
  const planned = plan.sets[set];
  const { values, after } = parseObservation(planned?.expected[0]);
  const count = planned?.cases?.[0]?.rolls[0]?.faces.length ?? 0;
  const into = after?.findIndex(Array.isArray) ?? -1;
  if (count > 0 && (into >= 0 || values.at(-1) !== null || shows))
    return { count, into, single: into < 0 && !Array.isArray(values.at(-1)) && values.at(-1) !== null };
  const fix = 'It must draw at random, and return what it drew, put that in its argument or print it after "shows".';
  throw new ReferenceFault(`${spec.caseSets[set]?.place}: The reference throws no dice in this call. ${fix}`);
}

/** What `contains` and `matches` ask of a submission, the reference must do too. */
function holdToDemands(spec: Spec, plan: Plan): void {
  for (const view of spec.checks.flatMap(viewsOf).filter(({ contains, matches }) => contains ?? matches)) {
    for (const line of plan.sets[view.set]?.expected.filter(Boolean) ?? []) {
      const unmet = unmetDemand(withExitText(parseObservation(line)), view, rulesFor(view, spec));
      const { place } = spec.caseSets[view.set] as CaseSet;
      if (unmet) throw new ReferenceFault(`${place}: The reference's output does not ${unmet}. Correct one of them.`);
    }
  }
}

/** An entry of `free` that fits no line would leave students held to a wording that the author meant to let go. */
function findFreeLines(spec: Spec, plan: Plan): void {
  const views = spec.checks.flatMap(viewsOf);
  for (const entry of new Set(views.flatMap((view) => rulesFor(view, spec).free ?? []))) {
    const sets = views.filter((view) => rulesFor(view, spec).free?.includes(entry)).map(({ set }) => set);
    const fits = (line: string): boolean => {
      const { out, files = {} } = parseObservation(line);
      return [out, ...Object.values(files)].some((text) => text && withoutFreeLines(text, [entry]) !== text);
    };
    if (sets.some((set) => plan.sets[set]?.expected.some(fits))) continue;
    const fix = "Give the beginning of a line as the reference prints it. A block must have no answer typed inside it.";
    const place = spec.caseSets[sets[0] ?? 0]?.place;
    throw new ReferenceFault(`${place}: ${JSON.stringify(entry)} under "free" fits nothing in the output. ${fix}`);
  }
}
