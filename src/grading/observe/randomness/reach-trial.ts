import { showMethod, showStep } from "../../../model/notation.ts";
import { OVERRUNS } from "../../../model/protocol.ts";
import type { RandomMethod, ReachTest } from "../../../model/spec.ts";
import type { MethodKey } from "../../../model/steps.ts";
import type { Value } from "../../../model/values.ts";
import type { Modes } from "../../cases/modes.ts";
import { randomMethodsOf } from "../../cases/random-methods.ts";
import type { Explanation } from "../../describe/explain.ts";
import { explainProblem } from "../../describe/problems.ts";
import type { CaseRunner } from "../case-runner.ts";
import type { Doubted } from "../evidence.ts";
import { type Attempt, emptyAttempt, type Failure, type Trial } from "../trial.ts";
import { constantSeedIn, mustDrawAfresh } from "./constant-seed.ts";
import { unevenness } from "./evenness.ts";
import { reachFault, stuckPlaces } from "./reach.ts";
import type { Steering } from "./steering.ts";

/** A check that a random method reaches every outcome and no other, or that it gives them equally often. */
export class ReachTrial implements Trial {
  readonly subjects: MethodKey[];
  readonly rollsDice = false;
  /** The line that draws, and what is wrong with the dice: two random methods that agree on both share one fault. */
  fingerprint: string | undefined;
  /** Some dice are never rolled, and the others are right. */
  onlySkipsDice = false;
  private readonly runner: CaseRunner;
  private readonly test: ReachTest;
  private readonly randomMethods: RandomMethod[];

  constructor(runner: CaseRunner, test: ReachTest) {
    this.runner = runner;
    this.test = test;
    this.subjects = [test.randomMethod];
    this.randomMethods = randomMethodsOf(runner.bed.spec, test.randomMethod);
  }

  async attempt(modes: Modes): Promise<Attempt> {
    const attempt = emptyAttempt();
    for (const randomMethod of this.randomMethods) {
      const steering = await this.runner.steeringOf(randomMethod, modes);
      const failure = await this.failureOf(steering);
      attempt.entered.push(...steering.probe.entered);
      attempt.corrected.push(...new Set(steering.survey.samples.flatMap(({ seen }) => seen.corrected ?? [])));
      if (failure) return { ...attempt, failures: [failure] };
    }
    return attempt;
  }

  /** A generator of the student's own cannot be steered. Where its constant seed is no fault, nothing was seen. */
  async doubt(_failures: Failure[], modes: Modes): Promise<{ doubted: Doubted; hidesAll: boolean } | undefined> {
    const { survey } = await this.runner.steeringOf(this.randomMethods[0] as RandomMethod, modes);
    if (!survey.hasOwnSequence || mustDrawAfresh(this.runner.bed)) return undefined;
    const message = `${showMethod(this.test.randomMethod)} has a generator of its own with a constant seed, so the outcomes that it reaches could not be checked.`;
    return { doubted: { kind: "unsteered", message }, hidesAll: true };
  }

  private async failureOf({ probe, survey }: Steering): Promise<Failure | undefined> {
    const { spec, program } = this.runner.bed;
    const { randomMethod: subject, evenly } = this.test;
    const answers = probe.set.input?.length ? ` (answer ${probe.set.input.join(", ")})` : "";
    const [on = "", call = ""] = [undefined, program.notation].map(
      (notation) => probe.set.steps.map((step) => showStep(step, [], spec.className, notation)).join("; ") + answers,
    );
    const failure = { id: "reach", subject, unsure: [] };
    const problem = survey.samples.find((sample) => sample.problem)?.problem;
    if (problem) {
      const { what, ...more } = explainProblem(problem, subject, this.runner.bed);
      return {
        ...failure,
        needs: "replace",
        overran: OVERRUNS.includes(problem.kind),
        wasRefused: problem.kind === "refused",
        explain: async () => ({ on, got: what, text: `${call} ${what}.`, ...more }),
      };
    }

    if (survey.hasOwnSequence) {
      const account = constantSeedIn(subject, program);
      return { ...failure, needs: "correct", overran: false, explain: async () => account };
    }

    const [trials = [], all = []] = [survey.trials, survey.samples].map((samples) => samples.map(({ shown }) => shown));
    const { outcomes } = probe.randomMethod;
    const fault =
      reachFault(trials, all, probe.shape.count, outcomes) ?? (evenly ? await unevenness(probe) : undefined);
    if (!fault) return undefined;
    const stuck = stuckPlaces(all);
    const moving = (rolls: Value[][]): Value[][] => rolls.map((dice) => dice.filter((_, at) => !stuck.includes(at)));
    const count = probe.shape.count - stuck.length;
    this.onlySkipsDice = stuck.length > 0 && count > 0 && !reachFault(moving(trials), moving(all), count, outcomes);
    const [sample] = await probe.sample([{ findSite: true }]);
    const site = program.locate(sample?.seen.site ?? []);
    this.fingerprint = site && JSON.stringify([site, fault]);
    const words: Explanation = {
      on,
      got: fault,
      text: `${call} ${fault}.`,
      mistake: `${showMethod(subject)} ${fault}`,
    };
    return { ...failure, needs: "correct", overran: false, explain: async () => words };
  }
}
