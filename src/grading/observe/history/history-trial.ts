import { inputsAt } from "../../../model/domains.ts";
import { showMethod, showStep, showValue } from "../../../model/notation.ts";
import { OVERRUNS, parseObservation } from "../../../model/protocol.ts";
import type { View } from "../../../model/spec.ts";
import { callsIn, type MethodKey } from "../../../model/steps.ts";
import type { Modes } from "../../cases/modes.ts";
import { casesAt } from "../../cases/testbed.ts";
import { compareCase } from "../../compare/compare.ts";
import type { Mismatch } from "../../compare/comparison.ts";
import { describeCase } from "../../describe/describe-case.ts";
import { type Explanation, explain } from "../../describe/explain.ts";
import type { CaseRunner } from "../case-runner.ts";
import { type Attempt, emptyAttempt, type Trial } from "../trial.ts";
import { mixedOrder, playInTurn, shortestHistory, type Turn } from "./sequence.ts";

export const STATE_ADVICE =
  "A global or static variable keeps its value from one call to the next, and all objects share it. Use a local variable, or a field of the object.";
const MAX_CALLS_SHOWN = 3;

/** A check whose cases are right from a fresh start, tried again after other calls. */
export class HistoryTrial implements Trial {
  readonly subjects: MethodKey[];
  readonly rollsDice = false;
  private readonly runner: CaseRunner;
  private readonly views: View[];
  private readonly others: Turn[];

  /** `others` are cases of other methods, to be run first. */
  constructor(runner: CaseRunner, views: View[], others: Turn[]) {
    this.runner = runner;
    this.views = views;
    this.others = others;
    this.subjects = views.map(({ subject }) => subject);
  }

  async attempt(modes: Modes): Promise<Attempt> {
    const attempt = emptyAttempt();
    for (const view of this.views) {
      const own = mixedOrder(casesAt(this.runner.bed, view.set));
      const turns = [...this.others, ...own];
      const { lines, entered } = await playInTurn(this.runner, turns, modes);
      attempt.entered.push(...entered);
      for (let n = this.others.length; n < lines.length; n++) {
        const mismatch = this.mismatchIn(view, turns[n] as Turn, lines[n], modes);
        const seen = lines[n]?.includes('"corrected"') || mismatch ? parseObservation(lines[n]) : undefined;
        attempt.corrected.push(...(seen?.corrected ?? []).filter((key) => !attempt.corrected.includes(key)));
        // How long a sequence takes says nothing about any one call in it.
        if (!mismatch || n === 0 || (mismatch.kind === "problem" && OVERRUNS.includes(mismatch.problem.kind))) continue;
        const words = (): Promise<Explanation> =>
          this.explain(view, turns.slice(0, n), turns[n] as Turn, mismatch, modes);
        return {
          ...attempt,
          failures: [
            {
              id: "history",
              subject: view.subject,
              needs: "replace",
              overran: false,
              unsure: seen?.unsure ?? [],
              explain: words,
            },
          ],
        };
      }
    }
    return attempt;
  }

  /** A method that the subject calls may be the one that remembers. One that a step calls only shows the result. */
  mayLieIn(method: MethodKey): boolean {
    return !this.views.some(({ set }) => callsIn(casesAt(this.runner.bed, set).set.steps).includes(method));
  }

  private mismatchIn(view: View, { cases, at }: Turn, line: string | undefined, modes: Modes): Mismatch | undefined {
    if (line === undefined || line === cases.planned.expected[at]) return undefined;
    return compareCase({
      bed: this.runner.bed,
      cases,
      view,
      at,
      modes,
      expected: parseObservation(cases.planned.expected[at]),
      actual: parseObservation(line),
    }).mismatch;
  }

  private async explain(view: View, before: Turn[], turn: Turn, first: Mismatch, modes: Modes): Promise<Explanation> {
    const { bed } = this.runner;
    const { notation } = bed.program;
    const mismatchAfter = async (turns: Turn[]): Promise<Mismatch | undefined> =>
      this.mismatchIn(view, turn, (await playInTurn(this.runner, [...turns, turn], modes)).lines[turns.length], modes);
    const history = await shortestHistory(before, async (turns) => Boolean(await mismatchAfter(turns)));
    const mismatch = (await mismatchAfter(history)) ?? first;
    const shown = history
      .slice(-MAX_CALLS_SHOWN)
      .flatMap(({ cases: { set }, at }) =>
        set.steps.map((step) => showStep(step, inputsAt(set.domains, at), bed.spec.className, notation)),
      );
    const earlier = shown.join("; ") + (history.length > MAX_CALLS_SHOWN ? " and other calls" : "");

    const scene = { bed, view, ...turn };
    const words = explain(mismatch, scene);
    const { call, after } = describeCase(mismatch.step, scene, notation);
    const text =
      mismatch.kind === "value" && !after
        ? `${call} returned ${showValue(mismatch.actual, notation)} after ${earlier}; alone it returns ${showValue(mismatch.expected, notation)}.`
        : `${words.text} That happens after ${earlier}; from a fresh start it is right.`;
    return {
      ...words,
      text,
      advice: STATE_ADVICE,
      mistake: `${showMethod(view.subject, notation)} goes wrong when it is called again`,
    };
  }
}
