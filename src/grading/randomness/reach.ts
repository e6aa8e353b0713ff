import type { Value } from "../../model/protocol.ts";
import { listed, showValue } from "../compare/show.ts";
import { sameValue, sorted } from "../compare/values.ts";

/** Enough unsteered throws to be sure that what never happened in them cannot happen. */
const MANY_TRIALS = 200;

/**
 * How a thrower falls short of reaching every face, and no other, on every die; to follow its name in a sentence.
 * `all` holds the unsteered `trials` and the steered throws.
 */
export function reachFault(trials: Value[][], all: Value[][], count: number, faces: number): string | undefined {
  const [first = []] = all;
  const isFace = (die: Value): boolean => Number.isInteger(die) && (die as number) >= 1 && (die as number) <= faces;
  if (faces > 1 && all.every((dice) => sameValue(dice, first))) {
    return first.every(isFace)
      ? `always gives ${showValue(count === 1 ? (first[0] ?? null) : first)}`
      : `leaves the dice as ${showValue(first)}`;
  }
  const miscounted = all.find((dice) => dice.length !== count);
  if (miscounted) return `gave ${showValue(miscounted)}, where ${count} dice are expected`;

  const places = Array.from({ length: count }, (_, at) => new Set(all.map((dice) => dice[at])));
  const stuck = places.findIndex((seen) => seen.size === 1);
  if (stuck >= 0 && faces > 1) return `never changes die ${stuck + 1} of ${count}`;
  const stray = sorted([...new Set(all.flat())].filter((die) => !isFace(die)));
  if (stray.length > 0) return `can give ${showValue(stray[0] ?? null)}, but the faces are 1 to ${faces}`;

  const missingFrom = (seen: Set<Value | undefined>): string[] =>
    Array.from({ length: faces }, (_, at) => at + 1)
      .filter((face) => !seen.has(face))
      .slice(0, 6)
      .map(String);
  const never = missingFrom(new Set(all.flat()));
  if (never.length > 0) return `never gives ${listed(never).replace(" and ", " or ")}`;
  if (count === 1 || faces === 1) return undefined;

  if (trials.every((dice) => new Set(dice).size === 1)) return "gives all the dice the same face";
  if (trials.length >= MANY_TRIALS && faces <= 20 && trials.every((dice) => new Set(dice).size === count))
    return "never gives two dice the same face";
  // Once the dice are sorted, a place in the array is no longer one die.
  if (all.every((dice) => sameValue(dice, sorted(dice)))) return undefined;
  for (const [at, seen] of places.entries()) {
    if (seen.size < faces) return `never gives ${missingFrom(seen)[0]} on die ${at + 1}`;
    const twin = places.findIndex((_, other) => other > at && trials.every((dice) => dice[at] === dice[other]));
    if (twin >= 0) return `always gives dice ${at + 1} and ${twin + 1} the same face`;
  }
  return undefined;
}
