import { chownSync, existsSync, realpathSync } from "node:fs";
import { threadId } from "node:worker_threads";
import { GraderError } from "../model/errors.ts";
import type { IsolationName } from "../model/result.ts";
import { scratchFolder } from "../support/leftovers.ts";
import { holdsMoreThan, SCRATCH_BYTES } from "./disk.ts";
import { type Command, runTool, SANDBOX_ENV } from "./process.ts";
import type { Launch } from "./programs.ts";
import { supervisorBeside, withTerminal } from "./supervisor/launch.ts";
import { bubblewrap } from "./systems/bubblewrap.ts";
import { landlock } from "./systems/landlock.ts";
import { sandboxExec } from "./systems/sandbox-exec.ts";
import type { SystemSandbox } from "./systems/system.ts";

export interface IsolationOptions {
  /** `auto` adds the system's sandbox to the guard if one works; `require` refuses to run without; `guard` goes without. */
  isolation?: "auto" | "require" | "guard";
  /** Without bubblewrap, run student code under this user and group id, or each process under another of a range. Needs root. */
  runAs?: number | [first: number, last: number];
}

export interface Isolation {
  name: IsolationName;
  /** It has one of the system's sandboxes. */
  isSandboxed: boolean;
  /** For each better sandbox that could not be used: why not, and the fix, in whole sentences. */
  lacks: string[];
  hasRunner: boolean;
  enclose(): Enclosure;
  /** The supervisor of plain runs, which may read what the runner may. */
  encloseSupervisor(): Enclosure;
}

export interface Enclosure {
  command: Command;
  /** The scratch folder, as the command sees it. */
  scratch: string;
  /** Absent where the system caps the scratch folder. */
  isOverfull?(): boolean;
  tidy(): void;
}

type Users = IsolationOptions["runAs"];

/** The best first. */
const SANDBOXES = [bubblewrap, landlock, sandboxExec];
const SHELL = "/bin/sh";
const SHELL_BLOCK_BYTES = 512;
const USERS_PER_THREAD = 499;

let enclosures = 0;

/** Tries the real program in each sandbox, since one can be installed and still be forbidden. */
export async function chooseIsolation(launch: Launch, options: IsolationOptions): Promise<Isolation> {
  const offered =
    options.isolation === "guard" ? [] : SANDBOXES.filter(({ platform }) => platform === process.platform);
  const lacks: string[] = [];
  let chosen: SystemSandbox | undefined;
  for (const sandbox of offered) {
    const reason = sandbox.lack() ?? (await whyTrialFails(launch, sandbox, options.runAs));
    if (!reason) {
      chosen = sandbox;
      break;
    }
    lacks.push(`There is no ${sandbox.title}, since ${reason}. ${sandbox.fixFor(reason)}`);
  }
  if (offered.length === 0 && options.isolation !== "guard")
    lacks.push("This system has no sandbox that rollgrade can use. For one, grade in WSL or a Linux virtual machine.");
  if (!chosen && options.isolation === "require")
    throw new GraderError(`--isolation require needs a sandbox, and none works here. ${lacks.join(" ")}`);
  return {
    name: chosen?.name ?? (options.runAs === undefined ? "guard" : "guard+user"),
    isSandboxed: Boolean(chosen),
    lacks,
    hasRunner: Boolean(launch.args),
    enclose: () => enclose(launch, chosen, options.runAs),
    encloseSupervisor: () => enclose(supervisorBeside(launch), chosen, options.runAs),
  };
}

async function whyTrialFails(launch: Launch, sandbox: SystemSandbox, users: Users): Promise<string | undefined> {
  const { command, tidy } = enclose({ ...launch, args: () => launch.trialArgs }, sandbox, users);
  const trial = await runTool(command).finally(tidy);
  return trial.ok ? undefined : `it does not work here (${trial.output.split("\n")[0]})`;
}

function enclose(launch: Launch, sandbox: SystemSandbox | undefined, users: Users): Enclosure {
  const { program, env, reads, scratchBytes = SCRATCH_BYTES } = launch;
  const confined = (command: Pick<Command, "cwd" | "uid">, scratch: string): Command => {
    const bare = { ...command, program, env: { ...SANDBOX_ENV, ...env }, args: launch.args?.(scratch) ?? [] };
    const inside = sandbox?.confine(bare, { reads, scratch, scratchBytes }) ?? bare;
    return launch.wantsTerminal ? withTerminal(inside) : inside;
  };
  if (sandbox?.ownScratch) return { command: confined({}, sandbox.ownScratch), scratch: sandbox.ownScratch, tidy() {} };
  const folder = scratchFolder();
  const scratch = realpathSync(folder.path);
  const uid = nextOf(users);
  if (uid !== undefined) chownSync(scratch, uid, uid);
  return {
    command: withFileLimit(confined({ cwd: scratch, uid }, scratch), scratchBytes),
    scratch,
    // One file that has reached its own limit fails the program's write, just as it does in bubblewrap.
    isOverfull: () => holdsMoreThan(scratch, 2 * scratchBytes),
    tidy: folder.remove,
  };
}

/** Each thread of the grader begins at another place in the range. */
function nextOf(users: Users): number | undefined {
  if (!Array.isArray(users)) return users;
  const [first, last] = users;
  return first + ((threadId * USERS_PER_THREAD + enclosures++) % (last - first + 1));
}

/** Node cannot set a process's limits, so a shell does. The command reaches it as words, and is never read as code. */
function withFileLimit(command: Command, bytes: number): Command {
  if (process.platform === "win32" || !existsSync(SHELL)) return command;
  const script = `ulimit -c 0; ulimit -f ${bytes / SHELL_BLOCK_BYTES}; unset PWD; exec "$@"`;
  return { ...command, program: SHELL, args: ["-c", script, "sh", command.program, ...command.args] };
}
