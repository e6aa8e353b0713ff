import { realpathSync } from "node:fs";
import { join } from "node:path";
import { sharedLibraries } from "../../sandbox/isolation.ts";
import { packageRoot } from "../../support/places.ts";
import type { Language } from "../language.ts";

const RUNNER = join(packageRoot, "dist", "node-runner.mjs");
/** Room for the runner, and for its watchdog to see a limit passed before Node gives up. */
const RUNNER_HEAP_MB = 64;

export function openNode(): Language {
  const program = realpathSync(process.execPath);
  const permission = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  return {
    version: `Node ${process.versions.node} at ${program}`,
    launch: ({ memoryMB }) => ({
      program,
      args: (scratch) => [
        ...[
          permission,
          `--allow-fs-read=${RUNNER}`,
          `--allow-fs-read=${join(scratch, "*")}`,
          `--allow-fs-write=${join(scratch, "*")}`,
        ],
        ...[
          "--disallow-code-generation-from-strings",
          "--no-warnings",
          "--expose-gc",
          "--max-semi-space-size=16",
          `--max-old-space-size=${memoryMB + RUNNER_HEAP_MB}`,
          RUNNER,
        ],
      ],
      trialArgs: ["--version"],
      // Some builds keep their libraries beside them, and Debian's keeps some of its own modules apart.
      reads: [program, RUNNER, ...sharedLibraries(program), "/usr/share/nodejs"],
    }),
    // The parser and the bundler are slow to import, and a class of Java programs with a stored plan needs neither.
    build: async (sources, spec) => (await import("./build.ts")).buildNode(sources, spec),
    warmUp: () => {},
    close: async () => {},
  };
}
