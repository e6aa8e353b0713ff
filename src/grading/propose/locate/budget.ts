import type { Testbed } from "../../cases/testbed.ts";

/** What each piece of the search costs, in units of about one candidate tried on a few cases. */
const COSTS = {
  try: 1,
  /** A candidate whose random numbers must be surveyed, or whose calls must be run in a long row. */
  longTry: 8,
  /** One case of a language without a runner, where each starts a process. It comes on top of its try or exam. */
  process: 2,
  build: 20,
  /** A build in such a language, whose compiler does not stay running. */
  coldBuild: 50,
  exam: 60,
  /** A candidate that hung where the meter could not stop it. */
  stall: 400,
};

export function buildCostIn({ session }: Testbed): keyof typeof COSTS {
  return session.hasRunner ? "build" : "coldBuild";
}

/** Bounds the search by a count, so that what it finds does not depend on the machine. */
export class Budget {
  private left: number;
  private readonly whole: Budget | undefined;

  constructor(units: number, whole?: Budget) {
    this.left = units;
    this.whole = whole;
  }

  get isSpent(): boolean {
    return this.left <= 0 || Boolean(this.whole?.isSpent);
  }

  /** A smaller budget, whose spending counts here too. */
  part(units: number): Budget {
    return new Budget(units, this);
  }

  spend(on: keyof typeof COSTS, times = 1): void {
    this.left -= COSTS[on] * times;
    this.whole?.spend(on, times);
  }
}
