import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { verify } from "../src/author/verify/verify.ts";
import { loadSpec } from "../src/spec/load.ts";
import { inProject } from "./cli.ts";
import { hasGcc, hasJdk, hasLinter, hasPythonPackage } from "./machine.ts";

const PACKAGES = { basket: "pytest", initials: "doctest", money: "functools", readings: "numpy" };
const EXAMPLES = readdirSync(inProject("examples"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name)
  .filter((name) => !["lap-times", "word-tools"].includes(name) || hasGcc())
  .filter((name) => !(name in PACKAGES) || hasPythonPackage(PACKAGES[name]));

test.skipIf(!hasJdk()).for(EXAMPLES)(
  "every fixture of the example %s gets its stated result",
  async (name, { skip }) => {
    const spec = await loadSpec(inProject(`examples/${name}`));
    skip(spec.checks.some(({ test }) => test.kind === "lint" && !hasLinter(test.command[0])));
    const verdicts = await verify(spec, { jobs: 1 });
    expect(verdicts.flatMap((verdict) => verdict.surprises.map((surprise) => `${verdict.name}: ${surprise}`))).toEqual(
      [],
    );
    expect(verdicts.length).toBeGreaterThan(3);
  },
);
