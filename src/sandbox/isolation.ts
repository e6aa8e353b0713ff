import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { GraderError } from "../model/errors.ts";
import type { IsolationName } from "../model/result.ts";
import { scratchFolder } from "../support/leftovers.ts";
import { packageRoot } from "../support/places.ts";
import { type Command, runTool } from "./process.ts";

export interface IsolationOptions {
  /** `auto` adds bubblewrap to the guard whenever it works; `require` refuses to run without; `guard` goes without. */
  isolation?: "auto" | "require" | "guard";
  /** Without bubblewrap, run student code under this user and group id. Needs root. */
  runAs?: number;
}

/** How to start a language's runner. */
export interface Launch {
  program: string;
  args(scratch: string): string[];
  env?: Command["env"];
  /** Makes the program start up and end at once. */
  trialArgs: string[];
  /** All that it needs to read, beyond the system's libraries. */
  reads: string[];
}

export interface Isolation {
  name: IsolationName;
  /** Why there is no bubblewrap. */
  lack?: string;
  /** The command, and the removal of its scratch folder. */
  enclose(): { command: Command; tidy(): void };
}

const SANDBOX_SCRATCH = "/scratch";
const SCRATCH_BYTES = 16 * 1024 * 1024;
const LIBRARIES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"];

/** Tries the real program in the sandbox, since bubblewrap can be installed and still be forbidden. */
export async function chooseIsolation(launch: Launch, options: IsolationOptions): Promise<Isolation> {
  const lack = options.isolation === "guard" ? "it was switched off" : await whyNoBubblewrap(launch);
  if (!lack) {
    const command = sandboxed(launch, launch.args(SANDBOX_SCRATCH));
    return { name: "guard+bubblewrap", enclose: () => ({ command, tidy: () => {} }) };
  }
  if (options.isolation === "require") {
    throw new GraderError(`--isolation require needs bubblewrap, but ${lack}. Run "rollgrade doctor" for the fix.`);
  }
  const uid = options.runAs;
  return {
    name: uid === undefined ? "guard" : "guard+user",
    lack,
    enclose: () => {
      const scratch = scratchFolder(uid === undefined ? 0o700 : 0o733);
      const cwd = realpathSync(scratch.path);
      const { program, env } = launch;
      return { command: { program, args: launch.args(cwd), env, cwd, uid }, tidy: scratch.remove };
    },
  };
}

async function whyNoBubblewrap(launch: Launch): Promise<string | undefined> {
  if (process.platform !== "linux") return "it runs only on Linux";
  if (!findOnPath("bwrap")) return "it is not installed";
  const trial = await runTool(sandboxed(launch, launch.trialArgs));
  return trial.ok ? undefined : `it does not work here (${trial.output.split("\n")[0]})`;
}

function sandboxed(launch: Launch, args: string[]): Command {
  const libraries = LIBRARIES.filter((path) => existsSync(path)).flatMap((path) =>
    lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path],
  );
  // A global install lies among the libraries, with the specs and the reference in it.
  const hidden = packageRoot.startsWith("/usr/lib") ? ["--tmpfs", packageRoot] : [];
  return {
    program: findOnPath("bwrap") ?? "bwrap",
    env: launch.env,
    args: [
      ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"],
      ...libraries,
      ...hidden,
      ...launch.reads.flatMap((path) => ["--ro-bind-try", path, path]),
      ...["--size", String(SCRATCH_BYTES), "--tmpfs", SANDBOX_SCRATCH, "--chdir", SANDBOX_SCRATCH],
      ...["--remount-ro", "/", "--remount-ro", "/dev", launch.program, ...args],
    ],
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

export function executable(name: string): string {
  return process.platform === "win32" ? `${name}.exe` : name;
}
