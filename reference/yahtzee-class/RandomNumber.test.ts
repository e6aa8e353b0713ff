import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { hasJdk, jdkTool, tempFolder } from "../../test/machine.ts";
import { Dice, JavaRandom, Yahtzee } from "../index.ts";

const SEEDS = [0, 1, -1, 42, 123456789, -987654321012, 2 ** 48 + 5, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER];
// Powers of two take another path, and a bound just above 2^30 rejects half of all draws.
const BOUNDS = [1, 2, 6, 7, 64, 1000, 2 ** 30, 2 ** 30 + 1, 2 ** 31 - 1];
const ROUNDS = 100;

test.skipIf(!hasJdk())("JavaRandom draws what the JDK draws", async () => {
  const source = join(tempFolder(), "Draws.java");
  writeFileSync(
    source,
    `public class Draws {
      public static void main(String[] args) {
        for (long seed : new long[] {${SEEDS.map((seed) => `${seed}L`)}}) {
          java.util.Random random = new java.util.Random(seed);
          for (int round = 0; round < ${ROUNDS}; round++) {
            for (int bound : new int[] {${BOUNDS}}) System.out.println(random.nextInt(bound));
            System.out.println(random.nextInt());
            System.out.println(random.nextDouble());
          }
        }
      }
    }`,
  );
  const { stdout } = await execa(jdkTool("java"), [source], { lines: true });
  const ours = SEEDS.flatMap((seed) => {
    const random = new JavaRandom(seed);
    const round = () => [...BOUNDS.map((bound) => random.nextInt(bound)), random.nextInt(), random.nextDouble()];
    return Array.from({ length: ROUNDS }, round).flat();
  });
  expect(ours).toEqual(stdout.map(Number));
});

test("JavaRandom refuses a seed or a bound that it cannot match", () => {
  expect(() => new JavaRandom(0.5)).toThrow("whole number below 2^53, not 0.5");
  for (const bound of [0, -6, 1.5, 2 ** 31]) expect(() => new JavaRandom(1).nextInt(bound)).toThrow(`not ${bound}`);
});

test("the shared stream gives the assignment's first seven games", () => {
  const games = Array.from({ length: 7 }, () => new Yahtzee().toString().replace(/\D/g, ""));
  expect(games).toEqual(["21651", "54226", "66153", "45232", "13152", "25143", "26232"]);
});

test("a die shows -1 until it is rolled", () => {
  expect(new Dice().getValue()).toBe(-1);
});
