import { realpathSync } from "node:fs";
import { GraderError } from "../../model/errors.ts";
import { runTool } from "../../sandbox/process.ts";
import { packageRoot } from "../../support/places.ts";

export interface Interpreter {
  program: string;
  version: string;
  /** The folders of its standard library. */
  library: string[];
}

const OLDEST = "3.9";
const COMMANDS = process.platform === "win32" ? ["python", "py", "python3"] : ["python3", "python"];
const HOW_TO_GET =
  `Install Python, ${OLDEST} or later ("sudo apt install python3", "brew install python" or ` +
  `"winget install Python.Python.3.13"), and put it on PATH.`;

/** What is on PATH may be a launcher, a version manager's stub or a virtual environment, so the real one is asked. */
const QUESTION = [
  "import sys",
  "executable = getattr(sys, '_base_executable', sys.executable)",
  "facts = [sys.implementation.name, sys.version.split()[0], executable] + sys.path",
  "[print('=' + fact) for fact in facts]",
].join("; ");

export async function findInterpreter(): Promise<Interpreter> {
  const seen = new Set<string>();
  for (const program of COMMANDS) {
    // Windows looks in the working folder first, and that may be a student's.
    const cwd = process.platform === "win32" ? packageRoot : undefined;
    const args = ["-I", "-S", "-X", "utf8", "-c", QUESTION];
    const { ok, output } = await runTool({ program, args, cwd }, { withEnvironment: true });
    const [maker, version = "", executable, ...library] = output.match(/(?<=^=).*/gm) ?? [];
    if (!ok || !executable) continue;
    if (maker === "cpython" && version.localeCompare(OLDEST, "en", { numeric: true }) >= 0)
      return { program: realpathSync(executable), version, library };
    seen.add(` The one at ${executable} is ${maker} ${version}.`);
  }
  throw new GraderError(`Python submissions need CPython, and none was found.${[...seen].join("")} ${HOW_TO_GET}`);
}
