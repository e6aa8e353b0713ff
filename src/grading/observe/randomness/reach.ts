import { listed, showValue } from "../../../model/notation.ts";
import { sameValue } from "../../../model/same-value.ts";
import { sorted, type Value } from "../../../model/values.ts";
import { facesIn } from "../../cases/random-methods.ts";
import { FALSE_ALARM } from "./distribution.ts";

/**
 * How a random method falls short of reaching every face, and no other, on every die; to follow its name in a sentence.
 * `all` holds the unsteered `trials` and the steered rolls.
 */
export function reachFault(trials: Value[][], all: Value[][], count: number, outcomes: Value[]): string | undefined {
  const faces = outcomes.length;
  const [first = []] = all;
  const isFace = (die: Value): boolean => facesIn([die], { outcomes })[0] !== 0;
  if (faces > 1 && all.every((dice) => sameValue(dice, first))) {
    return first.every(isFace)
      ? `always gives ${showValue(count === 1 ? (first[0] ?? null) : first)}`
      : count === 1
        ? `always gives ${showValue(first[0] ?? null)}, which is not ${rangeOf(outcomes)}`
        : `leaves the dice as ${showValue(first)}`;
  }
  const miscounted = all.find((dice) => dice.length !== count);
  if (miscounted) return `gave ${showValue(miscounted)}, where ${count} dice are expected`;

  const places = Array.from({ length: count }, (_, at) => new Set(all.map((dice) => dice[at] ?? null)));
  const stuck = places.findIndex((seen) => seen.size === 1);
  if (stuck >= 0 && faces > 1) return `never changes die ${stuck + 1} of ${count}`;
  const isDie = outcomes.every((outcome, at) => outcome === at + 1);
  const stray = sorted([...new Set(all.flat())].filter((die) => !isFace(die)));
  if (stray.length > 0)
    return `can give ${showValue(stray[0] ?? null)}, ${isDie ? `but the faces are 1 to ${faces}` : `which is not ${rangeOf(outcomes)}`}`;

  const missingFrom = (seen: Set<Value>): string[] => {
    const reached = new Set(facesIn([...seen], { outcomes }));
    return outcomes
      .filter((_, at) => !reached.has(at + 1))
      .slice(0, 6)
      .map((outcome) => showValue(outcome));
  };
  const never = missingFrom(new Set(all.flat()));
  if (never.length > 0) return `never gives ${listed(never, "or")}`;
  if (count === 1 || faces === 1) return undefined;

  if (trials.every((dice) => new Set(dice).size === 1)) return "gives all the dice the same face";
  const alike = Math.max(...all.map(mostAlike)) + 1;
  if (alike <= count && chanceOfFewerAlike(alike, count, faces) ** trials.length < FALSE_ALARM)
    return `never gives ${alike === 2 ? "two" : alike} dice the same face`;
  // Once the dice are sorted, a place in the array is no longer one die.
  if (all.every((dice) => sameValue(dice, sorted(dice)))) return undefined;
  for (const [at, seen] of places.entries()) {
    if (seen.size < faces) return `never gives ${missingFrom(seen)[0]} on die ${at + 1}`;
    const twin = places.findIndex((_, other) => other > at && trials.every((dice) => dice[at] === dice[other]));
    if (twin >= 0) return `always gives dice ${at + 1} and ${twin + 1} the same face`;
  }
  return undefined;
}

/** The places that hold the same die in every roll. */
export function stuckPlaces(all: Value[][]): number[] {
  return (all[0] ?? []).flatMap((first, at) => (all.every((dice) => dice[at] === first) ? [at] : []));
}

function mostAlike(dice: Value[]): number {
  return Math.max(...dice.map((die) => dice.filter((other) => other === die).length));
}

/** The chance that no face comes `alike` times among fair dice. Each face in turn takes some of the dice that are left. */
function chanceOfFewerAlike(alike: number, count: number, faces: number): number {
  let byTaken = [1];
  for (let face = 0; face < faces; face++) {
    const next = new Array<number>(count + 1).fill(0);
    byTaken.forEach((chance, taken) => {
      for (let more = 0, weight = chance; more < alike && taken + more <= count; more++) {
        next[taken + more] = (next[taken + more] ?? 0) + weight;
        weight *= (count - taken - more) / (more + 1) / faces;
      }
    });
    byTaken = next;
  }
  return byTaken[count] ?? 0;
}

function rangeOf(outcomes: Value[]): string {
  const [first] = outcomes;
  const isRange =
    typeof first === "number" && outcomes.length > 2 && outcomes.every((outcome, at) => outcome === first + at);
  return isRange
    ? `from ${first} to ${outcomes.at(-1)}`
    : `one of ${listed(outcomes.slice(0, 12).map((outcome) => showValue(outcome)))}`;
}
