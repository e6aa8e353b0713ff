import { range } from "../../model/domains.ts";
import { LEVELS } from "../../model/levels.ts";
import { drawCount, type Observation } from "../../model/protocol.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Value } from "../../model/values.ts";
import type { WrittenSpec } from "../../spec/schema.ts";
import type { Tryout } from "./tryout.ts";
import { asYaml } from "./values.ts";

const SWEEP = 3000;
const MAX_OUTCOMES = 1000;

/** The methods of a reference whose draws the grader can steer: each draws once, for one of a few even outcomes. */
export class RandomSources {
  readonly written: Pick<WrittenSpec, "dice" | "random"> = {};
  private readonly keys = new Set<MethodKey>();

  /** Adds the call if it is such a source, and says whether it is. */
  async add(key: MethodKey, call: string, tryout: Tryout): Promise<boolean> {
    const setups = range(SWEEP).map((at) => ({
      at: 0,
      levels: [[Math.floor(((at + 0.5) / SWEEP) * LEVELS)]],
      maxDraws: 1,
    }));
    const tried = await tryout.runWith(tryout.setOf({ call }), setups);
    const counts = new Map<unknown, number>();
    for (const { seen, ending } of tried) {
      const outcome = asYaml(seen.values[0] as Value);
      if (ending !== "fine" || drawCount(seen) !== 1 || typeof outcome === "object") return false;
      counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    }
    const isEven = Math.max(...counts.values()) - Math.min(...counts.values()) <= 2;
    if (!isEven || counts.size < 2 || counts.size > MAX_OUTCOMES) return false;

    const outcomes = [...counts.keys()];
    const [first] = outcomes;
    const isRange = Number.isInteger(first) && outcomes.every((outcome, at) => outcome === Number(first) + at);
    const { written } = this;
    if (isRange && first === 1 && !written.dice) written.dice = { faces: outcomes.length, thrownBy: [{ call }] };
    else
      written.random = [
        ...(written.random ?? []),
        { call, gives: isRange ? `${first}..${outcomes.at(-1)}` : outcomes },
      ];
    this.keys.add(key);
    return true;
  }

  /** Whether every draw of a traced run was made by one of the sources. */
  steerAllOf(seen: Observation): boolean {
    const steered = (seen.effects ?? []).filter(({ call }) => this.keys.has(call.method));
    return steered.length >= drawCount(seen);
  }
}
