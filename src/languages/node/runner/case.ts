import {
  type CaseSetup,
  type Effect,
  type Frame,
  LIMITS,
  type Load,
  type Observation,
  type Problem,
  type ProblemKind,
} from "../../../model/protocol.ts";
import type { MethodKey } from "../../../model/steps.ts";
import type { Value } from "../../../model/values.ts";
import { Draws } from "./draws.ts";
import { thrownValue } from "./encode.ts";
import { readWritten } from "./files.ts";
import { Terminal } from "./terminal.ts";
import { Timers } from "./timers.ts";

/** Unwinds the student's code. The reason is recorded first, so catching it changes nothing. */
export class Stop extends Error {}
export class Missing extends Error {}
export class Refusal extends Error {}

/** The name that the student's bundle has in stack traces. */
export const BUNDLE = "submission.js";

/** One run of a batch's steps, and all that is observed of it. */
export class Case {
  static latest: Case | undefined;

  readonly setup: CaseSetup;
  readonly load: Load;
  readonly terminal: Terminal = new Terminal(this);
  readonly timers: Timers = new Timers(this);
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
    const { message = "", code } = (thrown instanceof Error ? thrown : {}) as Partial<NodeJS.ErrnoException>;
    if (thrown instanceof Missing) this.note("missing", undefined, { detail: message });
    else if (thrown instanceof Refusal) this.note("refused", thrown, { detail: message });
    else if (code === "ERR_ACCESS_DENIED") this.note("refused", thrown, { detail: "a file outside its own folder" });
    else if (message.startsWith("Maximum call stack")) this.note("recursion");
    else if (/^(Invalid string length|Array buffer allocation failed)/.test(message)) this.note("memory");
    else this.note("crash", thrown, { thrown: thrownValue(thrown) });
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

export function framesOf(error: unknown): Frame[] {
  const stack = error instanceof Error ? String(error.stack) : "";
  return [...stack.matchAll(/submission\.js:(\d+):(\d+)/g)].map(([, line, column]) => [Number(line), Number(column)]);
}
