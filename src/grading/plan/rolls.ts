import { range } from "../../model/domains.ts";
import { faceAt, seededLevel } from "../../model/levels.ts";
import type { Roll } from "../../model/plan.ts";
import type { CaseSetup, Effect, Observation } from "../../model/protocol.ts";
import type { Spec } from "../../model/spec.ts";
import { facesIn, isDie, randomMethodFor } from "../cases/random-methods.ts";

/** What the reference drew in one case, grouped by the call that drew it and by the lines read by then. */
export function rollsIn(
  spec: Spec,
  { draws = [], effects = [] }: Observation,
  { levels: [stream] = [], seed = 0 }: CaseSetup,
): Roll[] {
  const { dice } = spec;
  if (!dice) return [];
  const calls = effects.filter(({ call }) => dice.randomMethods.some(({ key }) => key === call.method));
  const groups = new Map<string, { call?: Effect; line: number; levels: number[] }>();
  draws
    .flatMap((count, line) => range(count).map(() => line))
    .forEach((line, index) => {
      // Effects are listed as their calls end, so the last that holds a draw is the outermost.
      const call = calls.findLast((effect) => effect.draws[0] <= index && index < effect.draws[1]);
      const name = `${call?.draws[0]} ${line}`;
      const group = groups.get(name) ?? { call, line, levels: [] };
      group.levels.push(stream?.[index % stream.length] ?? seededLevel(seed, index));
      groups.set(name, group);
    });
  return [...groups.values()].map(({ call, line, levels }) => ({
    ...meaningOf(levels, call, spec),
    by: call?.call.method,
    lines: [call?.lines[0] ?? line, line],
  }));
}

/** A die's draws are its faces, since the reference scales each. Any other outcome is read off what the call returned. */
function meaningOf(
  levels: number[],
  effect: Effect | undefined,
  spec: Spec,
): Pick<Roll, "faces" | "levels" | "randomMethod"> {
  const { faces = 0, randomMethods = [] } = spec.dice ?? {};
  const scaledTo = (count: number): number[] => levels.map((level) => faceAt(level, count));
  const unknown = { faces: [], levels };
  if (!effect) {
    const count = faces || (randomMethods[0]?.shows === undefined ? 0 : randomMethods[0].outcomes.length);
    return count > 0 ? { faces: scaledTo(count) } : unknown;
  }
  const randomMethod = randomMethodFor(effect.call, spec);
  if (!randomMethod) return unknown;
  const place =
    randomMethods.find(({ key }) => key === randomMethod.key) === randomMethod
      ? undefined
      : randomMethods.indexOf(randomMethod);
  const returned = facesIn([effect.value].flat(), randomMethod);
  const isScaled = isDie(randomMethod, spec) || effect.value === null;
  if (isScaled) return { faces: scaledTo(randomMethod.outcomes.length), randomMethod: place };
  return returned.every((face) => face > 0) ? { faces: returned, randomMethod: place } : unknown;
}
