import { expect, test } from "vitest";
import { faceAt, seededLevel } from "../../../model/levels.ts";
import { reachFault } from "./reach.ts";

function faultOf(spoil, { seed = 1, count = 3, faces = 6 } = {}) {
  const fair = (trial) =>
    Array.from({ length: count }, (_, at) => faceAt(seededLevel(seed, trial * count + at), faces));
  const trials = Array.from({ length: 300 }, (_, trial) => spoil(fair(trial)));
  return reachFault(
    trials,
    trials,
    count,
    Array.from({ length: faces }, (_, at) => at + 1),
  );
}

test("fair dice have no fault, sorted or not, however many they are", () => {
  for (let seed = 0; seed < 100; seed++) {
    const dice = { seed, count: 1 + (seed % 5), faces: 2 + (seed % 7) };
    expect(faultOf((roll) => roll, dice)).toBeUndefined();
    expect(faultOf((roll) => roll.toSorted(), dice)).toBeUndefined();
  }
});

test.for([
  ["always gives {1, 2, 3}", () => [1, 2, 3]],
  ["leaves the dice as {0, 0, 0}", () => [0, 0, 0]],
  ["where 3 dice are expected", ([a, b]) => [a, b]],
  ["never changes die 3 of 3", ([a, b]) => [a, b, 1]],
  ["can give 0", (dice) => dice.map((die) => die - 1)],
  ["can give 1.5", (dice) => dice.map((die) => Math.max(die, 1.5))],
  ["never gives 6", (dice) => dice.map((die) => Math.min(die, 5))],
  ["gives all the dice the same face", ([a]) => [a, a, a]],
  ["never gives two dice the same face", ([a]) => [a, (a % 6) + 1, ((a + 1) % 6) + 1]],
  ["never gives 6 on die 2", ([a, b, c]) => [a, Math.min(b, 5), c]],
  ["always gives dice 1 and 3 the same face", ([a, b]) => [a, b, a]],
])("a spoilt random method is told: %s", ([says, spoil]) => {
  expect(faultOf(spoil)).toContain(says);
});
