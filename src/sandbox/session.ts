import { caseCount } from "../model/domains.ts";
import type { Note } from "../model/plain.ts";
import {
  type Batch,
  type BatchEnd,
  LIMITS,
  type Load,
  type Meter,
  type Observation,
  OVERRUNS,
  type Problem,
  parseObservation,
} from "../model/protocol.ts";
import { calledIn } from "../model/steps.ts";
import { endAfter } from "./encode.ts";
import type { Isolation } from "./isolation.ts";
import { Overruns } from "./overruns.ts";
import { type BatchReply, causeOfDeath, limitIn, readBatch } from "./read-batch.ts";
import { type Answerer, RunnerProcess } from "./runner.ts";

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

const SKIPPED = { value: null };
/** The meter stops loops, so time is only a last resort for a call that is stuck in the library. */
const METERED_SHARE = 0.5;

/** Runs batches on one program. Only the end of its process can stop a case, so the process is restarted as needed. */
export class Session {
  readonly overruns: Overruns;
  /** What its runs have shown that fails no case, each once. */
  readonly notes: Note[] = [];
  /** What the meter has counted in all batches so far, and how many of them cost the process its life or real time. */
  readonly metered = { sites: new Set<number>(), passes: 0, stalls: 0 };
  private readonly isolation: Isolation;
  private readonly limits: TimeLimits;
  private readonly runner: RunnerProcess;
  private remembered: string[] | undefined;
  private program: Load | undefined;
  private meter: Meter | undefined;

  constructor(isolation: Isolation, limits: TimeLimits, runner = new RunnerProcess(isolation, limits.wallMs)) {
    this.isolation = isolation;
    this.limits = limits;
    this.runner = runner;
    this.overruns = new Overruns(limits.caseMs);
  }

  /** A session for an edited copy of the program. It takes turns with this one in the same process. */
  fork(load: Load, meter?: Meter): Session {
    const caseMs = meter ? this.limits.caseMs * METERED_SHARE : this.limits.caseMs;
    const session = new Session(this.isolation, { ...this.limits, caseMs }, this.runner);
    session.program = load;
    session.meter = meter;
    return session;
  }

  /** A session for the same program, in which a case has at most this long. */
  hurried(caseMs: number): Session {
    const limits = { ...this.limits, caseMs: Math.min(caseMs, this.limits.caseMs) };
    const session = new Session(this.isolation, limits, this.runner);
    session.program = this.program;
    return session;
  }

  /** Lets the runner start up while the submission is being compiled. */
  start(): void {
    this.runner.start();
  }

  load(load: Load): void {
    this.program = load;
    this.remembered = undefined;
  }

  /** If the lines are exactly those in `usual`, that very array comes back and nothing needs comparing. */
  async run(request: Request, usual?: string[]): Promise<Run> {
    if (!request.keepGoing) return this.runToLimit(request, usual);
    const foreseen = this.overruns.foreseenIn(request.steps);
    if (foreseen) return this.runWithout(foreseen, request);
    const run = await this.runToLimit(request, usual);
    const stopped = limitIn(run.lines.at(-1), [...LIMITS, "exit", "starved"]);
    const canGoOn = stopped && request.steps.length > 1 && request.steps[stopped.step]?.expression !== SKIPPED;
    return canGoOn ? this.runWithout(stopped, request) : run;
  }

  async observe(request: Request): Promise<Observation[]> {
    return (await this.run(request)).lines.map(parseObservation);
  }

  close(): Promise<void> {
    return this.runner.stop();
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
    for (let careful = false; run.lines.length < count; ) {
      const from = run.lines.length;
      const exchange = await this.runner.exchange(
        this.program,
        { ...batch, from, careful, meter: this.meter, remembered: this.remembered, ...this.overruns.limitsFor(batch) },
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
      if (!reply.end || reply.end.restart) await this.close();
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
      if (limit && OVERRUNS.includes(limit.kind))
        this.overruns.add(limit.kind, reply.end && calledIn(batch.steps[limit.step]));
      if (limit || !reply.end?.restart) break;
    }
    return run;
  }

  private readMeter(end: BatchEnd | undefined, overrun?: Problem): void {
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
