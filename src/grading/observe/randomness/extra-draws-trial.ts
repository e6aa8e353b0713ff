import { range, spread } from "../../../model/domains.ts";
import { seededLevel } from "../../../model/levels.ts";
import { showMethod } from "../../../model/notation.ts";
import { type CaseSetup, parseObservation } from "../../../model/protocol.ts";
import type { View } from "../../../model/spec.ts";
import type { MethodKey } from "../../../model/steps.ts";
import type { Modes } from "../../cases/modes.ts";
import { type Cases, caseNumbers, casesAt } from "../../cases/testbed.ts";
import { compareCase } from "../../compare/compare.ts";
import { describeCase } from "../../describe/describe-case.ts";
import type { Explanation } from "../../describe/explain.ts";
import type { CaseRunner } from "../case-runner.ts";
import { type Attempt, emptyAttempt, type Failure, type Trial } from "../trial.ts";

const MAX_CASES = 8;
const MAX_CALLS = 4;
/** Other draws may happen to give the planned outcome, so each way is tried with several. */
const TRIES = 4;

/**
 * A program that calls a random method more often than the reference gets the same outcome each time, and so passes. That
 * is right only if it uses one of the outcomes. This makes the others differ, to see whether it does.
 */
export class ExtraDrawsTrial implements Trial {
  readonly subjects: MethodKey[];
  readonly rollsDice = false;
  private readonly runner: CaseRunner;
  private readonly views: View[];

  private constructor(runner: CaseRunner, views: View[]) {
    this.runner = runner;
    this.views = views;
    this.subjects = views.map(({ subject }) => subject);
  }

  /** Undefined unless some case calls a random method that returns one outcome. */
  static of(runner: CaseRunner, all: View[]): ExtraDrawsTrial | undefined {
    const { plan } = runner.bed;
    const views = all.filter(
      ({ set, subject, checker }) =>
        !checker &&
        plan.sets[set]?.cases?.some(
          ({ rolls }) =>
            rolls.length > 0 && rolls.every(({ by = "" }) => by !== subject && plan.randomMethods[by]?.single),
        ),
    );
    return views.length > 0 ? new ExtraDrawsTrial(runner, views) : undefined;
  }

  async attempt(modes: Modes): Promise<Attempt> {
    for (const view of this.views) {
      const cases = casesAt(this.runner.bed, view.set);
      const setups = (await this.runner.setUp(cases, spread(caseNumbers(cases.planned), MAX_CASES), modes)) ?? [];
      const runs = await this.runner.replay(cases, modes, { cases: setups, showDraws: true });
      for (const [n, { draws = [] }] of runs.entries()) {
        const setup = setups[n] as CaseSetup;
        const calls = draws.map((count, line) => count / (setup.levels?.[line]?.length ?? 0));
        const line = calls.findIndex((count) => Number.isInteger(count) && count > 1 && count <= MAX_CALLS);
        if (line >= 0 && (await this.usesSeveral(view, cases, setup, line, calls[line] ?? 0, modes)))
          return { ...emptyAttempt(), failures: [this.failure(view, cases, setup.at)] };
      }
    }
    return emptyAttempt();
  }

  private async usesSeveral(
    view: View,
    cases: Cases,
    setup: CaseSetup,
    line: number,
    calls: number,
    modes: Modes,
  ): Promise<boolean> {
    const { at, levels = [] } = setup;
    const planned = levels[line] ?? [];
    const expected = parseObservation(cases.planned.expected[at]);
    const isRight = (actual: typeof expected): boolean =>
      !compareCase({ bed: this.runner.bed, cases, view, at, expected, actual, modes }).mismatch;
    for (const used of range(calls)) {
      const withOthers = (seed: number): number[] =>
        range(calls).flatMap((call) =>
          call === used ? planned : planned.map((_, draw) => seededLevel(seed, call * planned.length + draw)),
        );
      const runs = await this.runner.replay(cases, modes, {
        cases: range(TRIES).map((seed) => ({ ...setup, levels: levels.with(line, withOthers(at * TRIES + seed)) })),
        showDraws: true,
      });
      // Other draws may be drawn again, which moves the planned ones out of their place and so shows nothing.
      if (runs.every((run) => isRight(run) || run.draws?.[line] !== calls * planned.length)) return false;
    }
    return true;
  }

  private failure(view: View, cases: Cases, at: number): Failure {
    const { bed } = this.runner;
    const { call, after } = describeCase(view.steps.at(-1) ?? 0, { bed, cases, view, at }, bed.program.notation);
    const what = "draws at random again where it should use what it has already drawn";
    const words: Explanation = {
      on: call + after,
      text: `${call} ${what}${after}.`,
      mistake: `${showMethod(view.subject, bed.program.notation)} ${what}`,
      advice: "Each call gives a new result, so keep the first in a variable.",
    };
    return {
      id: "extra draws",
      subject: view.subject,
      needs: "replace",
      overran: false,
      unsure: [],
      explain: async () => words,
    };
  }
}
