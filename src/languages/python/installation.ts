import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../../model/errors.ts";
import { runTool } from "../../sandbox/process.ts";
import { cachedFolder } from "../../support/cache-folder.ts";
import { digest } from "../../support/digest.ts";
import { packageRoot } from "../../support/places.ts";
import { findInterpreter, type Interpreter } from "./interpreter.ts";

/** An interpreter, with the grader's own Python compiled for it. */
export interface Installation {
  interpreter: Interpreter;
  bundle: string;
  /** The arguments that call the `main` of one of the bundle's modules. */
  argsFor(module: string): string[];
}

const SOURCES = join(packageRoot, "src", "languages", "python");
const BUNDLE = "rollgrade.zip";

/**
 * No installed packages, and no files written. `-I` would also ignore PYTHONHASHSEED, without which a set of words comes
 * out in another order in each run. It is not needed, since nothing else is in the environment.
 */
export const FLAGS = ["-s", "-S", "-B", "-X", "utf8", "-W", "ignore"];
export const ENV = {
  ...{ PYTHONHASHSEED: "0", PYTHONCOERCECLOCALE: "0", TZ: "UTC" },
  // numpy starts no threads, matplotlib opens no window, and pytest takes no plugin that the spec does not list.
  ...{ OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1", MPLBACKEND: "Agg", PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
};

export async function findInstallation(): Promise<Installation> {
  const interpreter = await findInterpreter();
  const bundle = await bundleFor(interpreter);
  // The bundle takes the working folder's place on the path, and leaves it once the module is imported.
  const argsFor = (module: string): string[] => {
    const start = `import sys; sys.path[0] = sys.argv[1]; from ${module} import main; del sys.path[0]; main()`;
    return [...FLAGS, "-c", start, bundle];
  };
  return { interpreter, bundle, argsFor };
}

async function bundleFor(interpreter: Interpreter): Promise<string> {
  const sources = ["compiler", "runner"]
    .flatMap((role) => readdirSync(join(SOURCES, role)).map((name) => join(SOURCES, role, name)))
    .filter((path) => path.endsWith(".py"))
    .map((path) => readFileSync(path, "utf8"));
  const { program, version } = interpreter;
  const folder = await cachedFolder(`python-${digest([program, version, sources])}`, async (empty) => {
    const { ok, output } = await runTool({
      program,
      args: ["-I", "-S", "-B", join(SOURCES, "compiler", "bundle.py"), join(empty, BUNDLE)],
    });
    if (!ok) throw new GraderError(`The Python at ${program} could not build the runner: ${output}`);
  });
  return join(folder, BUNDLE);
}
