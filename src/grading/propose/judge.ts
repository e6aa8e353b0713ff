import { listed } from "../../model/notation.ts";
import { itemOf } from "../../model/result.ts";
import {
  type CasesTest,
  type Check,
  type ReachTest,
  type SourceRule,
  subjectsOf,
  type View,
} from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import { AS_WRITTEN, type Modes } from "../cases/modes.ts";
import { casesAt, type Testbed } from "../cases/testbed.ts";
import { throwersOf, throwsUnasked } from "../cases/throwers.ts";
import type { CaseRunner } from "../observe/case-runner.ts";
import { CasesTrial } from "../observe/cases-trial.ts";
import type { History } from "../observe/history/history.ts";
import { secondReading } from "../observe/history/second-reading.ts";
import { isBlind, obstacleTo } from "../observe/lacking.ts";
import { inOtherLanguage } from "../observe/other-language.ts";
import { DistributionTrial } from "../observe/randomness/distribution-trial.ts";
import { ExtraDrawsTrial } from "../observe/randomness/extra-draws-trial.ts";
import { ReachTrial } from "../observe/randomness/reach-trial.ts";
import type { Failure, Trial } from "../observe/trial.ts";
import { applyRule } from "../rules/source-rules.ts";
import type { Finding } from "../score/findings.ts";
import { Blame, type Knowledge } from "./blame.ts";
import { FaultLog, failed, holdsFaults, PASSED } from "./fault-log.ts";
import { failsOnlyByWording, failsWithoutDialogue } from "./same-slip.ts";
import { verdictOn } from "./verdict.ts";

/** After this many overruns, a method that has had one is not given the time again in its item's other parts. */
const PATIENCE = 2;

/** Judges the checks of one submission, each after those that it depends on, and charges each fault to one of them. */
export class Judge implements Knowledge {
  readonly log: FaultLog;
  readonly unchecked: MethodKey[];
  readonly habits: MethodKey[];
  private readonly bed: Testbed;
  private readonly runner: CaseRunner;
  private readonly history: History;
  private readonly fingerprints = new Map<string, MethodKey>();

  constructor(runner: CaseRunner, history: History) {
    this.runner = runner;
    this.history = history;
    this.bed = runner.bed;
    this.log = new FaultLog(runner.bed);
    this.unchecked = runner.bed.spec.withheld?.methods ?? [];
    this.habits = runner.variants.habits.map(({ method }) => method);
  }

  async judge(check: Check): Promise<void> {
    const { findings } = this.log;
    if (findings.has(check)) return;
    findings.set(check, undefined);
    findings.set(check, this.earlierOverrun(check) ?? (await this.findingOf(check)));
  }

  async examine(methods: MethodKey[]): Promise<void> {
    for (const check of this.log.checksOf(methods)) await this.judge(check);
  }

  async loadable(): Promise<MethodKey[]> {
    const { spec } = this.bed;
    return [
      ...throwersOf(spec)
        .map(({ key }) => key)
        .filter((key) => throwsUnasked(key, spec)),
      ...(await this.unsteerable()),
    ];
  }

  /** The sound throwers whose outcomes the grader could not choose. */
  async unsteerable(): Promise<MethodKey[]> {
    const modes = this.withoutRunaways();
    const isSpoilt = (key: MethodKey): boolean => this.log.faults.has(key) || !this.bed.program.bindings[key];
    const found = new Set<MethodKey>();
    for (const thrower of throwersOf(this.bed.spec).filter(({ key }) => !isSpoilt(key))) {
      const { failed: hasFailed, probe } = await this.runner.steeringOf(thrower, modes);
      if (hasFailed && [...probe.entered].every((entered) => modes.has(entered) || !isSpoilt(entered)))
        found.add(thrower.key);
    }
    return [...found];
  }

  private withoutRunaways(): Modes {
    return new Map([...this.log.runaways].map((key) => [key, "replace"]));
  }

  private earlierOverrun(check: Check): Finding | undefined {
    const isRunaway = subjectsOf(check).some((key) => this.log.runaways.has(key));
    const earlier =
      isRunaway && holdsFaults(check) && this.bed.session.overruns.count >= PATIENCE
        ? this.log.earlierPart(check)
        : undefined;
    return earlier && this.log.findings.get(earlier);
  }

  private async findingOf(check: Check): Promise<Finding> {
    const { test } = check;
    if (test.kind === "source") return this.judgeSource(check, test.rule);
    if (test.kind === "reach") return this.judgeReach(check, test);
    return test.kind === "cases" ? this.judgeCases(check, test) : PASSED;
  }

  private async judgeSource(check: Check, rule: SourceRule): Promise<Finding> {
    const breach = await applyRule(rule, this.bed.program);
    if (!breach) return PASSED;
    return breach.undecided
      ? this.log.undecided(check, { kind: "undecided", message: breach.text, location: breach.location })
      : failed({ ...breach, on: breach.text }, check);
  }

  private async judgeReach(check: Check, test: ReachTest): Promise<Finding> {
    const { log } = this;
    if (check.points === 0 && log.faults.has(test.thrower)) return PASSED;
    const trial = new ReachTrial(this.runner, test);
    const earlier = log.earlierPart(check);
    const finding = await this.judgeTrial(check, trial);
    if (finding.status !== "failed") return finding;
    // Dice that are never thrown have already failed the part that asks for them to be thrown.
    if (earlier && trial.onlySkipsDice) return consequenceOfPart(earlier);
    if (!trial.fingerprint) return finding;
    const twin = this.fingerprints.get(trial.fingerprint);
    this.fingerprints.set(trial.fingerprint, twin ?? test.thrower);
    if (twin && check.points === 0) return PASSED;
    const first = twin && log.charged.get(twin);
    if (!first) return finding;
    log.charged.set(test.thrower, first);
    return log.consequenceOf([test.thrower]);
  }

  private async judgeCases(check: Check, test: CasesTest): Promise<Finding> {
    const { log, bed, runner } = this;
    const foreign = inOtherLanguage(test, bed);
    if (foreign) return log.undecided(check, { kind: "undecided", message: foreign });
    const isNews = (key: MethodKey | undefined): boolean => check.points > 0 || !log.faults.has(key ?? "");
    const obstacle = obstacleTo(test, bed);
    if (obstacle && isNews(obstacle.key)) {
      const { key, message, file, line } = obstacle;
      for (const subject of holdsFaults(check) ? subjectsOf(check) : []) log.register(subject, "replace", check);
      const finding = failed({ text: message, mistake: message, on: "", location: { file, line } });
      return test.asWritten && key ? this.withCauses(finding, [key]) : finding;
    }

    const all = test.views.filter((view) => !isBlind(view, bed) && isNews(view.subject));
    const sampled = all.filter(({ set }) => casesAt(bed, set).set.distribution);
    const views = all.filter((view) => !sampled.includes(view));
    const trial = new CasesTrial(runner, views, test.credit);
    // Where any of several methods may show a thing, a stand-in for one would show it whatever the truth.
    const finding =
      test.asWritten || views.some(({ anyOf }) => anyOf)
        ? await this.judgeAsWritten(check, trial, test)
        : await this.judgeWithStandIns(check, trial);
    if (finding.status === "failed" || finding.status === "undecided") return finding;
    const further = [
      sampled.length > 0 && new DistributionTrial(runner, sampled),
      holdsFaults(check) && this.history.trialOf(views),
      !test.asWritten && ExtraDrawsTrial.of(runner, views),
    ];
    for (const another of further) {
      const verdict = another && (await this.judgeTrial(check, another));
      if (verdict && verdict.status !== "passed" && (verdict.status !== "consequence" || finding.status === "passed"))
        return verdict;
    }
    if (holdsFaults(check)) await this.suspectSecondReading(views);
    return finding;
  }

  private async suspectSecondReading(views: View[]): Promise<void> {
    for (const view of views.filter(
      ({ subject }) => !this.log.suspects.has(subject) && !this.log.faults.has(subject),
    )) {
      const lapse = await secondReading(this.runner, view, this.withoutRunaways());
      if (lapse) this.log.suspects.set(view.subject, lapse);
    }
  }

  private async judgeAsWritten(check: Check, trial: CasesTrial, { asWritten }: CasesTest): Promise<Finding> {
    const attempt = await trial.attempt(AS_WRITTEN);
    this.log.learnFrom(check, [attempt]);
    if (attempt.failures.length === 0) return PASSED;
    const finding = await this.log.charge(check, attempt.failures, trial.extent);
    return asWritten ? this.withCauses(finding, subjectsOf(check)) : finding;
  }

  /** A test that is judged as written keeps its loss, but says which fault lies behind it. */
  private async withCauses(finding: Finding, methods: MethodKey[]): Promise<Finding> {
    await this.examine(methods);
    const causes = this.log.itemsBehind(methods);
    if (causes.length === 0) return finding;
    return {
      ...finding,
      message: `${finding.message} Fix ${listed(causes)} first.`,
      mistake: `It fails because of ${listed(causes)}`,
      causes,
    };
  }

  private async judgeWithStandIns(check: Check, trial: CasesTrial): Promise<Finding> {
    const blame = await this.blame(check, trial);
    const earlier = blame.left.length > 0 ? this.log.earlierPart(check) : undefined;
    const isSameSlip =
      earlier &&
      (failsOnlyByWording(this.runner, blame.left, this.log.failures.get(earlier) ?? [], blame.modes) ||
        (await failsWithoutDialogue(this.runner, blame.left, blame.modes)));
    if (isSameSlip) return consequenceOfPart(earlier);
    return verdictOn(check, trial, blame, this.log, this.bed);
  }

  private async judgeTrial(check: Check, trial: Trial): Promise<Finding> {
    return verdictOn(check, trial, await this.blame(check, trial), this.log, this.bed);
  }

  private async blame<F extends Failure>(check: Check, trial: Trial<F>): Promise<Blame<F>> {
    const blame = await Blame.of(trial, this);
    this.log.learnFrom(check, blame.attempts);
    if (check.points > 0) for (const key of blame.spoilers) this.log.convict(key, check);
    return blame;
  }
}

function consequenceOfPart({ id }: Check): Finding {
  return { status: "consequence", message: `Goes wrong only because of the fault under ${id}.`, causes: [itemOf(id)] };
}
