import { range } from "../../../model/domains.ts";
import { levelFor } from "../../../model/levels.ts";
import type { PlannedCase, Roll } from "../../../model/plan.ts";
import type { CaseSetup } from "../../../model/protocol.ts";
import type { RandomMethod, Spec } from "../../../model/spec.ts";
import type { Modes } from "../../cases/modes.ts";
import { randomMethodOf } from "../../cases/random-methods.ts";
import type { Recipe, Steering } from "./steering.ts";

/** A program that draws again until it likes the result gets the planned draws this often, and then others. */
const ROUNDS = 200;

interface Context {
  spec: Spec;
  modes: Modes;
  /** How many lines the program reads before the planned ones. */
  skipped: number;
  steeringOf(randomMethod: RandomMethod): Promise<Steering>;
}

/** For each case, the draws that make one submission roll what the reference rolled. */
export async function drawsFor(
  cases: PlannedCase[],
  context: Context,
): Promise<Pick<CaseSetup, "levels" | "rounds">[]> {
  const { spec, skipped } = context;
  const steerings = await learnSteerings(cases, context);
  return cases.map(({ input, rolls }) => {
    if (rolls.length === 0) return {};
    const levels = range(skipped + input.length + 1).map((): number[] => []);
    for (const made of rolls) {
      const { early, late } = recipeFor(made, answerBefore(made, input), steerings.get(sourceOf(made)), spec);
      const end = skipped + made.lines[1];
      for (let line = made.lines[0]; line < end; line++) levels[line]?.push(...early);
      levels[end]?.push(...late);
    }
    return { levels, rounds: ROUNDS };
  });
}

/** The same draws, in their order, whatever has been read. */
export function inOneList(setup: CaseSetup): CaseSetup {
  return { ...setup, levels: [setup.levels?.flat() ?? []] };
}

async function learnSteerings(
  cases: PlannedCase[],
  { spec, modes, steeringOf }: Context,
): Promise<Map<string, Steering>> {
  const all = cases.flatMap(({ rolls, input }) =>
    rolls.filter(({ levels }) => !levels).map((made) => ({ made, answer: answerBefore(made, input) })),
  );
  const steerings = new Map<string, Steering>();
  for (const [source, one] of new Map(all.map(({ made }) => [sourceOf(made), made]))) {
    const randomMethod = randomMethodOf(one, spec);
    const rolls = all.filter(({ made }) => sourceOf(made) === source);
    // A stand-in that follows the reference's own call needs no draws.
    if (!randomMethod || (modes.has(randomMethod.key) && rolls.some(({ answer }) => answer !== undefined))) continue;
    const steering = await steeringOf(randomMethod);
    if (one.by) await steering.prepare(rolls);
    steerings.set(source, steering);
  }
  return steerings;
}

function recipeFor(
  { faces, levels, by }: Roll,
  answer: string | undefined,
  steering: Steering | undefined,
  { dice }: Spec,
): Recipe {
  if (levels) return { early: [], late: levels };
  if (by && steering) return steering.recipe(faces, answer);
  return { early: [], late: steering?.inOrder(faces) ?? faces.map((face) => levelFor(face, dice?.faces || 1)) };
}

function sourceOf({ by, randomMethod }: Roll): string {
  return `${by} ${randomMethod}`;
}

/** The last line that the rolling call itself read. */
function answerBefore({ lines }: Roll, input: string[]): string | undefined {
  return lines[1] > lines[0] ? input[lines[1] - 1] : undefined;
}
