import type { MethodKey } from "../../model/protocol.ts";
import { itemOf } from "../../model/result.ts";
import { type CasesTest, type Check, type SourceRule, subjectsOf } from "../../model/spec.ts";
import { sharedHelpers } from "../compare/shared-helpers.ts";
import { listed, showMethod } from "../compare/show.ts";
import { ReachTrial } from "../randomness/reach-trial.ts";
import { applyRule, locationOf } from "../rules/source-rules.ts";
import type { Finding, Findings } from "../score/findings.ts";
import type { Failure, Trial } from "./attempt.ts";
import { blame, type Knowledge } from "./blame.ts";
import { CasesTrial } from "./cases-trial.ts";
import { isBlind, obstacleTo } from "./lacking.ts";
import { failed, holdsFaults, Ledger, PASSED } from "./ledger.ts";
import type { Paper } from "./paper.ts";
import { throwsUnasked } from "./remedy.ts";
import { secondCallFaults } from "./second-call.ts";
import { Sitting } from "./sitting.ts";

export type ExamFindings = Pick<Findings, "checks" | "habits" | "format" | "review">;

/** After this many overruns, a method that has had one is not given the time again in its item's other parts. */
const PATIENCE = 2;

const UNPROBED =
  "The spec has no dice.thrownBy, so the program's formula for its dice was assumed, and may be the cause.";

/** Holds one submission to a spec's checks, and charges each fault to the one item that holds it. */
export class Exam implements Knowledge {
  readonly ledger: Ledger;
  readonly unchecked: MethodKey[];
  private readonly paper: Paper;
  private readonly sitting: Sitting;
  private readonly fingerprints = new Map<string, MethodKey>();
  private readonly calledTwice = new Set<MethodKey>();

  constructor(paper: Paper) {
    this.paper = paper;
    this.ledger = new Ledger(paper);
    this.sitting = new Sitting(paper);
    this.unchecked = paper.spec.withheld?.methods ?? [];
  }

  get habits(): MethodKey[] {
    return this.sitting.habits.map(({ method }) => method);
  }

  async hold(): Promise<ExamFindings> {
    const { spec, program } = this.paper;
    const { findings, charged, review } = this.ledger;
    await this.sitting.findHabits();
    // Notes come last, so that one about a method that is wrong anyway can be left out.
    for (const check of spec.checks.toSorted((a, b) => Number(b.points > 0) - Number(a.points > 0))) {
      await this.judge(check);
    }
    const unsteered = listed((await this.unsteerable()).map(showMethod));
    if (unsteered) {
      review.add(
        `The dice of ${unsteered} could not be steered. They were judged on free throws, and set from outside in the other checks.`,
      );
    }
    const holders = [...charged].filter(([key, check]) => subjectsOf(check).includes(key)).map(([key]) => key);
    return {
      checks: spec.checks.map((check) => findings.get(check) ?? PASSED),
      habits: this.habits.map((method) => ({ method, location: locationOf(method, program) })),
      format: this.ledger.format,
      review: [...review, ...sharedHelpers(holders, program)],
    };
  }

  async examine(methods: MethodKey[]): Promise<void> {
    for (const check of this.ledger.checksOf(methods)) await this.judge(check);
  }

  async suspect(methods: MethodKey[]): Promise<void> {
    const { faults, suspects } = this.ledger;
    const untried = methods.filter((key) => !this.calledTwice.has(key) && !faults.has(key));
    for (const key of untried) this.calledTwice.add(key);
    for (const [key, lapse] of await secondCallFaults(untried, faults, this.paper)) suspects.set(key, lapse);
  }

  async loadable(): Promise<MethodKey[]> {
    const { spec } = this.paper;
    const unasked = spec.dice?.throwers.map(({ key }) => key).filter((key) => throwsUnasked(key, spec)) ?? [];
    return [...unasked, ...(await this.unsteerable())];
  }

  private async unsteerable(): Promise<MethodKey[]> {
    const { faults, runaways } = this.ledger;
    const found: MethodKey[] = [];
    const isSpoilt = (key: MethodKey): boolean => faults.has(key) || !this.paper.program.bindings[key];
    for (const { key } of this.paper.spec.dice?.throwers ?? []) {
      if (isSpoilt(key)) continue;
      const remedy = new Map([...runaways].map((runaway) => [runaway, "replace"] as const));
      const steering = await this.sitting.steeringOf(key, remedy);
      const isItsOwn = [...steering.probe.entered].every((entered) => remedy.has(entered) || !isSpoilt(entered));
      if (steering.failed && isItsOwn) found.push(key);
    }
    return found;
  }

  private async judge(check: Check): Promise<void> {
    const { findings } = this.ledger;
    if (findings.has(check)) return;
    findings.set(check, undefined);
    const { test } = check;
    let finding = this.earlierOverrun(check);
    if (test.kind === "manual") finding = PASSED;
    else if (test.kind === "source") finding = this.judgeSource(check, test.rule);
    else if (test.kind === "reach") finding ??= await this.judgeReach(check, test.thrower);
    else finding ??= await this.judgeCases(check, test);
    findings.set(check, finding);
  }

  private earlierOverrun(check: Check): Finding | undefined {
    const { runaways, charged, findings } = this.ledger;
    if (!holdsFaults(check) || this.paper.session.overruns < PATIENCE) return undefined;
    const earlier = charged.get(subjectsOf(check).find((key) => runaways.has(key)) ?? "");
    return earlier && itemOf(earlier.id) === itemOf(check.id) ? findings.get(earlier) : undefined;
  }

  private judgeSource(check: Check, rule: SourceRule): Finding {
    const breach = applyRule(rule, this.paper.program);
    if (!breach) return PASSED;
    return breach.undecided
      ? this.ledger.undecided(breach.text, breach.location)
      : failed({ ...breach, on: breach.text }, check);
  }

  private async judgeReach(check: Check, thrower: MethodKey): Promise<Finding> {
    const trial = new ReachTrial(this.paper, this.sitting, thrower);
    const finding = await this.judgeTrial(check, trial);
    if (finding.status !== "failed" || !trial.fingerprint) return finding;
    const first = this.ledger.charged.get(this.fingerprints.get(trial.fingerprint) ?? "");
    if (!first) {
      this.fingerprints.set(trial.fingerprint, thrower);
      return finding;
    }
    this.ledger.charged.set(thrower, first);
    return this.ledger.consequenceOf([thrower]);
  }

  private async judgeCases(check: Check, test: CasesTest): Promise<Finding> {
    const { ledger, paper } = this;
    const isNews = (key: MethodKey | undefined): boolean => check.points > 0 || !ledger.faults.has(key ?? "");
    const obstacle = obstacleTo(test, paper);
    if (obstacle && isNews(obstacle.key)) {
      const { key, message, file, line } = obstacle;
      if (key && holdsFaults(check)) ledger.register(key, "replace", check);
      const finding = failed({ text: message, mistake: message, on: "", location: { file, line } });
      return test.asWritten && key ? this.withCauses(finding, [key]) : finding;
    }

    const views = test.views.filter((view) => !isBlind(view, paper) && isNews(view.subject));
    const trial = new CasesTrial(paper, this.sitting, views);
    // Where any of several methods may show a thing, a stand-in for one would show it whatever the truth.
    if (!test.asWritten && !views.some(({ anyOf }) => anyOf)) return this.judgeTrial(check, trial);
    const attempt = await trial.attempt(new Map());
    ledger.learnFrom(check, [attempt]);
    if (attempt.failures.length === 0) return PASSED;
    const finding = ledger.charge(check, attempt.failures, trial.extent);
    return test.asWritten ? this.withCauses(finding, subjectsOf(check)) : finding;
  }

  /** A test that is judged as written keeps its loss, but says which fault lies behind it. */
  private async withCauses(finding: Finding, methods: MethodKey[]): Promise<Finding> {
    await this.examine(methods);
    const causes = this.ledger.itemsBehind(methods);
    if (causes.length === 0) return finding;
    const message = `${finding.message} Fix ${listed(causes)} first.`;
    return { ...finding, message, mistake: `It fails because of ${listed(causes)}`, causes };
  }

  private async judgeTrial<F extends Failure>(check: Check, trial: Trial<F>): Promise<Finding> {
    const { ledger } = this;
    const { left, causes, spoilers, remedy, attempts } = await blame(trial, this);
    ledger.learnFrom(check, attempts);
    if (check.points > 0) for (const key of spoilers) ledger.convict(key, check);
    if (left.length > 0) {
      if (check.points > 0) ledger.noteChangedObjects(check, [...remedy.keys()]);
      if (check.points > 0 && trial.throwsDice && this.paper.spec.dice?.throwers.length === 0)
        ledger.review.add(UNPROBED);
      const doubt = await trial.doubt(left, remedy);
      return doubt ? ledger.undecided(doubt) : ledger.charge(check, left, trial.extent);
    }
    const blamed = [...causes].filter((key) => ledger.faults.has(key) || this.unchecked.includes(key));
    const failedAtFirst = attempts.length > 1;
    const stoodIn = [...remedy.keys()].filter((key) => failedAtFirst && ledger.faults.has(key));
    return ledger.consequenceOf(blamed.length > 0 ? blamed : stoodIn);
  }
}
