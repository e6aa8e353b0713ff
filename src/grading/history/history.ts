import { spread } from "../../model/domains.ts";
import { showMethod } from "../../model/notation.ts";
import { isProgram } from "../../model/signature.ts";
import type { View } from "../../model/spec.ts";
import { typedIn } from "../../model/transcript.ts";
import type { CaseRunner } from "../cases/case-runner.ts";
import type { Explanation } from "../explain/explain.ts";
import type { Modes } from "../stand-ins/modes.ts";
import { type Cases, caseNumbers, casesAt } from "../testbed.ts";
import { HistoryTrial } from "./history-trial.ts";
import { canFollowOthers } from "./repeatable.ts";
import { mixedOrder, playInTurn, type Turn } from "./sequence.ts";

const TURNS_OF_EACH_OTHER = 30;
const MAX_DOUBLED = 8;

/** Chooses the sequences of calls that a program which keeps state is tried on. */
export class History {
  private readonly runner: CaseRunner;
  private others: Turn[] = [];
  private assumesRepeatable = false;

  constructor(runner: CaseRunner) {
    this.runner = runner;
  }

  /** Undefined where earlier calls can make no difference, or are meant to. */
  trialOf(views: View[]): HistoryTrial | undefined {
    const tried = views.filter((view) => this.applies(view));
    return tried.length > 0 ? new HistoryTrial(this.runner, tried, this.others) : undefined;
  }

  /**
   * At first a method follows only calls of its own. This runs all the sound ones after each other, and says whether
   * any answer changed. If so, later trials begin with the other methods' calls.
   */
  async widen(sound: View[], modes: Modes, somethingFailed: boolean): Promise<boolean> {
    const { bed } = this.runner;
    // A pack of the first release does not say whether its reference keeps state, so that is assumed only to explain a failure.
    this.assumesRepeatable = Boolean(bed.plan.untyped) && somethingFailed;
    const sets = [...new Set(sound.filter((view) => this.applies(view)).map(({ set }) => casesAt(bed, set)))];
    if (sets.length < (this.assumesRepeatable ? 1 : 2)) return false;
    const once = sets.flatMap((cases) => mixedOrder(cases).slice(0, TURNS_OF_EACH_OTHER));
    const turns = this.assumesRepeatable ? sets.flatMap(mixedOrder) : [...once, ...once];
    const { lines } = await playInTurn(this.runner, turns, modes);
    const unusual = turns.filter(({ cases, at }, n) => n < lines.length && lines[n] !== cases.planned.expected[at]);
    for (const cases of new Set(unusual.map((turn) => turn.cases))) {
      const views = sound.filter(({ set }) => casesAt(bed, set) === cases);
      const { failures } = await new HistoryTrial(this.runner, views, once).attempt(modes);
      if (failures.length > 0) this.others = once;
    }
    return this.others.length > 0;
  }

  /**
   * Whether a method that reads takes another number of answers the second time. That is only a suspicion, since its
   * caller may rightly tidy up between the calls.
   */
  async secondReading(view: View, modes: Modes): Promise<Explanation | undefined> {
    const { bed, variants } = this.runner;
    const cases = casesAt(bed, view.set);
    const { set, planned } = cases;
    const readsPlainly =
      !variants.expectsLeftover(view.subject) && typedIn(variants.openingOf(view.subject)).length === 0;
    if (!bed.program.keepsState || isProgram(view.subject) || !readsPlainly || set.endOfInput || set.steps.length > 1)
      return undefined;
    const scripts = spread(caseNumbers(planned), MAX_DOUBLED)
      .map((at) => ({ at, input: planned.cases?.[at]?.input ?? [] }))
      .filter(({ input }) => input.length > 0);
    if (scripts.length === 0) return undefined;
    const setups = scripts.map(({ at, input }) => ({ at, input: [...input, ...input], seed: at, thenEnd: false }));
    const runs = await this.runner.replay(cases, modes, { steps: [...set.steps, ...set.steps], cases: setups });
    const odd = scripts.find(
      ({ input }, n) => runs[n] && !runs[n].closedInput && !runs[n].problems && runs[n].read !== 2 * input.length,
    );
    const name = showMethod(view.subject, bed.program.notation);
    const text = `${name} is right the first time, but when it is called again it does not read all of the answers ${odd?.input.join(", ")}. A variable that is declared outside it keeps its value from one call to the next.`;
    return odd && { on: "", text, mistake: `${name} goes wrong when it is called again` };
  }

  private applies(view: View): boolean {
    const { bed } = this.runner;
    const cases = casesAt(bed, view.set);
    return (
      bed.program.keepsState &&
      !view.anyOf &&
      !view.checker &&
      (cases.planned.isRepeatable ?? (this.assumesRepeatable && isPlainCall(cases)))
    );
  }
}

function isPlainCall(cases: Cases): boolean {
  return canFollowOthers(cases) && cases.set.steps.length === 1 && cases.set.domains.length > 0;
}
