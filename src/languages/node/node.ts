import { realpathSync } from "node:fs";
import { join } from "node:path";
import { sharedLibraries } from "../../sandbox/programs.ts";
import { packageRoot } from "../../support/places.ts";
import type { Language } from "../language.ts";

const RUNNER = join(packageRoot, "dist", "node-runner.mjs");
export const PLAIN_STARTER: string = join(packageRoot, "dist", "node-plain.mjs");
/** Room for the grader's own code, and for the runner's watchdog to see a limit passed before Node gives up. */
const ROOM_MB = 64;

export function openNode(): Language {
  const program = realpathSync(process.execPath);
  return {
    version: `Node ${process.versions.node} at ${program}`,
    launch: ({ memoryMB }) => ({
      program,
      args: (scratch) => [
        ...["--expose-gc", "--max-semi-space-size=16"],
        ...guardedCommand(RUNNER, scratch, memoryMB).args,
      ],
      trialArgs: ["--version"],
      // Some builds keep their libraries beside them, and Debian's keeps some of its own modules apart.
      reads: [program, RUNNER, PLAIN_STARTER, ...sharedLibraries(program), "/usr/share/nodejs"],
    }),
    // The parser and the bundler are slow to import, and a class of Java programs with a stored plan needs neither.
    build: async (sources, spec) => (await import("./build.ts")).buildNode(sources, spec),
    warmUp: () => {},
    close: async () => {},
  };
}

/** Runs one of the grader's scripts under Node's permission model, with no file in reach but those in `folder`. */
export function guardedCommand(script: string, folder: string, memoryMB: number): { program: string; args: string[] } {
  const hasStableFlag = process.allowedNodeEnvironmentFlags.has("--permission");
  return {
    program: realpathSync(process.execPath),
    args: [
      hasStableFlag ? "--permission" : "--experimental-permission",
      ...[script, join(folder, "*")].map((path) => `--allow-fs-read=${path}`),
      `--allow-fs-write=${join(folder, "*")}`,
      "--disallow-code-generation-from-strings",
      "--no-warnings",
      `--max-old-space-size=${memoryMB + ROOM_MB}`,
      script,
    ],
  };
}
