import { range } from "../../../model/domains.ts";
import type { Probe } from "../../observe/randomness/probe.ts";
import { stuckPlaces } from "../../observe/randomness/reach.ts";

const ROLLS = 20;
/** With this many dice for each face, a fair die misses one about once in a million times. */
const DICE_FOR_EACH_FACE = 15;

/** Whether a few rolls already show a random method to be wrong. That spares most candidates a survey of hundreds. */
export async function isPlainlyWrong(probe: Probe): Promise<boolean> {
  const { outcomes } = probe.randomMethod;
  const { count } = probe.shape;
  const samples = await probe.sample(range(ROLLS).map((at) => ({ seed: at + 1 })));
  if (samples.some(({ problem, dice }) => problem || dice.length !== count || dice.includes(0))) return true;
  // Any other kind of outcome may rightly be rare.
  if (outcomes.length < 2 || outcomes.some((outcome, at) => outcome !== at + 1)) return false;
  const rolls = samples.map(({ dice }) => dice);
  return (
    stuckPlaces(rolls).length > 0 ||
    (count > 1 && rolls.every((dice) => new Set(dice).size === 1)) ||
    (ROLLS * count >= DICE_FOR_EACH_FACE * outcomes.length && new Set(rolls.flat()).size < outcomes.length)
  );
}
