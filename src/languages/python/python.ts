import { sharedLibraries } from "../../sandbox/programs.ts";
import { CompilerPool } from "../compiler-pool.ts";
import type { Language } from "../language.ts";
import { buildPython } from "./build.ts";
import { ENV, FLAGS, findInstallation } from "./installation.ts";
import { SYSTEM_DATA } from "./setting.ts";

/** Debian's numpy finds its libraries of arithmetic through the links in here. */
const ALTERNATIVES = "/etc/alternatives";

export async function openPython(jobs: number): Promise<Language> {
  const installation = await findInstallation();
  const { interpreter, bundle, argsFor } = installation;
  const { program, version, library, packageFolders } = interpreter;
  const compilers = new CompilerPool("Python", { program, args: argsFor("compiler.main"), env: ENV }, jobs);
  return {
    version: `Python ${version} at ${program}`,
    release: version.split(".", 2).join("."),
    launch: () => ({
      program,
      args: () => argsFor("runner.main"),
      env: ENV,
      trialArgs: [...FLAGS, "-c", "import math"],
      reads: [
        program,
        bundle,
        ...library,
        ...packageFolders,
        ...sharedLibraries(program),
        ...SYSTEM_DATA,
        ALTERNATIVES,
      ],
    }),
    warmUp: () => {},
    build: (sources, spec) => buildPython({ compilers, installation }, sources, spec),
    close: () => compilers.close(),
  };
}
