import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../../model/errors.ts";
import { sharedLibraries } from "../../sandbox/isolation.ts";
import { runTool } from "../../sandbox/process.ts";
import { cachedFolder } from "../../support/cache-folder.ts";
import { digest } from "../../support/digest.ts";
import { packageRoot } from "../../support/places.ts";
import { CompilerPool } from "../compiler-pool.ts";
import type { Language } from "../language.ts";
import { buildPython } from "./build.ts";
import { findInterpreter, type Interpreter } from "./interpreter.ts";

const SOURCES = join(packageRoot, "src", "languages", "python");
const BUNDLE = "rollgrade.zip";

/**
 * No installed packages, and no files written. `-I` would also ignore PYTHONHASHSEED, without which a set of words comes
 * out in another order in each run. It is not needed, since nothing else is in the environment.
 */
const FLAGS = ["-s", "-S", "-B", "-X", "utf8", "-W", "ignore"];
const ENV = { PYTHONHASHSEED: "0", PYTHONCOERCECLOCALE: "0", TZ: "UTC" };

export async function openPython(jobs: number): Promise<Language> {
  const interpreter = await findInterpreter();
  const { program, version, library } = interpreter;
  const bundle = await bundleFor(interpreter);
  // The bundle takes the working folder's place on the path, and leaves it once the role is imported.
  const args = (role: string): string[] => {
    const start = `import sys; sys.path[0] = sys.argv[1]; from ${role}.main import main; del sys.path[0]; main()`;
    return [...FLAGS, "-c", start, bundle];
  };
  const compilers = new CompilerPool("Python", { program, args: args("compiler"), env: ENV }, jobs);
  return {
    version: `Python ${version} at ${program}`,
    launch: () => ({
      program,
      args: () => args("runner"),
      env: ENV,
      trialArgs: [...FLAGS, "-c", "import math"],
      reads: [program, bundle, ...library, ...sharedLibraries(program)],
    }),
    warmUp: () => {},
    build: (sources, spec) => buildPython(compilers, sources, spec),
    close: () => compilers.close(),
  };
}

/** The grader's own Python, compiled for one interpreter. */
async function bundleFor(interpreter: Interpreter): Promise<string> {
  const sources = ["compiler", "runner"]
    .flatMap((role) => readdirSync(join(SOURCES, role)).map((name) => join(SOURCES, role, name)))
    .filter((path) => path.endsWith(".py"))
    .map((path) => readFileSync(path, "utf8"));
  const folder = await cachedFolder(`python-${digest([interpreter, sources])}`, async (empty) => {
    const { program } = interpreter;
    const { ok, output } = await runTool({
      program,
      args: ["-I", "-S", "-B", join(SOURCES, "compiler", "bundle.py"), join(empty, BUNDLE)],
    });
    if (!ok) throw new GraderError(`The Python at ${program} could not build the runner: ${output}`);
  });
  return join(folder, BUNDLE);
}
