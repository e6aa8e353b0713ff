import { release } from "node:os";
import { join } from "node:path";
import { packageRoot } from "../../support/places.ts";
import type { Command } from "../process.ts";
import { findPerl, type Launch, nodeLaunch, sharedLibraries } from "../programs.ts";
import { ARCHITECTURES, forkFilterFor, PASSWORD_PLACEHOLDER } from "../systems/seccomp.ts";
import { MKFIFO, TERMINAL } from "./protocol.ts";

const SUPERVISOR = join(packageRoot, "dist", "supervisor.mjs");
const SCRIPTS = join(packageRoot, "src", "sandbox", "supervisor");
/** The first Linux in which a gatekeeper can let a system call go ahead. */
const OLDEST_KERNEL = "5.5";

/** How to start a supervisor that may read what this runner may. */
export function supervisorBeside({ reads, scratchBytes, wantsTerminal }: Launch): Launch {
  const node = nodeLaunch();
  const launch = { ...node, reads: [...reads, ...node.reads, SUPERVISOR, ...MKFIFO], scratchBytes, wantsTerminal };
  const perl = process.platform === "linux" && findPerl();
  const architecture = ARCHITECTURES[process.arch];
  if (!perl || !architecture || release().localeCompare(OLDEST_KERNEL, "en", { numeric: true }) < 0)
    return { ...launch, args: () => [SUPERVISOR] };
  const gatekeeper = join(SCRIPTS, "gatekeeper.pl");
  const calls = [architecture.prctl, architecture.seccomp, architecture.clone].map(String);
  const filter = forkFilterFor(architecture).toString("hex");
  return {
    ...launch,
    program: perl,
    args: () => [gatekeeper, ...calls, filter, PASSWORD_PLACEHOLDER, node.program, SUPERVISOR],
    reads: [...launch.reads, perl, ...sharedLibraries(perl), gatekeeper],
  };
}

/** The terminal is opened outside the sandbox, which then needs no way to the system's other terminals. */
export function withTerminal(command: Command): Command {
  const perl = process.platform === "linux" && findPerl();
  const descriptors = [TERMINAL.outer, TERMINAL.inner, TERMINAL.spare].map(String);
  const args = [join(SCRIPTS, "terminal.pl"), ...descriptors, command.program, ...command.args];
  return perl ? { ...command, program: perl, args } : command;
}
