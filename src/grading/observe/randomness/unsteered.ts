import { inputsAt, range } from "../../../model/domains.ts";
import { LEVELS } from "../../../model/levels.ts";
import type { CaseSetup, Observation } from "../../../model/protocol.ts";
import { sameValue } from "../../../model/same-value.ts";
import { isProgram } from "../../../model/signature.ts";
import { argumentsOf, type MethodKey } from "../../../model/steps.ts";
import { sorted, type Value, without } from "../../../model/values.ts";
import type { Modes } from "../../cases/modes.ts";
import { randomMethodsOf } from "../../cases/random-methods.ts";
import type { Cases } from "../../cases/testbed.ts";
import type { Mismatch, Pair } from "../../compare/comparison.ts";
import { visibleLines } from "../../compare/lines.ts";
import type { CaseRunner } from "../case-runner.ts";
import type { Doubted } from "../evidence.ts";

/** Ways to tell that a case failed through the grader's steering, and not through the program. */

/** With this many unsteered runs, an outcome stays in all of them by chance less than once in a hundred million. */
const UNSTEERED_RUNS = 40;
const OTHER_SEEDS = 8;

const BY_THE_CLOCK =
  "The program's random numbers do not come from a source that the grader can steer, so its output could not be compared.";
const ASSUMED_FORMULA =
  "The spec names no source of randomness, so the program's formula for its random numbers was assumed, and may be the cause.";

/**
 * A method may draw some elements of its argument anew, in a way that the steering cannot follow. It is then right if,
 * with unsteered draws, the elements that always stay are just those that the reference keeps.
 */
export async function redrawsTheRightElements(
  runner: CaseRunner,
  { bed, cases, view, at, modes }: Pair,
  setup: CaseSetup,
  left: { expected: Value; actual: Value },
): Promise<boolean> {
  const [[randomMethod], shape] = [randomMethodsOf(bed.spec, view.subject), bed.plan.randomMethods[view.subject]];
  if (!randomMethod || !shape || !Array.isArray(left.expected) || !Array.isArray(left.actual)) return false;
  const kept = without(left.expected, cases.planned.cases?.[at]?.rolls.flatMap(({ faces }) => faces) ?? []);
  if (without(kept, left.actual).length > 0) return false;

  const args = argumentsOf(cases.set.steps.at(-1)?.expression, inputsAt(cases.set.domains, at));
  const free = await runner.replay(cases, modes, {
    cases: range(UNSTEERED_RUNS).map((seed) => ({ ...setup, seed, levels: undefined })),
  });
  const always = free.reduce(
    (common, { after = args }) => without(common, without(common, [after[shape.into] ?? []].flat())),
    left.actual,
  );
  const steering = await runner.steeringOf(randomMethod, modes);
  const isRight = sameValue(sorted(always), sorted(kept)) || steering.survey.hasOwnSequence;
  steering.failed ||= isRight;
  return isRight;
}

/** Why a wrong result may come from the way in which the program draws, which the grader could not follow. */
export async function doubtAboutDraws(
  runner: CaseRunner,
  cases: Cases,
  { subject, mismatch, setup }: { subject: MethodKey; mismatch: Mismatch; setup: CaseSetup },
  modes: Modes,
): Promise<{ doubted: Doubted; hidesAll: boolean } | undefined> {
  const runsWith = async (levels: number[][] | undefined): Promise<Observation[]> => {
    const runs: Observation[] = [];
    // Each run is a batch of its own, since a stand-in goes on through the reference's rolls for as long as one lasts.
    for (const seed of range(OTHER_SEEDS))
      runs.push(...(await runner.replay(cases, modes, { cases: [{ ...setup, seed, levels, rounds: undefined }] })));
    return runs;
  };
  const isSteered = cases.planned.cases?.some(({ rolls }) => rolls.length > 0);
  // With every draw the same, only the clock is left to make two runs differ.
  if (isSteered && isProgram(subject) && varies(await runsWith([[LEVELS / 2]]), ({ out }) => out))
    return { doubted: { kind: "unsteered", message: BY_THE_CLOCK }, hidesAll: true };
  if (!cases.planned.assumesFormula) return undefined;
  const wrongLine = mismatch.kind === "output" ? mismatch.text.actualLine : undefined;
  const wrongPart = ({ values, after, files, out = "" }: Observation): unknown =>
    wrongLine === undefined ? [values, after, files, out] : visibleLines(out).some((line) => line.includes(wrongLine));
  const runs = [...(await runner.replay(cases, modes, { cases: [setup] })), ...(await runsWith(undefined))];
  return varies(runs, wrongPart)
    ? { doubted: { kind: "unsteered", message: ASSUMED_FORMULA }, hidesAll: false }
    : undefined;
}

function varies(runs: Observation[], part: (run: Observation) => unknown): boolean {
  return new Set(runs.map((run) => JSON.stringify(part(run)))).size > 1;
}
