import { readdirSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { readFixtures } from "../src/author/verify/fixtures.ts";
import { isSameRun } from "../src/grading/cases/same-run.ts";
import { setupOf } from "../src/grading/cases/setup.ts";
import { Toolchains } from "../src/grading/toolchains.ts";
import { chooseLanguage } from "../src/languages/choose.ts";
import { caseCount, inputsAt, range, spread } from "../src/model/domains.ts";
import { isProgram } from "../src/model/signature.ts";
import { calledIn } from "../src/model/steps.ts";
import { loadSpec } from "../src/spec/load.ts";
import { inProject } from "./cli.ts";
import { hasJdk, hasPython } from "./machine.ts";

const CASES_OF_A_SET = 3;

const toolchains = new Toolchains();
afterAll(() => toolchains.close());

const folders = readdirSync(inProject("examples"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
const specs =
  hasJdk() && hasPython() ? await Promise.all(folders.map(({ name }) => loadSpec(inProject(`examples/${name}`)))) : [];
const programSets = ({ caseSets }) => caseSets.filter(({ steps }) => isProgram(calledIn(steps[0])));
const unsteered = specs.filter((spec) => !spec.dice && !spec.cpp && programSets(spec).length > 0);

test.for(unsteered.map((spec) => [spec.name, spec]))(
  "each fixture of %s does the same in its runner and in a plain run",
  async ([, spec]) => {
    const fixtures = (await readFixtures(spec.fixtures)).map(({ name, submission }) => [name, submission.sources]);
    let compared = 0;
    for (const [name, files] of [["the reference", spec.answeredBy.reference ?? []], ...fixtures]) {
      const { entry, sources, refusal } = chooseLanguage(files, spec) ?? {};
      if (refusal || !entry?.tiers.includes("calls")) continue;
      await toolchains.withProgram(entry.name, sources, spec, async (program, session) => {
        for (const set of programSets(spec).filter((one) => session.canRunPlainly(one))) {
          // The runner calls a main that its script never starts, on purpose.
          if (program.unstarted?.includes(calledIn(set.steps[0]))) continue;
          for (const at of spread(range(caseCount(set.domains)), CASES_OF_A_SET)) {
            const request = {
              steps: set.steps,
              domains: set.domains,
              cases: [setupOf(set, at, inputsAt(set.domains, at))],
            };
            const [inRunner] = await session.observe(request);
            const [plain] = await session.observe({ ...request, plain: "untilDraw" });
            if (plain.drewAt !== undefined) continue;
            expect.soft(isSameRun(inRunner, plain), `${name}: ${JSON.stringify([inRunner, plain])}`).toBe(true);
            compared++;
          }
        }
      });
    }
    expect(compared).toBeGreaterThan(0);
  },
);

test.skipIf(specs.length === 0)("several examples are whole programs that need no steering", () => {
  expect(unsteered.length).toBeGreaterThan(3);
});
