import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { verify } from "../src/author/verify/verify.ts";
import { loadSpec } from "../src/spec/load.ts";
import { inProject } from "./cli.ts";
import { hasJdk } from "./machine.ts";

const EXAMPLES = readdirSync(inProject("examples"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

test.skipIf(!hasJdk()).each(EXAMPLES)("every fixture of the example %s gets its stated result", async (name) => {
  const verdicts = await verify(await loadSpec(inProject(`examples/${name}`)), { jobs: 1 });
  expect(verdicts.flatMap((verdict) => verdict.surprises.map((surprise) => `${verdict.name}: ${surprise}`))).toEqual(
    [],
  );
  expect(verdicts.length).toBeGreaterThan(3);
});
