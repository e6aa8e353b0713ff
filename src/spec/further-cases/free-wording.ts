import { spread } from "../../model/domains.ts";
import { parseObservation } from "../../model/protocol.ts";
import { type View, viewsOf } from "../../model/spec.ts";
import { withoutTyping } from "../../model/transcript.ts";
import type { Planned } from "./form.ts";

const MAX_READ = 200;

/**
 * Tells whether the reference has printed a line whose wording the spec leaves free, since it has that line only in
 * cases with `contains` or `matches`. A line is known by its first word, since the rest changes with the input.
 */
export function freeWordingOf(planned: Planned): (observation: string) => boolean {
  const views = planned.spec.checks.flatMap(viewsOf);
  const wordsIn = (some: View[]): string[] =>
    some.flatMap(({ set }) => spread(planned.plan.sets[set]?.expected ?? [], MAX_READ)).flatMap(firstWords);
  const free = new Set(wordsIn(views.filter(isDemand)));
  if (free.size === 0) return () => false;
  for (const word of wordsIn(views.filter((view) => !isDemand(view)))) free.delete(word);
  return (observation) => firstWords(observation).some((word) => free.has(word));
}

export function isDemand({ contains, matches }: View): boolean {
  return contains !== undefined || matches !== undefined;
}

function firstWords(observation: string): string[] {
  const lines = withoutTyping(parseObservation(observation).out ?? "").split("\n");
  return lines.flatMap((line) => /\p{L}+/u.exec(line)?.[0] ?? []);
}
