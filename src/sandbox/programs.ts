import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Command } from "./process.ts";

/** How to start a language's runner. */
export interface Launch {
  program: string;
  /** Absent for a language that has no runner, whose programs are only run plainly. */
  args?(scratch: string): string[];
  env?: Command["env"];
  /** Makes the program start up and end at once. */
  trialArgs: string[];
  /** All that it needs to read, beyond the system's libraries. */
  reads: string[];
  /** For a compiler, which needs more room than a student's program. */
  scratchBytes?: number;
  /** Its programs hold their output back unless they are on a terminal. They get one on Linux. */
  wantsTerminal?: boolean;
}

/** The Node that runs the grader. */
export function nodeLaunch(): Launch {
  const program = realpathSync(process.execPath);
  return {
    program,
    trialArgs: ["--version"],
    // Some builds keep their libraries beside them, and Debian's keeps some of its own modules apart.
    reads: [program, ...sharedLibraries(program), "/usr/share/nodejs"],
  };
}

/** The libraries that a program keeps in the `lib` beside its `bin`. The rest of that folder may hold anything. */
export function sharedLibraries(program: string): string[] {
  const folder = join(dirname(dirname(program)), "lib");
  return existsSync(folder) && folder !== "/usr/lib"
    ? readdirSync(folder)
        .filter((name) => /\.so\b/.test(name))
        .map((name) => join(folder, name))
    : [];
}

export function findOnPath(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, executable(name)))
    .find((path) => existsSync(path));
}

/** Perl makes the system calls that Node cannot. */
export function findPerl(): string | undefined {
  return existsSync("/usr/bin/perl") ? "/usr/bin/perl" : findOnPath("perl");
}

export function executable(name: string): string {
  return process.platform === "win32" ? `${name}.exe` : name;
}
