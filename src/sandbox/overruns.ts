import type { Batch, Problem, ProblemKind } from "../model/protocol.ts";
import { calledIn, type MethodKey, type Step } from "../model/steps.ts";

/** Each case that is done earns its batch this much, so a slow program gets through and a crawling one is soon stopped. */
const ALLOWANCE_MICROS = { call: 500, withInput: 5000 };
/** The share of the limit after each overrun, so that a program that loops everywhere is soon done with. */
const SHARES = [1, 0.5, 0.25, 0.25, 0.15, 0.15, 0.1];
const OVERRUNS_BEFORE_SKIPPING = 3;

/** Counts the times that a program has run out of time or memory, and gives it less time after each. */
export class Overruns {
  count = 0;
  private readonly byMethod = new Map<MethodKey | undefined, ProblemKind>();
  private readonly caseMs: number;

  constructor(caseMs: number) {
    this.caseMs = caseMs;
  }

  limitsFor({ cases }: Pick<Batch, "cases">): Pick<Batch, "caseMs" | "batchMs" | "eachMicros"> {
    const caseMs = Math.ceil(this.caseMs * (SHARES[this.count] ?? SHARES.at(-1) ?? 1));
    return {
      caseMs,
      // This is well above the limit for one case, so that an endless loop always meets that one and can be named.
      batchMs: Math.ceil(this.caseMs + 2 * caseMs),
      eachMicros: cases?.[0]?.input ? ALLOWANCE_MICROS.withInput : ALLOWANCE_MICROS.call,
    };
  }

  /** `method` is absent if the runner died, so that it is not known where. */
  add(kind: ProblemKind, method: MethodKey | undefined): void {
    this.count++;
    if (method) this.byMethod.set(method, kind);
  }

  /** A program that keeps overrunning is not given the time again in a method where it has. */
  foreseenIn(steps: Step[]): Problem | undefined {
    const step =
      this.count < OVERRUNS_BEFORE_SKIPPING ? -1 : steps.findIndex((one) => this.byMethod.has(calledIn(one)));
    const kind = this.byMethod.get(calledIn(steps[step]));
    return kind && step >= 0 ? { step, kind } : undefined;
  }
}
