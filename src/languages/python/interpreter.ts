import { existsSync, realpathSync } from "node:fs";
import { GraderError } from "../../model/errors.ts";
import { runTool } from "../../sandbox/process.ts";
import { packageRoot } from "../../support/places.ts";

export interface Interpreter {
  program: string;
  /** What the user runs, which in a virtual environment is not the real program. */
  command: string;
  version: string;
  /** The folders of its standard library. */
  library: string[];
  /** The folders in which packages are installed, those of a virtual environment too. */
  packageFolders: string[];
}

const OLDEST = "3.9";
const COMMANDS = process.platform === "win32" ? ["python", "py", "python3"] : ["python3", "python"];
const HOW_TO_GET =
  `Install Python, ${OLDEST} or later ("sudo apt install python3", "brew install python" or ` +
  `"winget install Python.Python.3.13"), and put it on PATH.`;

/** What is on PATH may be a launcher, a version manager's stub or a virtual environment, so the real one is asked. */
const QUESTION = [
  "import sys",
  "del sys.path[0]",
  "library = list(sys.path)",
  "import json, site",
  "site.main()",
  "executable = getattr(sys, '_base_executable', sys.executable)",
  "facts = [sys.implementation.name, sys.version.split()[0], sys.executable, executable, library, sys.path]",
  "print('=' + json.dumps(facts))",
].join("; ");

type Facts = [maker: string, version: string, command: string, executable: string, library: string[], path: string[]];

export async function findInterpreter(): Promise<Interpreter> {
  const seen = new Set<string>();
  for (const program of COMMANDS) {
    // Windows looks in the working folder first, and that may be a student's.
    const cwd = process.platform === "win32" ? packageRoot : undefined;
    const { ok, output } = await runTool(
      { program, args: ["-E", "-S", "-c", QUESTION], cwd },
      { withEnvironment: true },
    );
    const answer = /^=(\[.*\])\s*$/m.exec(output)?.[1];
    if (!ok || !answer) continue;
    const [maker, version, command, executable, library, path] = JSON.parse(answer) as Facts;
    // An entry that a .pth file adds may be any folder of the instructor's, so it is left out.
    const packageFolders = path.filter((folder) => /[\\/](site|dist)-packages$/.test(folder) && existsSync(folder));
    if (maker === "cpython" && version.localeCompare(OLDEST, "en", { numeric: true }) >= 0)
      return { program: resolved(executable), command, version, library, packageFolders };
    seen.add(` The one at ${executable} is ${maker} ${version}.`);
  }
  throw new GraderError(`Python submissions need CPython, and none was found.${[...seen].join("")} ${HOW_TO_GET}`);
}

/** The Microsoft Store's Python is reached by an alias, which can be started but not resolved. */
function resolved(executable: string): string {
  try {
    return realpathSync(executable);
  } catch {
    return executable;
  }
}
