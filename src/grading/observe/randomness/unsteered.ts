import { inputsAt, range } from "../../../model/domains.ts";
import { LEVELS } from "../../../model/levels.ts";
import type { CaseSetup } from "../../../model/protocol.ts";
import { sameValue } from "../../../model/same-value.ts";
import { argumentsOf } from "../../../model/steps.ts";
import { sorted, type Value, without } from "../../../model/values.ts";
import type { Modes } from "../../cases/modes.ts";
import type { Cases } from "../../cases/testbed.ts";
import { throwersOf } from "../../cases/throwers.ts";
import type { Pair } from "../../compare/comparison.ts";
import type { CaseRunner } from "../case-runner.ts";

/** Ways to tell that a case failed through the grader's steering, and not through the program. */

/** With this many unsteered throws, a face stays in all of them by chance less than once in a hundred million. */
const FREE_THROWS = 40;

/** A method that throws some dice again is right if, on free throws, it keeps just the dice that it should. */
export async function keepsTheRightDice(
  runner: CaseRunner,
  { bed, cases, view, at, modes }: Pair,
  setup: CaseSetup,
  left: { expected: Value; actual: Value },
): Promise<boolean> {
  const [[thrower], throwing] = [throwersOf(bed.spec, view.subject), bed.plan.throwers[view.subject]];
  if (!thrower || !throwing || !Array.isArray(left.expected) || !Array.isArray(left.actual)) return false;
  const kept = without(left.expected, cases.planned.cases?.[at]?.throws.flatMap(({ faces }) => faces) ?? []);
  if (without(kept, left.actual).length > 0) return false;

  const args = argumentsOf(cases.set.steps.at(-1)?.expression, inputsAt(cases.set.domains, at));
  const free = await runner.replay(cases, modes, {
    cases: range(FREE_THROWS).map((seed) => ({ ...setup, seed, levels: undefined })),
  });
  const always = free.reduce(
    (common, { after = args }) => without(common, without(common, [after[throwing.into] ?? []].flat())),
    left.actual,
  );
  const steering = await runner.steeringOf(thrower, modes);
  const isRight = sameValue(sorted(always), sorted(kept)) || steering.survey.hasOwnSequence;
  steering.failed ||= isRight;
  return isRight;
}

/** With every draw the same, only the clock is left to make two runs differ. */
export async function drawsByTheClock(
  runner: CaseRunner,
  cases: Cases,
  setup: CaseSetup,
  modes: Modes,
): Promise<boolean> {
  const outputs = new Set<string | undefined>();
  // Each run is a batch of its own, since a stand-in goes on through the reference's throws for as long as one lasts.
  for (const seed of range(6)) {
    const [run] = await runner.replay(cases, modes, {
      cases: [{ ...setup, seed, levels: [[LEVELS / 2]], rounds: undefined }],
    });
    outputs.add(run?.out);
  }
  return outputs.size > 1;
}
