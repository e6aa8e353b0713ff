import type { Program } from "../../../languages/language.ts";
import { inputsAt, range } from "../../../model/domains.ts";
import { showMethod } from "../../../model/notation.ts";
import type { Observation } from "../../../model/protocol.ts";
import { type Check, viewsOf } from "../../../model/spec.ts";
import type { MethodKey } from "../../../model/steps.ts";
import type { Session } from "../../../sandbox/session.ts";
import { AS_WRITTEN } from "../../cases/modes.ts";
import { randomMethodsOf } from "../../cases/random-methods.ts";
import { setupOf } from "../../cases/setup.ts";
import { type Cases, caseNumbers, casesAt, locationOf, type Testbed } from "../../cases/testbed.ts";
import { loadFor } from "../../toolchains.ts";
import type { CaseRunner } from "../case-runner.ts";
import { type Account, accountOf } from "../evidence.ts";

/**
 * A result that steered draws change in a tenth of the runs stays the same in all of the last stage by chance less
 * than once in a hundred thousand times. The first stage is all that most programs need.
 */
const RUNS = { first: 2, steered: 60, last: 400 };
const MOST_ALIKE = 0.9;

export function mustDrawAfresh({ plan, spec }: Testbed): boolean {
  return Boolean(plan.drawsAfresh) && !spec.mayFixSeed;
}

export function constantSeedIn(method: MethodKey, program: Program): Account {
  const mistake = `${showMethod(method, program.notation)} draws the same random numbers in every run`;
  const advice = "A generator with a constant seed always starts alike, so give it no seed.";
  return accountOf(`${mistake}. ${advice}`, locationOf(method, program), mistake);
}

/** The first of these checks whose method gives the same random results in every real run. */
export async function withConstantSeed(
  checks: Check[],
  runner: CaseRunner,
): Promise<{ check: Check; method: MethodKey } | undefined> {
  const { bed } = runner;
  const load = loadFor(bed.program, bed.spec);
  if (!load.steerSeeded) return undefined;
  const unsteered = bed.session.fork({ ...load, steerSeeded: false });
  const tried = new Set<MethodKey>();
  const reachFirst = checks.toSorted((a, b) => Number(b.test.kind === "reach") - Number(a.test.kind === "reach"));
  for (const check of reachFirst) {
    const { test } = check;
    const drawing = [
      ...(test.kind === "reach" ? randomMethodsOf(bed.spec, test.randomMethod) : []).map(({ key, set }) => ({
        subject: key,
        set,
      })),
      ...viewsOf(check).filter(({ set }) => drawsIn(casesAt(bed, set))),
    ];
    for (const { subject: method, set } of drawing) {
      if (tried.has(method)) continue;
      tried.add(method);
      const [randomMethod] = randomMethodsOf(bed.spec, method);
      const hasOwnSequence = randomMethod && (await runner.steeringOf(randomMethod, AS_WRITTEN)).survey.hasOwnSequence;
      if (hasOwnSequence || (await isConstant(casesAt(bed, set), unsteered, bed.session))) return { check, method };
    }
  }
  return undefined;
}

function drawsIn({ set, planned }: Cases): boolean {
  return Boolean(set.distribution || planned.cases?.some(({ rolls }) => rolls.length > 0));
}

/** Each run has another clock, so a generator that is seeded from the time differs between them. */
async function isConstant({ set, planned }: Cases, unsteered: Session, steered: Session): Promise<boolean> {
  const [at = 0] = caseNumbers(planned);
  const setup = setupOf(set, at, inputsAt(set.domains, at));
  const run = (session: Session, count: number): Promise<Observation[]> =>
    session.observe({
      steps: set.steps,
      domains: set.domains,
      cases: range(count).map((seed) => ({ ...setup, seed })),
      showDraws: true,
    });
  const isOwnAndAlike = (runs: Observation[]): boolean => runs.every(({ draws }) => !draws) && shareAlike(runs) === 1;
  return (
    isOwnAndAlike(await run(unsteered, RUNS.first)) &&
    shareAlike(await run(steered, RUNS.steered)) <= MOST_ALIKE &&
    isOwnAndAlike(await run(unsteered, RUNS.last))
  );
}

/** The share of the runs that have the commonest result. */
function shareAlike(runs: Observation[]): number {
  const results = runs.map(({ values, after, out }) => JSON.stringify([values, after, out]));
  return Math.max(...[...new Set(results)].map((one) => results.filter((other) => other === one).length)) / runs.length;
}
