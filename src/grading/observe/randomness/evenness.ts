import { range } from "../../../model/domains.ts";
import { LEVELS } from "../../../model/levels.ts";
import { listed, showValue } from "../../../model/notation.ts";
import { FALSE_ALARM } from "./distribution.ts";
import type { Probe, Sample } from "./probe.ts";

const LEVELS_FOR_EACH_FACE = 4;
const DICE_FOR_EACH_FACE = 400;
const MAX_ROLLS = 10_000;

/** How a random method's outcomes come unevenly, to follow its name in a sentence. */
export async function unevenness(probe: Probe): Promise<string | undefined> {
  const { outcomes } = probe.randomMethod;
  const tally = (samples: Sample[]): number[] => {
    const counts = outcomes.map(() => 0);
    for (const face of samples.flatMap(({ dice }) => dice))
      if (face > 0) counts[face - 1] = (counts[face - 1] ?? 0) + 1;
    return counts;
  };
  // Most programs scale a draw, and then evenly spread draws show at once that all is well.
  const steps = LEVELS_FOR_EACH_FACE * outcomes.length;
  const spread = tally(
    await probe.sample(range(steps).map((at) => ({ stream: [Math.floor((LEVELS * (at + 0.5)) / steps)] }))),
  );
  if (spread.every((count) => count > 0 && count === spread[0])) return undefined;

  const rolls = Math.min(MAX_ROLLS, Math.ceil((DICE_FOR_EACH_FACE * outcomes.length) / probe.shape.count));
  const counts = tally(await probe.sample(range(rolls).map((seed) => ({ seed }))));
  const fair = counts.reduce((sum, count) => sum + count, 0) / outcomes.length;
  // Bernstein's bound on how far a fair die's count strays, for all of the faces together.
  const log = Math.log((2 * outcomes.length) / FALSE_ALARM);
  const allowed = log / 3 + Math.sqrt((log / 3) ** 2 + 2 * log * fair * (1 - 1 / outcomes.length));
  if (counts.every((count) => Math.abs(count - fair) <= allowed)) return undefined;

  const middle = (Math.min(...counts) + Math.max(...counts)) / 2;
  const [rare = [], common = []] = [
    counts.filter((count) => count < middle),
    counts.filter((count) => count >= middle),
  ];
  const mean = (some: number[]): number => some.reduce((sum, count) => sum + count, 0) / some.length;
  const ratio = mean(rare) / mean(common);
  const named = listed(
    outcomes
      .filter((_, at) => (counts[at] ?? 0) < middle)
      .slice(0, 6)
      .map((outcome) => showValue(outcome)),
  );
  return `gives ${named} about ${Math.abs(ratio - 0.5) < 0.1 ? "half" : `${Math.round(ratio * 10) * 10}%`} as often as the others`;
}
