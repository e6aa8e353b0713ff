import { range } from "../../model/domains.ts";
import { faceAt, seededLevel } from "../../model/levels.ts";
import type { Throw } from "../../model/plan.ts";
import type { CaseSetup, Effect, Observation } from "../../model/protocol.ts";
import type { Spec } from "../../model/spec.ts";
import { facesIn, isDie, throwerFor } from "../cases/throwers.ts";

/** What the reference drew in one case, grouped by the call that drew it and by the lines read by then. */
export function throwsIn(
  spec: Spec,
  { draws = [], effects = [] }: Observation,
  { levels: [stream] = [], seed = 0 }: CaseSetup,
): Throw[] {
  const { dice } = spec;
  if (!dice) return [];
  const calls = effects.filter(({ call }) => dice.throwers.some(({ key }) => key === call.method));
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
): Pick<Throw, "faces" | "levels" | "thrower"> {
  const { faces = 0, throwers = [] } = spec.dice ?? {};
  const scaledTo = (count: number): number[] => levels.map((level) => faceAt(level, count));
  const unknown = { faces: [], levels };
  if (!effect) {
    const count = faces || (throwers[0]?.shows === undefined ? 0 : throwers[0].outcomes.length);
    return count > 0 ? { faces: scaledTo(count) } : unknown;
  }
  const thrower = throwerFor(effect.call, spec);
  if (!thrower) return unknown;
  const place = throwers.find(({ key }) => key === thrower.key) === thrower ? undefined : throwers.indexOf(thrower);
  const returned = facesIn([effect.value].flat(), thrower);
  const isScaled = isDie(thrower, spec) || effect.value === null;
  if (isScaled) return { faces: scaledTo(thrower.outcomes.length), thrower: place };
  return returned.every((face) => face > 0) ? { faces: returned, thrower: place } : unknown;
}
