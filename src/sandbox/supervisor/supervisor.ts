import { join } from "node:path";
import { GraderError } from "../../model/errors.ts";
import { DISK_FULL } from "../disk.ts";
import type { Enclosure, Isolation } from "../isolation.ts";
import { SANDBOX_ENV, Server } from "../process.ts";
import { type Job, type Report, WORKING_FOLDER } from "./protocol.ts";

/** A job as the harness has it. The command is worked out last, since it may name the folder. */
export interface Order extends Omit<Job, "program" | "args" | "env" | "programFiles"> {
  command(folder: string): { program: string; args: string[]; env?: Record<string, string> };
  programFiles: Record<string, string | Uint8Array>;
}

export type FullReport = Report & { folder: string };

const MAX_REPORT_CHARS = 256 * 1024 * 1024;
const START_MS = 60_000;
/** A signal can interrupt a fork that waits for the gatekeeper, which a shell takes for a failure. It is rare, and ours. */
const INTERRUPTED_FORK = /: Cannot fork$|fork: Interrupted system call$/m;
const TRIES_AFTER_INTERRUPTION = 5;

/** The harness's end of a supervisor. It is started when it is needed, and again after it has ended. */
export class Supervisor {
  private current: { server: Server; enclosure: Enclosure; holds?: Order["programFiles"] } | undefined;
  private readonly isolation: Isolation;

  constructor(isolation: Isolation) {
    this.isolation = isolation;
  }

  start(): NonNullable<Supervisor["current"]> {
    if (!this.current) {
      const enclosure = this.isolation.encloseSupervisor();
      this.current = { server: new Server(enclosure.command), enclosure };
    }
    return this.current;
  }

  async run(order: Order): Promise<FullReport> {
    for (let tries = TRIES_AFTER_INTERRUPTION; ; tries--) {
      const report = await this.runOnce(order);
      if (tries === 1 || report.stopped || !INTERRUPTED_FORK.test(report.errors)) return report;
    }
  }

  /** Something else on the machine may have killed the supervisor, so its death counts only when it happens again. */
  private async runOnce(order: Order, tries = 2): Promise<FullReport> {
    const current = this.start();
    const { server, enclosure } = current;
    const { command, programFiles, ...rest } = order;
    const folder = join(enclosure.scratch, WORKING_FOLDER);
    const { program, args, env } = command(folder);
    const job: Job = { program, args, env: { ...SANDBOX_ENV, ...env }, ...rest };
    if (current.holds !== programFiles) job.programFiles = inBase64(programFiles);
    current.holds = programFiles;
    const limits = { silenceMs: START_MS, chars: MAX_REPORT_CHARS, isOverfull: enclosure.isOverfull };
    const { text, ending } = await server.ask(JSON.stringify(job), (line) => line.startsWith("{"), limits);
    const report = ending ? undefined : (JSON.parse(text) as Report);
    if (!report || report.restart) await this.stop();
    if (report?.failure) throw new GraderError(`${job.program} could not be run: ${report.failure}`);
    if (report) return { ...report, folder };
    if (ending !== "overfull" && tries > 1) return this.runOnce(order, tries - 1);
    if (server.errors.includes("supervisor.mjs:") || ending === "silent")
      throw new GraderError(`The supervisor of a program failed: ${server.errors.trim()}`);
    const stopped = ending === "overfull" ? DISK_FULL : ({ kind: "killed" } as const);
    return { out: "", read: 0, sawEnd: false, errors: "", exit: 0, stopped, folder };
  }

  async stop(): Promise<void> {
    const { current } = this;
    this.current = undefined;
    await current?.server.stop();
    current?.enclosure.tidy();
  }
}

function inBase64(files: Order["programFiles"]): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]),
  );
}
