import { range } from "../model/domains.ts";
import { fractionOf, seededLevel } from "../model/levels.ts";
import type { Step } from "../model/steps.ts";
import type { Value } from "../model/values.ts";

/** With more kinds of step, not every pair of them gets a run of its own. */
const MAX_PAIRS = 12;
/** How often a phase takes its favourite step, and where the first two phases end, as shares of a run. */
const FAVOUR = 0.7;
const PHASE_ENDS = [0.45, 0.85] as const;

/** What the runs of a `sequence` are drawn from. The steps still name the variables of `for`, whose values are `domains`. */
export interface Mixture {
  setup: Step[];
  steps: Step[];
  domains: Value[][];
  length: number;
  seed?: number;
  runs?: number;
}

/**
 * Draws the runs, each with its setup first. In an even mix of adding and removing, a collection stays small. So only
 * the first run is even. Each other one favours one step, then drops that and favours another, and ends evenly.
 */
export function drawSequences({ setup, steps, domains, length, seed = 0, runs }: Mixture): Step[][] {
  const kinds = steps.length;
  return range(runs ?? 1 + Math.min(kinds * (kinds - 1), Math.max(MAX_PAIRS, kinds))).map((run) => {
    let draws = 0;
    const below = (bound: number): number => Math.floor(fractionOf(seededLevel(seed + run, draws++)) * bound);
    const drawInputs = (): Value[] => domains.map((domain) => domain[below(domain.length)] ?? null);
    const first = (run - 1) % kinds;
    const second = (first + 1 + (Math.floor((run - 1) / kinds) % Math.max(1, kinds - 1))) % kinds;
    const kindAt = (at: number): number => {
      if (run === 0 || kinds === 1 || at >= length * PHASE_ENDS[1]) return below(kinds);
      const isFavoured = below(100) < 100 * FAVOUR;
      if (at < length * PHASE_ENDS[0]) return isFavoured ? first : below(kinds);
      return isFavoured ? second : (first + 1 + below(kinds - 1)) % kinds;
    };
    const atStart = drawInputs();
    return [
      ...setup.map((step) => withValues(step, atStart)),
      ...range(length).map((at) => withValues(steps[kindAt(at)] as Step, drawInputs())),
    ];
  });
}

function withValues(step: Step, inputs: Value[]): Step {
  const filled = (_key: string, part: { input?: unknown } | null): unknown =>
    typeof part?.input === "number" ? { value: inputs[part.input] ?? null } : part;
  return JSON.parse(JSON.stringify(step, filled)) as Step;
}
