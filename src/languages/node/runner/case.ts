import {
  type CaseSetup,
  type Effect,
  type Frame,
  LIMITS,
  type Load,
  type MethodKey,
  type Observation,
  type Problem,
  type ProblemKind,
  type Value,
} from "../../../model/protocol.ts";
import { Dice } from "./dice.ts";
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
  readonly dice: Dice;
  readonly values: Value[] = [];
  readonly problems: Problem[] = [];
  readonly corrected: MethodKey[] = [];
  readonly effects: Effect[] = [];
  /** For objects that the steps constructed: its arguments as JSON, and the steps done to it. */
  readonly constructed = new Map<unknown, { made: string; history: string }>();
  after: Value[] | undefined;
  step = 0;
  inProgram = false;
  stopped = false;
  endsBatch = false;

  constructor(setup: CaseSetup, load: Load) {
    this.setup = setup;
    this.load = load;
    this.dice = new Dice(this);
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
    if (kind && !this.stopped) this.note(kind, undefined, ["time", "slow", "memory"].includes(kind) ? undefined : stop);
    this.stopped = true;
    return stop;
  }

  note(kind: ProblemKind, detail?: string, where?: unknown): void {
    this.problems.push({
      step: this.step,
      kind,
      detail: detail?.slice(0, 300),
      frames: where ? framesOf(where) : undefined,
    });
    this.endsBatch ||= LIMITS.includes(kind);
  }

  explain(thrown: unknown): void {
    if (this.stopped || thrown instanceof Stop) return;
    const { name, message, code } = (
      thrown instanceof Error ? thrown : { name: "Thrown", message: String(thrown) }
    ) as NodeJS.ErrnoException;
    if (thrown instanceof Missing) this.note("missing", message);
    else if (thrown instanceof Refusal) this.note("refused", message, thrown);
    else if (code === "ERR_ACCESS_DENIED") this.note("refused", "a file outside its own folder", thrown);
    else if (message.startsWith("Maximum call stack")) this.note("recursion");
    else if (/^(Invalid string length|Array buffer allocation failed)/.test(message)) this.note("memory");
    else this.note("crash", `${name}: ${message}`, thrown);
  }

  describe(showDraws: boolean | undefined): Observation {
    const { terminal, dice } = this;
    const seen: Observation = { values: this.values };
    if (this.after) seen.after = this.after;
    if (terminal.screen) seen.out = terminal.screen;
    if (terminal.linesRead > 0) seen.read = terminal.linesRead;
    if (terminal.sawEnd) seen.sawEnd = true;
    if (showDraws && dice.total > 0)
      Object.assign(seen, { draws: dice.counts, lastLevel: dice.lastLevel, site: dice.site });
    if (this.problems.length > 0) seen.problems = this.problems;
    if (this.corrected.length > 0) seen.corrected = this.corrected;
    if (this.effects.length > 0) seen.effects = this.effects;
    return seen;
  }
}

export function framesOf(error: unknown): Frame[] {
  const stack = error instanceof Error ? String(error.stack) : "";
  return [...stack.matchAll(/submission\.js:(\d+):(\d+)/g)].map(([, line, column]) => [Number(line), Number(column)]);
}
