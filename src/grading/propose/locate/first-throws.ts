import { range } from "../../../model/domains.ts";
import type { Probe } from "../../observe/randomness/probe.ts";
import { stuckPlaces } from "../../observe/randomness/reach.ts";

const THROWS = 20;
/** With this many dice for each face, a fair die misses one about once in a million times. */
const DICE_FOR_EACH_FACE = 15;

/** Whether a few throws already show a thrower to be wrong. That spares most candidates a survey of hundreds. */
export async function isPlainlyWrong(probe: Probe): Promise<boolean> {
  const { outcomes } = probe.thrower;
  const { count } = probe.throwing;
  const samples = await probe.sample(range(THROWS).map((at) => ({ seed: at + 1 })));
  if (samples.some(({ problem, dice }) => problem || dice.length !== count || dice.includes(0))) return true;
  // Any other kind of outcome may rightly be rare.
  if (outcomes.length < 2 || outcomes.some((outcome, at) => outcome !== at + 1)) return false;
  const throws = samples.map(({ dice }) => dice);
  return (
    stuckPlaces(throws).length > 0 ||
    (count > 1 && throws.every((dice) => new Set(dice).size === 1)) ||
    (THROWS * count >= DICE_FOR_EACH_FACE * outcomes.length && new Set(throws.flat()).size < outcomes.length)
  );
}
