import type { MethodKey } from "../../../model/steps.ts";
import { EVERY_TEST, type UnitTest, type UnitTests } from "../../../model/unit-tests.ts";
import { ANY } from "../../../model/value-type.ts";
import { givenPath } from "../../given.ts";
import type { Links } from "../../match/links.ts";
import type { JavaClass } from "../compilers.ts";
import type { Cut } from "../fit-given.ts";

/** In place of a test's name: the runner is to list the tests of the file, for read-tests.ts. */
export const LISTING = "?";

/** A test, or all the tests of a file, as the runner's UnitTests is told of it. */
interface LinkedTest {
  /** The simple names of its classes and its method, joined by `$`. */
  id: string;
  /** The top-level classes to run. */
  owners: string[];
  /** Why it was taken out of its file. */
  unfit?: string;
  /** The verdicts of the tests that were taken out of the file. */
  removed: [name: string, verdict: "error", reason: string][];
  refused?: string;
}

/** Adds a binding for each test whose class was compiled, and says how the runner is to run it. */
export function linkTests(
  { tests }: UnitTests,
  classes: JavaClass[],
  cuts: Cut[],
  { bindings }: Links,
  refused: string | undefined,
): Record<MethodKey, LinkedTest> {
  const linked: Record<MethodKey, LinkedTest> = {};
  for (const test of tests) {
    const { key, owner: nesting, name, listedIn, file } = test;
    const owners = classes
      .filter((type) => type.file === givenPath(listedIn) && !type.runtimeName.includes("$"))
      .filter((type) => isWholeFile(test) || type.name === nesting[0])
      .map(({ runtimeName }) => runtimeName);
    const [owner] = owners;
    if (!owner) continue;
    const lost = cuts.filter((cut) => cut.file === givenPath(file) && cut.removedTest);
    linked[key] = {
      id: [...nesting, name].join("$"),
      owners,
      unfit: lost.find(({ removedTest }) => removedTest === name)?.reason,
      removed: isWholeFile(test) ? lost.map(({ removedTest = "", reason }) => [removedTest, "error", reason]) : [],
      refused,
    };
    const shape = { types: [], order: [], takes: [], returns: ANY, isStatic: true, isVoid: true, isProgram: false };
    bindings[key] = { owner, name, ...shape };
  }
  return linked;
}

function isWholeFile({ name }: UnitTest): boolean {
  return name === EVERY_TEST || name === LISTING;
}
