import type { MethodKey } from "../../../model/steps.ts";
import type { UnitTests } from "../../../model/unit-tests.ts";
import { ANY } from "../../../model/value-type.ts";
import { givenPath } from "../../given.ts";
import type { Links } from "../../match/links.ts";
import type { JavaClass } from "../compilers.ts";
import type { Cut } from "../fit-given.ts";

/** A test as the runner's UnitTest is told of it. */
interface LinkedTest {
  bridge: string;
  owner: string;
  name: string;
  /** Why it was taken out of its file. */
  unfit?: string;
}

/** Adds a binding for each test whose class was compiled, and says how the runner is to run it. */
export function linkTests(
  { tests }: UnitTests,
  classes: JavaClass[],
  cuts: Cut[],
  { bindings }: Links,
): Record<MethodKey, LinkedTest> {
  const linked: Record<MethodKey, LinkedTest> = {};
  for (const { key, owner: nesting, name, framework, listedIn, file } of tests) {
    const owner = classes.find(
      (type) => type.file === givenPath(listedIn) && type.runtimeName.split(".").at(-1) === nesting.join("$"),
    )?.runtimeName;
    if (!owner) continue;
    const unfit = cuts.find((cut) => cut.file === givenPath(file) && cut.removedMethod === name)?.reason;
    linked[key] = { bridge: `rollgrade.junit.${framework}`, owner, name, unfit };
    const shape = { types: [], order: [], takes: [], returns: ANY, isStatic: true, isVoid: true, isProgram: false };
    bindings[key] = { owner, name, ...shape };
  }
  return linked;
}
