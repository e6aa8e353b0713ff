import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../../../model/errors.ts";
import type { UnitTests } from "../../../model/unit-tests.ts";
import { cachedFolder } from "../../../support/cache-folder.ts";
import { digest } from "../../../support/digest.ts";
import { replaceFile } from "../../../support/files.ts";
import { packageRoot } from "../../../support/places.ts";
import type { Compilers } from "../compilers.ts";

/** What is the same for every submission to a spec with JUnit tests. */
export interface TestKit {
  /** The jars on disk, for the compiler. */
  classPath: string[];
  /** The classes of `runner/junit` in base64, by binary name. */
  bridges: Record<string, string>;
}

const BRIDGES = join(packageRoot, "src", "languages", "java", "runner", "junit");
const kits = new WeakMap<Compilers, WeakMap<UnitTests, Promise<TestKit>>>();

export function testKitFor(tests: UnitTests, compilers: Compilers): Promise<TestKit> {
  const known = kits.get(compilers) ?? new WeakMap<UnitTests, Promise<TestKit>>();
  const kit = known.get(tests) ?? makeKit(tests, compilers);
  kits.set(compilers, known.set(tests, kit));
  return kit;
}

async function makeKit({ tests, libraries }: UnitTests, compilers: Compilers): Promise<TestKit> {
  const folder = await cachedFolder(`jars-${digest(libraries)}`, async (empty) => {
    for (const [at, { base64 }] of libraries.entries())
      await replaceFile(join(empty, `${at}.jar`), Buffer.from(base64, "base64"));
  });
  const classPath = libraries.map((_, at) => join(folder, `${at}.jar`));
  const sources = [...new Set(tests.map(({ framework }) => `${framework}.java`))].map((path) => ({
    path,
    text: readFileSync(join(BRIDGES, path), "utf8"),
  }));
  const { errors, bytecode } = await compilers.compile(sources, classPath);
  if (errors[0]) throw new GraderError(`The grader cannot use the JUnit in the spec's jars: ${errors[0].message}`);
  return { classPath, bridges: bytecode };
}
