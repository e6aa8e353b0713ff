import fc from "fast-check";
import { expect, test } from "vitest";
import { hasJdk } from "../../test/machine.ts";
import { javaProbe, nodeProbe, probeSpec } from "../../test/small-specs.ts";
import { Toolchains } from "../grading/toolchains.ts";
import { loadSpec } from "../spec/load.ts";
import { faceAt, fractionOf, levelFor, seededLevel } from "./levels.ts";

test("the level for a face gives that face, on any die", () => {
  const givesFace = fc.property(fc.integer({ min: 1, max: 1000 }), fc.nat(), (faces, choice) => {
    const face = (choice % faces) + 1;
    expect(faceAt(levelFor(face, faces), faces)).toBe(face);
  });
  fc.assert(givesFace, { seed: 1 });
});

test.for([
  ["java", javaProbe, hasJdk()],
  ["node", nodeProbe, true],
])("the %s runner draws from a seed what the harness does", async ([language, submit, isPossible], { skip }) => {
  skip(!isPossible);
  const seeds = [0, 1, 2 ** 31 - 1, ...fc.sample(fc.nat(), { seed: 1, numRuns: 30 })];
  const files = submit({ draw: `return ${Array(5).fill("Math.random()").join(' + " " + ')};` });
  const sources = Object.entries(files).map(([path, text]) => ({ path, text }));
  const steps = [{ expression: { call: "Probe.draw/0", args: [] } }];
  const toolchains = new Toolchains({ jobs: 1 });
  const { used } = await toolchains
    .withProgram(language, sources, await loadSpec(probeSpec(["draw"])), (_program, session) =>
      session.run({ steps, domains: [], cases: seeds.map((seed) => ({ at: 0, seed })) }),
    )
    .finally(() => toolchains.close());
  expect(used.lines.map((line) => JSON.parse(line).values[0].split(" ").map(Number))).toEqual(
    seeds.map((seed) => [0, 1, 2, 3, 4].map((at) => fractionOf(seededLevel(seed, at)))),
  );
});
