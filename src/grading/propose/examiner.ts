import { showMethod } from "../../model/notation.ts";
import { itemOf } from "../../model/result.ts";
import { isProgram } from "../../model/signature.ts";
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
import { randomMethodsOf, rollsUnasked } from "../cases/random-methods.ts";
import { casesAt, locationOf, type Testbed } from "../cases/testbed.ts";
import type { CaseRunner } from "../observe/case-runner.ts";
import { type CaseFailure, CasesTrial } from "../observe/cases-trial.ts";
import { accountOf, failure, misdeclared, PASS, type Sighting, unobserved } from "../observe/evidence.ts";
import type { History } from "../observe/history/history.ts";
import { STATE_ADVICE } from "../observe/history/history-trial.ts";
import { secondReading } from "../observe/history/second-reading.ts";
import { isBlind, isLacking, isStub, observersOf, obstacleTo } from "../observe/lacking.ts";
import type { PlainConfirmation } from "../observe/plain-confirmation.ts";
import { DistributionTrial } from "../observe/randomness/distribution-trial.ts";
import { ExtraDrawsTrial } from "../observe/randomness/extra-draws-trial.ts";
import { ReachTrial } from "../observe/randomness/reach-trial.ts";
import type { Failure, Trial } from "../observe/trial.ts";
import { applyRule } from "../rules/source-rules.ts";
import { Blame, type Knowledge } from "./blame.ts";
import { FaultLog, holdsFaults } from "./fault-log.ts";
import { failsOnlyByWording, failsWithoutDialogue, paidForMemoryFault } from "./same-fault.ts";
import { type Examinee, failedOn, hiddenBy, notSeen, sightingOf } from "./sighting.ts";

/** After this many overruns, a method that has had one is not given the time again in its item's other parts. */
const PATIENCE = 2;
const STARTS_OTHERWISE =
  "The program starts differently when the grader chooses its random numbers than when it is run plainly, so its output could not be judged.";

/** Runs the checks of one submission, each after those that it depends on, with stand-ins for what proves faulty. */
export class Examiner implements Knowledge {
  readonly log: FaultLog;
  readonly unchecked: MethodKey[];
  readonly habits: MethodKey[];
  readonly bed: Testbed;
  private readonly runner: CaseRunner;
  private readonly history: History;
  private readonly plain: PlainConfirmation;
  private readonly fingerprints = new Map<string, MethodKey>();

  constructor(runner: CaseRunner, history: History, plain: PlainConfirmation) {
    this.plain = plain;
    this.runner = runner;
    this.history = history;
    this.bed = runner.bed;
    this.log = new FaultLog(runner.bed);
    this.unchecked = runner.bed.spec.withheld?.methods ?? [];
    this.habits = runner.readingStyle.habits.map(({ method }) => method);
  }

  async examineCheck(check: Check): Promise<void> {
    const { log, bed } = this;
    if (log.examined.has(check)) return;
    log.examined.set(check, undefined);
    log.examined.set(check, this.earlierOverrun(check) ?? (await this.observe({ check, log, bed })));
  }

  async examine(methods: MethodKey[]): Promise<void> {
    for (const check of this.log.checksOf(methods)) await this.examineCheck(check);
  }

  async loadable(): Promise<MethodKey[]> {
    const { spec } = this.bed;
    const unasked = randomMethodsOf(spec).flatMap(({ key }) => (rollsUnasked(key, spec) ? key : []));
    return [...unasked, ...(await this.unsteerable())];
  }

  async unsteerable(): Promise<MethodKey[]> {
    const modes = this.withoutRunaways();
    const isSpoilt = (key: MethodKey): boolean => this.log.faults.has(key) || !this.bed.program.bindings[key];
    const found = new Set<MethodKey>();
    for (const randomMethod of randomMethodsOf(this.bed.spec).filter(({ key }) => !isSpoilt(key))) {
      const { failed, probe } = await this.runner.steeringOf(randomMethod, modes);
      if (failed && [...probe.entered].every((entered) => modes.has(entered) || !isSpoilt(entered)))
        found.add(randomMethod.key);
    }
    return [...found];
  }

  isStub(method: MethodKey): boolean {
    return isStub(method, this.bed);
  }

  private withoutRunaways(): Modes {
    return new Map([...this.log.runaways].map((key) => [key, "replace"]));
  }

  private earlierOverrun(check: Check): Sighting | undefined {
    const isRunaway = subjectsOf(check).some((key) => this.log.runaways.has(key) && !isProgram(key));
    const isHopeless = isRunaway && holdsFaults(check) && this.bed.session.overruns.count >= PATIENCE;
    const earlier = isHopeless ? this.log.earlierPart(check) : undefined;
    return earlier && this.log.seen(earlier);
  }

  private async observe(of: Examinee): Promise<Sighting> {
    const { test } = of.check;
    if (test.kind === "source") return this.observeSource(test.rule, of);
    if (test.kind === "lint") return this.observeAnyCode(of);
    if (test.kind === "reach") return this.observeReach(test, of);
    return test.kind === "cases" ? this.observeCases(test, of) : unobserved("The exam does not decide this.");
  }

  /** The linter itself runs after the exam. A program of nothing but stubs has no code for it to find fault with. */
  private async observeAnyCode({ check, bed, log }: Examinee): Promise<Sighting> {
    const methods = bed.spec.methods.map(({ key }) => key);
    if (check.points === 0 || !methods.every((key) => isStub(key, bed) || isLacking(key, bed))) return PASS;
    await this.examine(methods);
    return methods.every((key) => !log.faults.has(key)) ? PASS : failure(accountOf("There is no code to check yet."));
  }

  private async observeSource(rule: SourceRule, of: Examinee): Promise<Sighting> {
    const breach = await applyRule(rule, this.bed.program);
    if (breach && !breach.undecided) return failure({ ...breach, on: breach.text });
    if (breach) return unobserved(breach.text, breach.location);
    // A method with nothing in it breaks no rule, but it has not been seen to keep one either.
    const method = "method" in rule && of.check.points > 0 ? rule.method : undefined;
    if (!method || !isStub(method, this.bed)) return PASS;
    await this.examine([method]);
    return notSeen([method], { kind: "undecided", message: "There is no code to read." }, of);
  }

  private async observeReach(test: ReachTest, of: Examinee): Promise<Sighting> {
    const { check, log } = of;
    if (check.points === 0 && log.faults.has(test.randomMethod)) return PASS;
    const trial = new ReachTrial(this.runner, test);
    const earlier = log.earlierPart(check);
    const sighting = await sightingOf(trial, await this.blame(check, trial), of);
    if (sighting.outcome !== "fail") return sighting;
    // The dice that are rolled were seen to be right, and the earlier part fails for those that are not.
    if (earlier && trial.onlySkipsDice) return passBesides(earlier);
    if (!trial.fingerprint) return sighting;
    const twin = this.fingerprints.get(trial.fingerprint);
    this.fingerprints.set(trial.fingerprint, twin ?? test.randomMethod);
    if (twin && check.points === 0) return PASS;
    const first = twin && log.shownBy.get(twin);
    if (!first) return sighting;
    log.shownBy.set(test.randomMethod, first);
    const message = `${showMethod(test.randomMethod)} cannot be judged yet, because it draws on the same faulty line as ${itemOf(first.id)}.`;
    return { ...unobserved(message, sighting.account.location), account: sighting.account };
  }

  private async observeCases(test: CasesTest, of: Examinee): Promise<Sighting> {
    const { check, log, bed } = of;
    // A note on a method that is wrong anyway would only repeat that.
    const isNews = (key: MethodKey | undefined): boolean => check.points > 0 || !log.faults.has(key ?? "");
    const obstacle = obstacleTo(test, bed);
    if (obstacle && isNews(obstacle.key)) {
      const { key, message, file, line } = obstacle;
      for (const subject of subjectsOf(check)) log.register(subject, "replace", check);
      const sighting = misdeclared(message, { file, line });
      return test.asWritten && key ? this.withFaultsBehind(sighting, [key]) : sighting;
    }

    const news = test.views.filter(({ subject }) => isNews(subject));
    const all = news.filter((view) => !isBlind(view, bed));
    const sampled = all.filter(({ set }) => casesAt(bed, set).set.distribution);
    const views = all.filter((view) => !sampled.includes(view));
    const trial = new CasesTrial(this.runner, views, test.credit);
    // Where any of several methods may show a thing, a stand-in for one would show it whatever the truth.
    const isAsWritten = test.asWritten || views.some(({ anyOf }) => anyOf);
    const sighting = isAsWritten
      ? await this.observeAsWritten(trial, news, of)
      : await this.observeWithStandIns(trial, news, of);
    if (sighting.outcome !== "pass")
      return test.asWritten ? this.withFaultsBehind(sighting, subjectsOf(check)) : sighting;

    const repairs = [...sighting.repairs];
    for (const another of [
      sampled.length > 0 && new DistributionTrial(this.runner, sampled),
      holdsFaults(check) && this.history.trialOf(views),
      !test.asWritten && ExtraDrawsTrial.of(this.runner, views),
    ]) {
      const further = another ? await sightingOf<Failure>(another, await this.blame(check, another), of) : PASS;
      if (further.outcome !== "pass") return further;
      repairs.push(...further.repairs);
    }
    for (const view of holdsFaults(check) ? views : []) {
      const isKnown = log.suspects.has(view.subject) || log.faults.has(view.subject);
      const lapse = isKnown ? undefined : await secondReading(this.runner, view, this.withoutRunaways());
      if (lapse) log.suspects.set(view.subject, lapse);
    }
    return { ...sighting, repairs };
  }

  private async observeAsWritten(trial: CasesTrial, views: View[], of: Examinee, isPlain = false): Promise<Sighting> {
    const attempt = await trial.attempt(AS_WRITTEN);
    this.log.learnFrom(of.check, [attempt]);
    const overruled = isPlain ? undefined : await this.plainRunAgainst(attempt.failures, [], views, of);
    if (overruled) return overruled;
    if (attempt.failures.length > 0) return failedOn(attempt.failures, trial, of);
    if (attempt.undecided) return notSeen(trial.subjects, { kind: "undecided", message: attempt.undecided }, of);
    return this.unseenAmong(views, [], of) ?? PASS;
  }

  /** The sighting that takes the runner's place, if a plain run does not show the same. `faulty` are the methods that it calls. */
  private async plainRunAgainst(
    [failure]: CaseFailure[],
    faulty: MethodKey[],
    views: View[],
    of: Examinee,
  ): Promise<Sighting | undefined> {
    const { points, test } = of.check;
    const plainly = failure && points > 0 ? await this.plain.of(failure) : "same";
    if (plainly === "same" || test.kind !== "cases") return undefined;
    if (plainly === "startsOtherwise") return unobserved(STARTS_OTHERWISE);
    const trial = this.plain.trialOf(views, test.credit);
    // A plain run takes no stand-ins, so it cannot tell whose fault a failure is.
    if (faulty.length > 0 && (await trial.attempt(AS_WRITTEN)).failures.length > 0) return hiddenBy(faulty, [], of);
    return this.observeAsWritten(trial, views, of, true);
  }

  /** A check that takes no repairs keeps its loss, but says which faults lie behind it. */
  private async withFaultsBehind(sighting: Sighting, methods: MethodKey[]): Promise<Sighting> {
    await this.examine(methods);
    const behind = this.log.checksOf(methods).map(({ id }) => id);
    return sighting.outcome === "fail" ? { ...sighting, behind } : sighting;
  }

  private async observeWithStandIns(whole: CasesTrial, views: View[], of: Examinee): Promise<Sighting> {
    const { check, log, bed } = of;
    const { trial, blame } = await this.blameCases(check, whole);
    const earlier = blame.left.length > 0 ? log.earlierPart(check) : undefined;
    const isSameFault =
      earlier &&
      (failsOnlyByWording(this.runner, blame.left, log.failures.get(earlier) ?? [], blame.modes) ||
        (await failsWithoutDialogue(this.runner, blame.left, blame.modes)));
    if (isSameFault) return passBesides(earlier);
    const payer = paidForMemoryFault(blame.left, log, bed, blame.modes);
    if (payer) return passBesides(payer);
    const asWritten = log.runaways.size === 0 ? (blame.attempts[0]?.failures as CaseFailure[]) : [];
    const left = asWritten.filter(({ id }) => id === blame.left[0]?.id);
    const entered = [...blame.entered].filter((key) => log.faults.has(key) && !whole.subjects.includes(key));
    const overruled = await this.plainRunAgainst(left, entered, views, of);
    if (overruled) return overruled;
    const sighting = await sightingOf(trial, blame, of);
    if (sighting.outcome !== "pass" || check.points === 0) return sighting;

    // A stub, whether it is the method under test or the one that shows its work, agrees with some cases by chance.
    const stubs = [...blame.entered].filter((key) => isStub(key, bed));
    if (stubs.length > 0) await this.examine([...blame.entered]);
    const faulty = [...blame.entered].filter((key) => log.faults.has(key) && !whole.subjects.includes(key));
    const stubSubjects = whole.subjects.filter((key) => isStub(key, bed));
    if (stubSubjects.length > 0 && faulty.length > 0) return hiddenBy(faulty, stubSubjects, of);
    return this.unseenAmong(views, [...blame.causes, ...faulty.filter((key) => stubs.includes(key))], of) ?? sighting;
  }

  /** In weak work, a large check is sampled first. If most of the sample fails, its thousands of other cases are not run. */
  private async blameCases(check: Check, whole: CasesTrial): Promise<{ trial: CasesTrial; blame: Blame<CaseFailure> }> {
    const isWeak = this.log.faults.size > 0 || whole.subjects.some((key) => this.isStub(key));
    const sample = isWeak ? whole.sample() : undefined;
    const first = sample && (await this.blame(check, sample));
    if (sample && first && first.left.length > sample.extent.count / 2) return { trial: sample, blame: first };
    return { trial: whole, blame: await this.blame(check, whole) };
  }

  /**
   * A stand-in for the getter that shows a method's work gives the reference's answer whatever the method did. So a
   * method that is shown only by these `unreliable` or by missing ones has not been seen, though its cases pass.
   */
  private unseenAmong(views: View[], unreliable: MethodKey[], of: Examinee): Sighting | undefined {
    const { bed } = this;
    const obstaclesIn = (view: View): MethodKey[] => {
      const observers = observersOf(view, bed);
      if (isBlind(view, bed)) return observers.filter((key) => isLacking(key, bed));
      return observers.every((key) => unreliable.includes(key)) ? observers : [];
    };
    const isSeen = (view: View): boolean => !isBlind(view, bed) && obstaclesIn(view).length === 0;
    const unseen = views.filter(({ subject }) => !views.some((view) => view.subject === subject && isSeen(view)));
    if (unseen.length === 0 || of.check.points === 0) return undefined;
    const subjects = unseen.map(({ subject }) => subject);
    return hiddenBy([...new Set(unseen.flatMap(obstaclesIn))], subjects, of);
  }

  private async blame<F extends Failure>(check: Check, trial: Trial<F>): Promise<Blame<F>> {
    const { log } = this;
    const blame = await Blame.of(trial, this);
    log.learnFrom(check, blame.attempts);
    // A side effect that spoils another check is a fault after all, of the method that has it.
    for (const key of check.points > 0 ? blame.spoilers : []) {
      const again = `${showMethod(key, this.bed.program.notation)} goes wrong when it is called again`;
      const spoils = `That spoils ${itemOf(check.id)}`;
      const suspicion = log.suspects.get(key);
      const example = suspicion ? undefined : await blame.attempts[0]?.failures[0]?.explain?.();
      const text = suspicion ? `${suspicion.text} ${spoils}.` : `${again}. ${spoils}: ${example?.text} ${STATE_ADVICE}`;
      log.convict(key, accountOf(text, locationOf(key, this.bed.program), suspicion?.mistake ?? again));
    }
    return blame;
  }
}

/** The sighting of a part that is right in all but the fault that an earlier part of its item has shown. */
function passBesides({ id }: Check): Sighting {
  return { outcome: "pass", repairs: [{ kind: "same-fault", paidBy: [id] }] };
}
