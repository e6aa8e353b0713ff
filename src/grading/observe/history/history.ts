import type { View } from "../../../model/spec.ts";
import type { Modes } from "../../cases/modes.ts";
import { casesAt } from "../../cases/testbed.ts";
import type { CaseRunner } from "../case-runner.ts";
import { HistoryTrial } from "./history-trial.ts";
import { mixedOrder, playInTurn, type Turn } from "./sequence.ts";

const TURNS_OF_EACH_OTHER = 30;

/** Chooses the sequences of calls that a program which keeps state is tried on. */
export class History {
  private readonly runner: CaseRunner;
  private others: Turn[] = [];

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
  async widen(sound: View[], modes: Modes): Promise<boolean> {
    const { bed } = this.runner;
    const sets = [...new Set(sound.filter((view) => this.applies(view)).map(({ set }) => casesAt(bed, set)))];
    if (sets.length < 2) return false;
    const once = sets.flatMap((cases) => mixedOrder(cases).slice(0, TURNS_OF_EACH_OTHER));
    const turns = [...once, ...once];
    const { lines } = await playInTurn(this.runner, turns, modes);
    const unusual = turns.filter(({ cases, at }, n) => n < lines.length && lines[n] !== cases.planned.expected[at]);
    for (const cases of new Set(unusual.map((turn) => turn.cases))) {
      const views = sound.filter(({ set }) => casesAt(bed, set) === cases);
      const { failures } = await new HistoryTrial(this.runner, views, once).attempt(modes);
      if (failures.length > 0) this.others = once;
    }
    return this.others.length > 0;
  }

  private applies(view: View): boolean {
    const { bed } = this.runner;
    const { isRepeatable = false } = casesAt(bed, view.set).planned;
    return bed.program.keepsState && isRepeatable && !view.anyOf && !view.checker;
  }
}
