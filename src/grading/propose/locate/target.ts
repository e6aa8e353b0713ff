import { spread } from "../../../model/domains.ts";
import type { Problem } from "../../../model/protocol.ts";
import { type Check, type RandomMethod, subjectsOf, type View, viewsOf } from "../../../model/spec.ts";
import type { MethodKey } from "../../../model/steps.ts";
import { AS_WRITTEN, type Modes } from "../../cases/modes.ts";
import { randomMethodsOf } from "../../cases/random-methods.ts";
import { caseNumbers, casesAt, type Testbed } from "../../cases/testbed.ts";
import { CaseRunner } from "../../observe/case-runner.ts";
import { type CaseFailure, type CasePick, CasesTrial } from "../../observe/cases-trial.ts";
import { History } from "../../observe/history/history.ts";
import { isBlind } from "../../observe/lacking.ts";
import { DistributionTrial } from "../../observe/randomness/distribution-trial.ts";
import { ReachTrial } from "../../observe/randomness/reach-trial.ts";
import type { Steering } from "../../observe/randomness/steering.ts";
import type { Attempt, Failure } from "../../observe/trial.ts";
import type { Exam } from "../exam.ts";
import { holdsFaults } from "../fault-log.ts";
import type { Budget } from "./budget.ts";
import type { Runnable } from "./builds.ts";
import { isPlainlyWrong } from "./first-rolls.ts";

const MAX_PASSING_OF_SET = 260;
/** The number of cases from which a run counts as a long one. */
const LONG_TRY = 50;

/** How many of the cases that were tried still fail. The cases behind a limit count as failing. */
export interface Outcome {
  failing: number;
  sites: ReadonlySet<number>;
  passes: number;
}

/** Runs the cases of one check on metered copies of the program, with the other faulty methods stood in for. */
export class Target {
  readonly check: Check;
  /** Both are empty for a check that cannot be taken case by case, such as one of the outcomes that a random method gives. */
  readonly failing: CaseFailure[];
  /** Those of the set that has most of them. A runner takes a set's cases in one batch, which costs little more than one case. */
  readonly failingOfOneSet: CasePick[];
  /** With those that a limit kept from being run. */
  readonly passing: CasePick[];
  /** Set from what the unedited program needs. */
  maxPasses: number;
  readonly bed: Testbed;
  readonly modes: Modes;
  /** Where the first failing case crashed, if it did. */
  readonly crash: Problem | undefined;
  private readonly exam: Exam;
  private readonly views: View[];

  constructor(check: Check, exam: Exam, maxPasses: number) {
    const { bed } = exam.runner;
    this.check = check;
    this.exam = exam;
    this.bed = bed;
    this.crash = crashIn(check, exam);
    this.maxPasses = maxPasses;
    this.views = viewsOf(check).filter((view) => !isBlind(view, bed));
    const subjects = subjectsOf(check);
    const hasStandIns = holdsFaults(check) && !this.views.some(({ anyOf }) => anyOf);
    this.modes = hasStandIns ? new Map([...exam.log.faults].filter(([key]) => !subjects.includes(key))) : AS_WRITTEN;

    const failures = exam.log.failures.get(check) ?? [];
    const ofCases = failures.filter(isOfCase);
    const ran = ofCases.filter(({ explain }) => explain);
    const failed = new Set(ran.map(({ id }) => id));
    this.failing = ran;
    const bySet = this.views.map(({ set }) => ran.filter(({ view }) => view.set === set));
    this.failingOfOneSet = bySet.reduce((most, cases) => (cases.length > most.length ? cases : most), []);
    this.passing = (failures.length > ofCases.length ? [] : this.views)
      .filter(({ set }) => !casesAt(bed, set).set.distribution)
      .flatMap((view) =>
        spread(caseNumbers(casesAt(bed, view.set).planned), MAX_PASSING_OF_SET)
          .filter((at) => !failed.has(`${view.set} ${at}`))
          .map((at) => ({ view, case: { at } })),
      );
  }

  /** `picks` is absent for a check that cannot be taken case by case. */
  async run(runnable: Runnable, picks: CasePick[] | undefined, budget: Budget): Promise<Outcome> {
    const runner = this.runnerOf(runnable, this.maxPasses);
    const { session } = runner.bed;
    const isRuledOut = await this.rollsPlainlyWrong(runner);
    const failing = isRuledOut ? 1 : (await this.attempt(runner, picks)).failures.length;
    budget.spend(picks && picks.length < LONG_TRY ? "try" : "longTry");
    if (!session.hasRunner) budget.spend("process", picks?.length ?? LONG_TRY);
    budget.spend("stall", session.metered.stalls);
    return { failing, ...session.metered };
  }

  /** `cases` takes the place of the spec's own. */
  runnerOf({ load, variant }: Runnable, maxPasses: number, cases?: Pick<Testbed, "spec" | "plan">): CaseRunner {
    const { runner } = this.exam;
    const bed = { ...this.bed, ...cases, session: this.bed.session.fork(load, { variant, maxPasses }) };
    return this.check.test.kind === "reach" ? new CaseRunner(bed, runner.readingStyle) : new SteeredAlike(bed, runner);
  }

  private async rollsPlainlyWrong(runner: CaseRunner): Promise<boolean> {
    const { test } = this.check;
    const [randomMethod] = test.kind === "reach" ? randomMethodsOf(runner.bed.spec, test.randomMethod) : [];
    return randomMethod !== undefined && isPlainlyWrong(runner.probeOf(randomMethod, this.modes));
  }

  private async attempt(runner: CaseRunner, picks: CasePick[] | undefined): Promise<Attempt> {
    const { check, modes } = this;
    if (check.test.kind === "reach") return new ReachTrial(runner, check.test).attempt(modes);
    const sampled = this.views.filter(({ set }) => casesAt(runner.bed, set).set.distribution);
    const plain = this.views.filter((view) => !sampled.includes(view));
    if (picks) return new CasesTrial(runner, plain).attemptOn(picks, modes);
    const spreadOf = await new DistributionTrial(runner, sampled).attempt(modes);
    const history = spreadOf.failures.length === 0 ? new History(runner).trialOf(plain) : undefined;
    return history ? history.attempt(modes) : spreadOf;
  }
}

/** The crash that a check's message tells of. */
export function crashIn(check: Check, { log }: Exam): Problem | undefined {
  const mismatch = log.failures
    .get(check)
    ?.filter(isOfCase)
    .find(({ explain }) => explain)?.mismatch;
  return mismatch?.kind === "problem" && mismatch.problem.kind === "crash" ? mismatch.problem : undefined;
}

function isOfCase(failure: Failure): failure is CaseFailure {
  return "case" in failure;
}

/** Steers the random numbers, and knows the prompts, in the way that was learnt of the unedited program. */
class SteeredAlike extends CaseRunner {
  private readonly original: CaseRunner;

  constructor(bed: CaseRunner["bed"], original: CaseRunner) {
    super(bed, original.readingStyle);
    this.original = original;
  }

  /** Running every other case for each of hundreds of edits would cost far more than trying the edits. */
  override get promptSource(): CaseRunner {
    return this.original;
  }

  override leavesInOrder(method: MethodKey): boolean {
    return this.original.leavesInOrder(method);
  }

  override steeringOf(randomMethod: RandomMethod, modes: Modes): Promise<Steering> {
    return this.original.steeringOf(randomMethod, modes);
  }
}
