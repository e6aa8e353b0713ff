import {
  type CaseSetup,
  type Effect,
  LIMITS,
  type Load,
  type Observation,
  type Problem,
  type ProblemKind,
} from "../../../model/protocol.ts";
import type { MethodKey } from "../../../model/steps.ts";
import type { Value } from "../../../model/values.ts";
import { framesOf, problemOf } from "../guard/thrown.ts";
import { Timers } from "../guard/timers.ts";
import { Draws } from "./draws.ts";
import { readWritten } from "./files.ts";
import { Terminal } from "./terminal.ts";

/** Unwinds the student's code. The reason is recorded first, so catching it changes nothing. */
export class Stop extends Error {}
export class Missing extends Error {}

/** One run of a batch's steps, and all that is observed of it. */
export class Case {
  static latest: Case | undefined;

  readonly setup: CaseSetup;
  readonly load: Load;
  readonly terminal: Terminal = new Terminal(this);
  readonly timers: Timers;
  readonly draws: Draws = new Draws(this);
  readonly values: Value[] = [];
  readonly problems: Problem[] = [];
  readonly corrected = new Set<MethodKey>();
  readonly unsure = new Set<MethodKey>();
  readonly effects: Effect[] = [];
  /** How the steps made each of their objects, and what they have done to it since. */
  readonly origins = new Map<unknown, Value>();
  after: Value[] | undefined;
  step = 0;
  exitCode = 0;
  inProgram = false;
  stopped = false;
  endsBatch = false;

  constructor(setup: CaseSetup, load: Load) {
    this.setup = setup;
    this.load = load;
    this.timers = new Timers(
      load.pauseMs,
      () => this.stop("pause"),
      (ms) => this.draws.clockMs(ms),
    );
    Case.latest = this;
  }

  /** The running case. Once it has been stopped, whatever asks for it is stopped too. */
  static get now(): Case {
    if (!Case.latest || Case.latest.stopped) throw new Stop();
    return Case.latest;
  }

  stop(kind?: ProblemKind): Stop {
    const stop = new Stop();
    // Where a loop happened to be when time ran out is chance, and a result must not depend on chance.
    if (kind && !this.stopped) this.note(kind, ["time", "slow", "memory"].includes(kind) ? undefined : stop);
    this.stopped = true;
    return stop;
  }

  note(kind: ProblemKind, where?: unknown, more?: Partial<Problem>): void {
    this.problems.push({ step: this.step, kind, frames: where ? framesOf(where) : undefined, ...more });
    this.endsBatch ||= LIMITS.includes(kind);
  }

  explain(thrown: unknown): void {
    if (this.stopped || thrown instanceof Stop) return;
    if (thrown instanceof Missing) this.note("missing", undefined, { detail: thrown.message });
    else {
      const problem = problemOf(thrown);
      this.note(problem.kind, undefined, problem);
    }
  }

  describe(showDraws: boolean | undefined): Observation {
    const { terminal, draws, setup } = this;
    const seen: Observation = { values: this.values };
    if (this.after) seen.after = this.after;
    if (terminal.screen) seen.out = terminal.screen;
    if (terminal.linesRead > 0) seen.read = terminal.linesRead;
    if (terminal.sawEnd) seen.sawEnd = true;
    if (terminal.errors) seen.err = terminal.errors;
    if (this.exitCode) seen.exit = this.exitCode;
    if (setup.writes) seen.files = readWritten(setup.writes, this.load.outputBytes);
    if (showDraws && draws.total > 0)
      Object.assign(seen, { draws: draws.counts, lastLevel: draws.lastLevel, site: draws.site });
    if (this.problems.length > 0) seen.problems = this.problems;
    for (const mark of ["corrected", "unsure"] as const) if (this[mark].size > 0) seen[mark] = [...this[mark]];
    if (this.effects.length > 0) seen.effects = this.effects;
    return seen;
  }
}
