import type { Batch, Problem, ProblemKind } from "../model/protocol.ts";
import { isProgram } from "../model/signature.ts";
import { calledIn } from "../model/steps.ts";

type Calls = Pick<Batch, "steps" | "standIns">;

/** Each case that is done earns its batch this much, so a slow program gets through and a crawling one is soon stopped. */
const ALLOWANCE_MICROS = { call: 500, withInput: 5000 };
/** The share of the limit that a method gets after each of its overruns, so that an endless loop is soon done with. */
const SHARES = [1, 0.5, 0.25, 0.15, 0.1];
const OVERRUNS_BEFORE_SKIPPING = 2;

/**
 * Counts the times that a program has run out of time or memory. A method gets less time after each overrun of its own,
 * and never for another's. A whole program always gets the full limit, since each of its cases may take another path.
 */
export class Overruns {
  count = 0;
  private readonly byMethod = new Map<string, ProblemKind[]>();
  private readonly caseMs: number;

  constructor(caseMs: number) {
    this.caseMs = caseMs;
  }

  /** The limit for the method that a step calls. */
  caseMsAt(step: number, calls: Calls): number {
    return Math.ceil(this.caseMs * (SHARES[this.at(step, calls).length] ?? SHARES.at(-1) ?? 1));
  }

  /** The shortest limit of any step. A step that overruns it and is owed more has to be run again. */
  shortestFor(calls: Calls): number {
    return Math.min(this.caseMs, ...calls.steps.map((_, step) => this.caseMsAt(step, calls)));
  }

  limitsFor({ cases }: Pick<Batch, "cases">, caseMs: number): Pick<Batch, "caseMs" | "batchMs" | "eachMicros"> {
    return {
      caseMs,
      // This is well above the limit for one case, so that an endless loop always meets that one and can be named.
      batchMs: Math.ceil(this.caseMs + 2 * caseMs),
      eachMicros: cases?.[0]?.input ? ALLOWANCE_MICROS.withInput : ALLOWANCE_MICROS.call,
    };
  }

  /** `step` is absent if the runner died, so that it is not known where. */
  add(kind: ProblemKind, step: number | undefined, calls: Calls): void {
    if (this.count++ === 0) this.byMethod.clear();
    const name = step === undefined ? undefined : nameAt(step, calls);
    if (name) this.byMethod.set(name, [...(this.byMethod.get(name) ?? []), kind]);
  }

  /** A method that keeps overrunning is not given the time again. */
  foreseenIn(calls: Calls): Problem | undefined {
    const step = calls.steps.findIndex((_, at) => this.at(at, calls).length >= OVERRUNS_BEFORE_SKIPPING);
    const kind = this.at(step, calls).at(-1);
    return kind && { step, kind };
  }

  private at(step: number, calls: Calls): ProblemKind[] {
    return (this.count > 0 && this.byMethod.get(nameAt(step, calls) ?? "")) || [];
  }
}

/** With other stand-ins a method counts anew, since the loop may have been in a method that it calls. */
function nameAt(step: number, { steps, standIns = {} }: Calls): string | undefined {
  const method = calledIn(steps[step]);
  return method && !isProgram(method) ? [method, ...Object.keys(standIns).sort()].join() : undefined;
}
