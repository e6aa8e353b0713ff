import { GraderError } from "../../model/errors.ts";
import type { Isolation } from "../../sandbox/isolation.ts";
import type { Launch } from "../../sandbox/programs.ts";
import { type Order, Supervisor } from "../../sandbox/supervisor/supervisor.ts";

export type Files = Order["programFiles"];

export interface Built {
  ok: boolean;
  /** What the command printed, with paths as they are from its folder. */
  log: string;
  /** All that the folder held at the end. */
  files: Record<string, Buffer>;
}

/** Runs one command of a build on these files, in a folder that holds nothing else. */
export type RunBuild = (command: Order["command"], files: Files) => Promise<Built>;

const MEGABYTE = 1024 * 1024;
const SCRATCH_BYTES = 256 * MEGABYTE;
const LIMITS = {
  processorMs: 30_000,
  pauseMs: 60_000,
  asleepMs: 60_000,
  outputChars: MEGABYTE,
  memoryBytes: 1024 * MEGABYTE,
};

/** The same sandbox with room for a compiler's own files. */
export function forBuilding(launch: Launch): Launch {
  return { ...launch, scratchBytes: SCRATCH_BYTES };
}

/** A build reads a student's text and may run it, so each has a sandbox of its own, which lasts as long as `use`. */
export async function building<T>(isolation: Isolation, use: (run: RunBuild) => Promise<T>): Promise<T> {
  const supervisor = new Supervisor(isolation);
  const run: RunBuild = async (command, programFiles) => {
    const order = { command, programFiles, thenEnd: true, collects: true, announcesReads: true, limits: LIMITS };
    const { out, errors, exit, stopped, collected = {}, folder } = await supervisor.run(order);
    if (stopped?.kind === "killed") throw new GraderError("Something on this machine ended the build, twice.");
    const limit = stopped && `The build was stopped at its limit of ${stopped.kind}.\n`;
    return {
      ok: exit === 0 && !stopped,
      log: limit ?? (out + errors).replaceAll(`${folder}/`, ""),
      files: Object.fromEntries(Object.entries(collected).map(([name, text]) => [name, Buffer.from(text, "base64")])),
    };
  };
  return use(run).finally(() => supervisor.stop());
}
