import { caseCount } from "../model/domains.ts";
import { GraderError } from "../model/errors.ts";
import type { PlainProgram } from "../model/plain.ts";
import {
  type Batch,
  type BatchEnd,
  LIMITS,
  type Meter,
  type MeterReading,
  type Observation,
  OVERRUNS,
  type Problem,
  parseObservation,
} from "../model/protocol.ts";
import type { Note } from "../model/result.ts";
import { calledIn, type MethodKey } from "../model/steps.ts";
import { endAfter } from "./encode.ts";
import type { Isolation } from "./isolation.ts";
import { Overruns } from "./overruns.ts";
import { type Loadable, mainStartedBy, runPlainly, setupsOf } from "./plain-run.ts";
import { type BatchReply, causeOfDeath, limitIn, readBatch } from "./read-batch.ts";
import { type Answerer, RunnerProcess } from "./runner.ts";
import { Supervisor } from "./supervisor/supervisor.ts";

export interface Request
  extends Omit<Batch, "caseMs" | "batchMs" | "eachMicros" | "from" | "careful" | "derived" | "meter"> {
  /** Answers the questions of `standIns`. */
  answer?: Answerer;
  /** Start the program anew for each case, as at home. With `untilDraw` a case ends at its first random draw. */
  plain?: true | "untilDraw";
}

export interface Run extends Pick<BatchEnd, "entered" | "traced" | "shared"> {
  /** An Observation for each case, still as JSON. There are fewer than cases if a limit ended the batch. */
  lines: string[];
}

export interface TimeLimits {
  caseMs: number;
  wallMs: number;
}

/** A session's forks take turns with it in these. */
interface Processes {
  runner: RunnerProcess;
  supervisor: Supervisor;
}

const SKIPPED = { value: null };
/** The meter stops loops, so time is only a last resort for a call that is stuck in the library. */
const METERED_SHARE = 0.5;

const plainPrograms = new WeakMap<Loadable, Map<MethodKey, Promise<PlainProgram>>>();

/** Runs batches on one program. Only the end of its process can stop a case, so the process is restarted as needed. */
export class Session {
  readonly overruns: Overruns;
  /** What its runs have shown that fails no case. */
  readonly notes: Note[] = [];
  /** What the meter has counted in all batches so far, and how many of them cost the process its life or real time. */
  readonly metered = { sites: new Set<number>(), passes: 0, stalls: 0 };
  private readonly isolation: Isolation;
  private readonly limits: TimeLimits;
  private readonly processes: Processes;
  private remembered: string[] | undefined;
  private program: Loadable | undefined;
  private meter: Meter | undefined;

  constructor(isolation: Isolation, limits: TimeLimits, processes?: Processes) {
    this.isolation = isolation;
    this.limits = limits;
    this.processes = processes ?? {
      runner: new RunnerProcess(isolation, limits.wallMs),
      supervisor: new Supervisor(isolation),
    };
    this.overruns = new Overruns(limits.caseMs);
  }

  /** A session for an edited copy of the program. It takes turns with this one in the same process. */
  fork(load: Loadable, meter?: Meter): Session {
    const caseMs = meter ? this.limits.caseMs * METERED_SHARE : this.limits.caseMs;
    const session = new Session(this.isolation, { ...this.limits, caseMs }, this.processes);
    session.program = load;
    session.meter = meter;
    return session;
  }

  /** A session for the same program, in which a case has at most this long. */
  hurried(caseMs: number): Session {
    const limits = { ...this.limits, caseMs: Math.min(caseMs, this.limits.caseMs) };
    const session = new Session(this.isolation, limits, this.processes);
    session.program = this.program;
    return session;
  }

  /** Lets the runner start up while the submission is being compiled. */
  start(): void {
    this.processes[this.isolation.hasRunner ? "runner" : "supervisor"].start();
  }

  load(load: Loadable): void {
    this.program = load;
    this.remembered = undefined;
  }

  /** Without a runner, every request is run plainly. */
  get hasRunner(): boolean {
    return this.isolation.hasRunner;
  }

  /** Whether a request only starts a `main` that can be started as at home. Such a run has no stand-ins and no chosen draws. */
  canRunPlainly(request: Pick<Request, "steps" | "standIns">): boolean {
    const { program } = this;
    const hasStandIns = Object.keys(request.standIns ?? {}).length > 0;
    return Boolean(program?.plain && !hasStandIns && mainStartedBy(request, program));
  }

  /** If the lines are exactly those in `usual`, that very array comes back and nothing needs comparing. */
  async run(request: Request, usual?: string[]): Promise<Run> {
    if (request.plain || !this.isolation.hasRunner) return this.runPlainly(request, usual);
    if (!request.keepGoing) return this.runToLimit(request, usual);
    const foreseen = this.overruns.foreseenIn(request);
    if (foreseen) return this.runWithout(foreseen, request);
    const run = await this.runToLimit(request, usual);
    const stopped = limitIn(run.lines.at(-1), [...LIMITS, "exit", "starved"]);
    const canGoOn = stopped && request.steps.length > 1 && request.steps[stopped.step]?.expression !== SKIPPED;
    return canGoOn ? this.runWithout(stopped, request) : run;
  }

  async observe(request: Request): Promise<Observation[]> {
    return (await this.run(request)).lines.map(parseObservation);
  }

  async close(): Promise<void> {
    await Promise.all([this.processes.runner.stop(), this.processes.supervisor.stop()]);
  }

  /** Runs the cases until all are done or one reaches a limit, each in a process of its own. */
  private async runPlainly(request: Request, usual: string[] | undefined): Promise<Run> {
    const { program: load, meter, limits } = this;
    const main = load && mainStartedBy(request, load);
    if (!load?.plain || !main)
      throw new GraderError(`${calledIn(request.steps[0])} cannot be run as a program of its own.`);
    const known = plainPrograms.get(load) ?? new Map<MethodKey, Promise<PlainProgram>>();
    const program = known.get(main) ?? load.plain(main);
    plainPrograms.set(load, known.set(main, program));
    const { supervisor } = this.processes;
    const setting = {
      ...limits,
      load,
      program: await program,
      supervisor,
      meter,
      endsAtDraw: request.plain === "untilDraw",
    };
    const lines: string[] = [];
    for (const setup of setupsOf(request)) {
      const { seen, reported } = await runPlainly(request, setup, setting);
      lines.push(JSON.stringify(seen));
      this.notes.push(...(reported.notes ?? []));
      const overrun = limitIn(lines.at(-1), OVERRUNS);
      this.readMeter(reported, overrun);
      if (overrun) this.overruns.add(overrun.kind, overrun.step, request);
      if (limitIn(lines.at(-1))) break;
    }
    const isUsual = usual?.length === lines.length && lines.every((line, at) => line === usual[at]);
    return { lines: isUsual ? usual : lines, entered: [main] };
  }

  /** Steps that keep going after a crash also outlast a limit: they are run again without the one that reached it. */
  private async runWithout(stopped: Problem, request: Request): Promise<Run> {
    const steps = request.steps.map((step, at) => (at === stopped.step ? { ...step, expression: SKIPPED } : step));
    const rest = await this.run({ ...request, steps });
    const lines = rest.lines
      .map(parseObservation)
      .map((seen) => JSON.stringify({ ...seen, problems: [stopped, ...(seen.problems ?? [])] }));
    return { ...rest, lines };
  }

  /** Runs the cases until all are done or one reaches a limit, in as many processes as that takes. */
  private async runToLimit({ answer, ...batch }: Request, usual: string[] | undefined): Promise<Run> {
    const count = batch.cases?.length ?? caseCount(batch.domains);
    let run: Run = { lines: [], entered: [] };
    let caseMs = this.overruns.shortestFor(batch);
    for (let careful = false; run.lines.length < count; ) {
      const from = run.lines.length;
      const exchange = await this.processes.runner.exchange(
        this.program,
        {
          ...batch,
          from,
          careful,
          meter: this.meter,
          remembered: this.remembered,
          ...this.overruns.limitsFor(batch, caseMs),
        },
        answer,
      );
      const usualEnd = usual && from === 0 && !exchange.ending ? endAfter(usual, exchange.text) : undefined;
      if (usual && usualEnd && !usualEnd.restart) {
        this.readMeter(usualEnd);
        return { ...usualEnd, lines: usual };
      }

      const reply = readBatch(exchange, careful);
      if (reply.end?.remember) this.remembered = [...(this.remembered ?? []), reply.end.remember];
      run = joined(run, reply, batch);
      this.readMeter(reply.end, limitIn(run.lines.at(-1), OVERRUNS));
      if (!reply.end || reply.end.restart) await this.processes.runner.stop();
      // Something else on the machine may have killed it, so a death counts only when it happens again.
      if (!reply.end && !careful) {
        careful = true;
        continue;
      }
      if (!reply.end)
        run.lines[Math.min(run.lines.length, count - 1)] = JSON.stringify({
          values: [],
          problems: [causeOfDeath(exchange)],
        });
      const limit = limitIn(run.lines.at(-1));
      const owedMs = limit && ["time", "slow"].includes(limit.kind) ? this.overruns.caseMsAt(limit.step, batch) : 0;
      if (owedMs > caseMs) {
        // The limit had been shortened for another method. Cases that share a life of the program all run again.
        run.lines.length = batch.state === "keep" ? 0 : run.lines.length - 1;
        caseMs = owedMs;
        continue;
      }
      if (limit && OVERRUNS.includes(limit.kind)) this.overruns.add(limit.kind, reply.end && limit.step, batch);
      if (limit || !reply.end?.restart) break;
    }
    return run;
  }

  private readMeter(end: { metered?: MeterReading } | undefined, overrun?: Problem): void {
    if (!this.meter) return;
    const { sites = [], passes = 0 } = end?.metered ?? {};
    for (const site of sites) this.metered.sites.add(site);
    if (passes > this.meter.maxPasses) return;
    if (overrun || !end) this.metered.stalls++;
    else this.metered.passes = Math.max(this.metered.passes, passes);
  }
}

function joined(run: Run, { lines, entered, end }: BatchReply, { state }: Pick<Batch, "state">): Run {
  const all = run.lines.concat(lines);
  return {
    lines: all,
    entered: [...new Set([...run.entered, ...entered])],
    traced: end?.traced,
    shared: run.shared || (end ? end.shared : state === "mayShare" && all.length > 0),
  };
}
