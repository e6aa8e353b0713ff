import type { RollShape } from "../../../model/plan.ts";
import { type CaseSetup, type Observation, type Problem, parseObservation } from "../../../model/protocol.ts";
import type { CaseSet, RandomMethod } from "../../../model/spec.ts";
import { argumentsOf, type MethodKey, type Step } from "../../../model/steps.ts";
import type { Value } from "../../../model/values.ts";
import type { Request, Run } from "../../../sandbox/session.ts";
import { facesIn } from "../../cases/random-methods.ts";
import { gist } from "../../compare/lines.ts";

export interface Sample {
  /** What the call gave, and the face of each of those outcomes. */
  shown: Value[];
  dice: number[];
  seen: Observation;
  problem?: Problem;
}

export type Draws = Pick<CaseSetup, "seed" | "findSite"> & { stream?: number[]; answer?: string };

/** More than any roll needs, and few enough that a level which is always drawn again costs nothing. */
const MAX_DRAWS = 2000;

/** Calls one random method with chosen draws, and reads off the dice. */
export class Probe {
  readonly entered = new Set<MethodKey>();
  readonly randomMethod: RandomMethod;
  readonly shape: RollShape;
  readonly set: CaseSet;
  private readonly run: (request: Request) => Promise<Run>;
  /** What the student's method asks before it gets to its own question. */
  private readonly firstAnswers: string[];

  constructor(randomMethod: RandomMethod, shape: RollShape, set: CaseSet, run: Probe["run"], firstAnswers: string[]) {
    this.randomMethod = randomMethod;
    this.shape = shape;
    this.set = set;
    this.run = run;
    this.firstAnswers = firstAnswers;
  }

  /** Fewer come back than were asked for if one reaches a limit. */
  async sample(all: Draws[], times = 1): Promise<Sample[]> {
    const repeated = <T>(list: T[]): T[] => new Array<T[]>(times).fill(list).flat();
    const cases = all.map(({ answer, stream, ...draws }): CaseSetup => {
      const input = [...this.firstAnswers, ...(answer === undefined ? ((this.set.input ?? []) as string[]) : [answer])];
      return { at: 0, ...draws, input: repeated(input), levels: stream && [stream], maxDraws: stream && MAX_DRAWS };
    });
    const { lines, entered } = await this.run({
      steps: repeated<Step>(this.set.steps),
      domains: [],
      cases,
      showDraws: true,
    });
    for (const key of entered) this.entered.add(key);
    return lines.map((line) => {
      const seen = parseObservation(line);
      const shown = this.outcomesIn(seen);
      // A whole program need not get to its end to have shown its dice.
      const hasShown = this.randomMethod.shows !== undefined && shown.length > 0;
      return {
        shown,
        dice: facesIn(shown, this.randomMethod),
        seen,
        problem: hasShown ? undefined : seen.problems?.[0],
      };
    });
  }

  private outcomesIn({ values, after, out = "" }: Observation): Value[] {
    const { shows, outcomes } = this.randomMethod;
    const { into, count } = this.shape;
    if (shows !== undefined) {
      const rest = out
        .split("\n")
        .map(gist)
        .find((line) => line.includes(gist(shows)))
        ?.split(gist(shows))[1];
      if (outcomes.every((outcome) => typeof outcome === "number"))
        return rest?.match(/-?\d+/g)?.slice(0, count).map(Number) ?? [];
      const named = outcomes.filter((outcome) => rest?.startsWith(gist(String(outcome))));
      return rest ? [named.sort((a, b) => String(b).length - String(a).length)[0] ?? rest] : [];
    }
    return [
      into < 0
        ? (values.at(-1) ?? null)
        : ((after ?? argumentsOf(this.set.steps.at(-1)?.expression, []))[into] ?? null),
    ].flat();
  }
}
