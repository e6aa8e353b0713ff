import { caseCount } from "../model/domains.ts";
import { GraderError } from "../model/errors.ts";
import {
  type Batch,
  type BatchEnd,
  calledIn,
  LIMITS,
  type Load,
  type MethodKey,
  type Observation,
  OVERRUNS,
  type Problem,
  type ProblemKind,
} from "../model/protocol.ts";
import { encode, endAfter } from "./encode.ts";
import type { Isolation } from "./isolation.ts";
import { type Reply, Server } from "./process.ts";
import { processorMs } from "./processor-time.ts";

export type Request = Omit<Batch, "caseMs" | "batchMs" | "eachMicros" | "from" | "careful">;

export interface Run extends Pick<BatchEnd, "entered" | "answers" | "shared"> {
  /** An Observation for each case, still as JSON. Shorter than the batch if a limit ended it. */
  lines: string[];
}

export interface TimeLimits {
  caseMs: number;
  wallMs: number;
}

interface Runner {
  server: Server;
  loaded: boolean;
  /** The methods whose stand-ins' answers it has. */
  taught: Set<MethodKey>;
  tidy(): void;
}

const MAX_REPLY_CHARS = 48 * 1024 * 1024;
/** Each case that is done earns its batch this much, so a slow program gets through and a crawling one is soon stopped. */
const ALLOWANCE_MICROS = { call: 500, withInput: 5000 };
/** The share of the limit after each overrun, so that a program that loops everywhere is soon done with. */
const SHARES = [1, 0.5, 0.25, 0.25, 0.15, 0.15, 0.1];

const PATIENCE = 3;

/** One submission's runner. Nothing can stop a case but the end of its process, so it is restarted as needed. */
export class Session {
  overruns = 0;
  private runner: Runner | undefined;
  private readonly overranIn = new Map<MethodKey | undefined, ProblemKind>();
  private loadRequest = "";
  private readonly isolation: Isolation;
  private readonly limits: TimeLimits;

  constructor(isolation: Isolation, limits: TimeLimits) {
    this.isolation = isolation;
    this.limits = limits;
  }

  /** Lets the runner start up while the submission is being compiled. */
  start(): Runner {
    if (!this.runner) {
      const { command, tidy } = this.isolation.enclose();
      this.runner = { server: new Server(command), tidy, loaded: false, taught: new Set() };
    }
    return this.runner;
  }

  load(load: Load): void {
    this.loadRequest = JSON.stringify({ load });
  }

  /** If the lines are exactly those in `usual`, that very array comes back and nothing needs comparing. */
  async run(request: Request, usual?: string[]): Promise<Run> {
    let stopped = request.keepGoing ? this.knownOverrun(request) : undefined;
    if (!stopped) {
      const run = await this.runToLimit(request, usual);
      stopped = request.keepGoing ? limitIn(run.lines.at(-1), [...LIMITS, "exit", "starved"]) : undefined;
      if (!stopped || request.steps.length === 1 || isSkipped(request, stopped.step)) return run;
    }
    const skipped = stopped.step;

    // Steps that keep going after a crash also outlast a limit: run them again without the one that reached it.
    const steps = request.steps.map((step, at) => (at === skipped ? { ...step, expression: SKIPPED } : step));
    const rest = await this.run({ ...request, steps });
    const lines = rest.lines.map((line) => {
      const seen = JSON.parse(line) as Observation;
      return JSON.stringify({ ...seen, problems: [stopped, ...(seen.problems ?? [])] });
    });
    return { ...rest, lines };
  }

  async close(): Promise<void> {
    const runner = this.runner;
    this.runner = undefined;
    await runner?.server.stop();
    runner?.tidy();
  }

  /** A program that keeps overrunning is not given the time again in a method where it has. */
  private knownOverrun({ steps }: Request): Problem | undefined {
    const step = this.overruns < PATIENCE ? -1 : steps.findIndex((one) => this.overranIn.has(calledIn(one)));
    const kind = this.overranIn.get(calledIn(steps[step]));
    return kind && step >= 0 ? { step, kind } : undefined;
  }

  private async runToLimit(request: Request, usual: string[] | undefined): Promise<Run> {
    const count = request.cases?.length ?? caseCount(request.domains);
    const run: Run = { lines: [], entered: [] };
    let careful = false;
    while (run.lines.length < count) {
      const caseMs = Math.ceil(this.limits.caseMs * (SHARES[this.overruns] ?? SHARES.at(-1) ?? 1));
      // Well above the limit for one case, so that an endless loop always meets that one and can be named.
      const batchMs = Math.ceil(this.limits.caseMs + 2 * caseMs);
      const eachMicros = request.cases?.[0]?.input ? ALLOWANCE_MICROS.withInput : ALLOWANCE_MICROS.call;
      const { reply, errors } = await this.ask({
        ...request,
        from: run.lines.length,
        careful,
        caseMs,
        batchMs,
        eachMicros,
      });
      const usualEnd = usual && run.lines.length === 0 && !reply.ending ? endAfter(usual, reply.text) : undefined;
      if (usual && usualEnd && !usualEnd.restart) return { ...usualEnd, lines: usual };

      const all = reply.text.split("\n").slice(0, -1).filter(Boolean);
      const lines = careful ? all.filter((line) => !line.startsWith("+")) : all;
      const entries = careful ? all.filter((line) => line.startsWith("+")).map((line) => line.slice(1)) : [];
      const end = reply.ending ? undefined : (JSON.parse(lines.pop()?.slice(1) ?? "") as BatchEnd);
      run.lines = run.lines.concat(lines);
      run.entered = [...new Set([...run.entered, ...(end?.entered ?? entries)])];
      run.answers = end?.answers;
      run.shared ||= end ? end.shared : request.mayShare && run.lines.length > 0;
      if (!end || end.restart) await this.close();

      // Something else on the machine may have killed it, so a death counts only when it happens again.
      if (!end && !careful) {
        careful = true;
        continue;
      }
      if (!end) {
        run.lines[Math.min(run.lines.length, count - 1)] = JSON.stringify({
          values: [],
          problems: [death(reply, errors)],
        });
      }
      const limit = limitIn(run.lines.at(-1));
      if (limit && OVERRUNS.includes(limit.kind)) {
        this.overruns++;
        const called = calledIn(request.steps[limit.step]);
        if (called && end) this.overranIn.set(called, limit.kind);
      }
      if (limit || !end?.restart) break;
    }
    return run;
  }

  private async ask(batch: Batch): Promise<{ reply: Reply; errors: string }> {
    const { server, taught } = await this.loadedRunner();
    let quietSinceMs = 0;
    let spun = false;
    // A runner stuck inside one call of its platform cannot watch itself.
    const isStuck = (justBegun: boolean): boolean => {
      const usedMs = processorMs(server.pid);
      if (justBegun) quietSinceMs = usedMs;
      spun = usedMs - quietSinceMs > batch.caseMs + 1000;
      return spun;
    };
    const limits = { silenceMs: this.limits.wallMs, chars: MAX_REPLY_CHARS, isStuck };
    const reply = await server.ask(encode(batch, taught), isBatchEnd, limits);
    if (reply.ending === "silent" && !spun && batch.careful && quietSinceMs > 0) {
      throw new GraderError(
        `The program got almost no processor time for ${this.limits.wallMs / 1000} s. Grade it again.`,
      );
    }
    return { reply, errors: server.errors };
  }

  private async loadedRunner(tries = 2): Promise<Runner> {
    const runner = this.start();
    if (runner.loaded) return runner;
    const reply = await runner.server.ask(this.loadRequest, isBatchEnd, { silenceMs: 120_000, chars: MAX_REPLY_CHARS });
    runner.loaded = !reply.ending;
    if (runner.loaded) return runner;
    await this.close();
    if (tries > 1) return this.loadedRunner(tries - 1);
    throw new GraderError(`The runner did not start: ${runner.server.errors.trim()}`);
  }
}

const SKIPPED = { value: null };

function isSkipped(request: Request, step: number): boolean {
  return request.steps[step]?.expression === SKIPPED;
}

function isBatchEnd(line: string): boolean {
  return line.startsWith(".");
}

function limitIn(line: string | undefined, kinds = LIMITS): Problem | undefined {
  if (!line?.includes('"problems"')) return undefined;
  return (JSON.parse(line) as Observation).problems?.find((problem) => kinds.includes(problem.kind));
}

function death(reply: Reply, errors: string): Problem {
  if (errors.includes("rollgrade.runner") && !errors.includes("OutOfMemory")) {
    throw new GraderError(`The runner failed: ${errors.trim()}`);
  }
  if (reply.ending === "exited")
    return { step: 0, kind: /out ?of ?memory|invalid size/i.test(errors) ? "memory" : "killed" };
  return { step: 0, kind: reply.ending === "silent" ? "time" : "output" };
}
