import { range } from "../../../model/domains.ts";
import { LEVELS, seededLevel } from "../../../model/levels.ts";
import { drawCount } from "../../../model/protocol.ts";
import { sameValue } from "../../../model/same-value.ts";
import type { Draws, Probe, Sample } from "./probe.ts";

/** What probing found out about one random method. */
export interface Survey {
  /** Throws with unsteered draws. */
  trials: Sample[];
  /** Those, and the rolls with steered draws. */
  samples: Sample[];
  /** For each face, draws that give it to every die when they are repeated. Complete if the dice can be steered. */
  units: Map<number, number[]>;
  /** Its dice are the same in every fresh run, but change from call to call: a generator of its own, with a fixed seed. */
  hasOwnSequence: boolean;
}

const FIRST_TRIALS = 20;
/** An outcome may be as rare as one in this many, and is still found. */
const FINEST = 1000;
const EDGE = LEVELS / 10_000;
const MAX_UNIT = 32;

/** Learns how a submission turns draws into dice, by looking at what it does rather than at its formula. */
export async function survey(probe: Probe, faces: number): Promise<Survey> {
  const found: Survey = { trials: [], samples: [], units: new Map(), hasOwnSequence: false };
  const { count } = probe.shape;
  const take = async (trials: number, streams: number[][]): Promise<boolean> => {
    const seeds = range(trials).map((at): Draws => ({ seed: found.trials.length + at + 1 }));
    const samples = await probe.sample([...seeds, ...streams.map((stream) => ({ stream }))]);
    found.trials.push(...samples.slice(0, trials));
    samples.forEach((sample, at) => {
      if (sample.problem?.kind === "draws") return;
      found.samples.push(sample);
      const [face] = sample.dice;
      const stream = streams[at - trials];
      const isUnit =
        stream && sample.seen.draws && sample.dice.length === count && sample.dice.every((die) => die === face);
      if (isUnit && face && !found.units.has(face)) found.units.set(face, stream);
    });
    return found.units.size === faces || found.samples.some(({ problem }) => problem);
  };

  // Scaling and rounding: evenly spread levels give every face.
  const spread = range(2 * faces).map((at) =>
    Math.floor((LEVELS * (at + 0.25) + seededLevel(0, at) / 2) / (2 * faces)),
  );
  if (
    await take(
      FIRST_TRIALS,
      [...spread, EDGE, LEVELS - EDGE].map((level) => [level]),
    )
  )
    return found;

  // An outcome with a small chance of its own, such as a critical hit, lies between those levels.
  const fine = range(FINEST).map((at) => [Math.floor((LEVELS * (at + 0.5)) / FINEST)]);
  if (probe.randomMethod.outcomes.some((outcome, at) => outcome !== at + 1) && (await take(0, fine))) return found;

  // Remainders and redrawing: the last draw of a real roll is one that the program accepts.
  if (await take(Math.max(200, 20 * faces), [])) return found;
  const accepted = found.trials.flatMap(({ seen }) => (seen.lastLevel === undefined ? [] : [[seen.lastLevel]]));
  if (accepted.length > 0 && (await take(0, accepted))) return found;

  // Several draws for each die, as in a shuffle.
  const totals = found.trials.map(({ seen }) => drawCount(seen));
  const size = totals.reduce((least, total) => Math.min(least, total)) / count;
  if (Number.isInteger(size) && size > 1 && size <= MAX_UNIT) {
    await take(
      0,
      range(20 * faces).map((seed) => range(size).map((at) => seededLevel(seed, at))),
    );
  }

  const first = found.trials[0]?.shown ?? [];
  if (accepted.length === 0 && found.trials.every(({ shown }) => sameValue(shown, first))) {
    for (const times of [2, 3, 4]) {
      const [later] = await probe.sample([{}], times);
      found.hasOwnSequence ||= Boolean(later && !later.problem && !sameValue(later.shown, first));
    }
  }
  return found;
}
