import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../../../model/errors.ts";
import { packageRoot } from "../../../support/places.ts";
import type { Compiled, Compilers } from "../compilers.ts";

const SOURCES = join(packageRoot, "src", "languages", "java", "runner", "junit");

/** Compiles the classes of `runner/junit`, through which the runner drives whichever JUnit a spec has. */
export async function compileBridges(
  frameworks: string[],
  classPath: string[],
  compilers: Compilers,
): Promise<Compiled["bytecode"]> {
  const sources = frameworks.map((name) => ({
    path: `${name}.java`,
    text: readFileSync(join(SOURCES, `${name}.java`), "utf8"),
  }));
  const { errors, bytecode } =
    sources.length > 0 ? await compilers.compile(sources, classPath) : { errors: [], bytecode: {} };
  if (errors[0]) throw new GraderError(`The grader cannot use the JUnit in the spec's jars: ${errors[0].message}`);
  return bytecode;
}
