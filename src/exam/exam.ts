import { type Explanation, hintFor } from "../judge/explain.ts";
import type { Finding, Findings } from "../judge/findings.ts";
import { applyRule, locationOf } from "../judge/rules/source-rules.ts";
import { sharedHelpers } from "../judge/shared-helpers.ts";
import { listed, showMethod } from "../judge/show.ts";
import { itemOf } from "../result.ts";
import { calledIn, type MethodKey } from "../run/protocol.ts";
import { type CasesTest, type Check, type SourceRule, type Spec, subjectsOf, type View } from "../spec/spec.ts";
import type { Attempt, Failure, Trial } from "./attempt.ts";
import { blame, type Knowledge } from "./blame.ts";
import { CasesTrial } from "./cases-trial.ts";
import type { Paper } from "./paper.ts";
import { ReachTrial } from "./reach-trial.ts";
import { type Mode, throwsUnasked } from "./remedy.ts";
import { secondCallFaults } from "./second-call.ts";
import { Sitting } from "./sitting.ts";

export type ExamFindings = Pick<Findings, "checks" | "habits" | "format" | "review">;

const PASSED: Finding = { status: "passed", message: "" };
/** After this many overruns, a method that has had one is not given the time again in its other checks. */
const PATIENCE = 2;

/** Holds one submission to a spec's checks, and charges each fault to the one item that holds it. */
export class Exam implements Knowledge {
  readonly faults = new Map<MethodKey, Mode>();
  readonly runaways = new Set<MethodKey>();
  readonly suspects = new Map<MethodKey, Explanation>();
  private readonly paper: Paper;
  private readonly sitting: Sitting;
  /** Undefined while a check is being judged, which is what keeps two checks from excusing each other. */
  private readonly findings = new Map<Check, Finding | undefined>();
  /** For each faulty method, the check that pays for it. */
  private readonly charged = new Map<MethodKey, Check>();
  private readonly fingerprints = new Map<string, MethodKey>();
  private readonly tried = new Set<MethodKey>();
  private readonly review = new Set<string>();
  private format: Findings["format"];

  constructor(paper: Paper) {
    this.paper = paper;
    this.sitting = new Sitting(paper);
  }

  get unchecked(): MethodKey[] {
    return this.paper.spec.withheld?.methods ?? [];
  }

  get habits(): MethodKey[] {
    return this.sitting.habits.map(({ method }) => method);
  }

  async hold(): Promise<ExamFindings> {
    const { spec, program } = this.paper;
    await this.sitting.findHabits();
    // Notes come last, so that one about a method that is wrong anyway can be left out.
    for (const check of spec.checks.toSorted((a, b) => Number(b.points > 0) - Number(a.points > 0)))
      await this.judge(check);
    for (const key of await this.unsteerable()) {
      this.review.add(
        `The dice of ${showMethod(key)} could not be steered, so it was judged on unsteered throws, and its dice were set from outside elsewhere.`,
      );
    }
    const holders = [...this.charged].filter(([key, check]) => subjectsOf(check).includes(key)).map(([key]) => key);
    return {
      checks: spec.checks.map((check) => this.findings.get(check) ?? PASSED),
      habits: this.habits.map((method) => ({ method, location: locationOf(method, program) })),
      format: this.format,
      review: [...this.review, ...sharedHelpers(holders, program)],
    };
  }

  async examine(methods: MethodKey[]): Promise<void> {
    for (const check of this.paper.spec.checks) {
      if (holdsFaults(check) && subjectsOf(check).some((key) => methods.includes(key))) await this.judge(check);
    }
  }

  async suspect(methods: MethodKey[]): Promise<void> {
    const untried = methods.filter((key) => !this.tried.has(key) && !this.faults.has(key));
    for (const key of untried) this.tried.add(key);
    for (const [key, lapse] of await secondCallFaults(untried, this.faults, this.paper)) this.suspects.set(key, lapse);
  }

  async loadable(): Promise<MethodKey[]> {
    const { spec } = this.paper;
    const unasked = spec.dice?.throwers.map(({ key }) => key).filter((key) => throwsUnasked(key, spec)) ?? [];
    return [...unasked, ...(await this.unsteerable())];
  }

  private async unsteerable(): Promise<MethodKey[]> {
    const found: MethodKey[] = [];
    const isSpoilt = (key: MethodKey): boolean => this.faults.has(key) || !this.paper.program.bindings[key];
    for (const { key } of this.paper.spec.dice?.throwers ?? []) {
      if (isSpoilt(key) || this.runaways.size > 0) continue;
      const { failed, probe } = await this.sitting.steeringOf(key, new Map());
      if (failed && ![...probe.entered].some(isSpoilt)) found.push(key);
    }
    return found;
  }

  private async judge(check: Check): Promise<void> {
    if (this.findings.has(check)) return;
    this.findings.set(check, undefined);
    const { test } = check;
    const runaway = subjectsOf(check).find((key) => this.runaways.has(key));
    const earlier =
      runaway && holdsFaults(check) && this.paper.session.overruns >= PATIENCE && this.charged.get(runaway);
    let finding = earlier && itemOf(earlier.id) === itemOf(check.id) ? this.findings.get(earlier) : undefined;
    if (test.kind === "source") finding = this.judgeSource(check, test.rule);
    else if (test.kind === "reach") finding ??= await this.judgeReach(check, test.thrower);
    else finding ??= await this.judgeCases(check, test);
    this.findings.set(check, finding);
  }

  private judgeSource(check: Check, rule: SourceRule): Finding {
    const breach = applyRule(rule, this.paper.program);
    if (!breach) return PASSED;
    if (!breach.undecided) return this.failed(check, { ...breach, on: breach.text });
    this.review.add(breach.text);
    return { status: "undecided", message: breach.text, location: breach.location };
  }

  private async judgeReach(check: Check, thrower: MethodKey): Promise<Finding> {
    const trial = new ReachTrial(this.paper, this.sitting, thrower);
    const finding = await this.judgeTrial(check, trial);
    if (finding.status !== "failed" || !trial.fingerprint) return finding;
    const first = this.charged.get(this.fingerprints.get(trial.fingerprint) ?? "");
    if (!first) {
      this.fingerprints.set(trial.fingerprint, thrower);
      return finding;
    }
    this.charged.set(thrower, first);
    return consequence([itemOf(first.id)]);
  }

  private async judgeCases(check: Check, { views, asWritten }: CasesTest): Promise<Finding> {
    const { spec, program } = this.paper;
    const { match } = program;
    const isLacking = (key: MethodKey | undefined): boolean =>
      spec.methods.some((method) => method.key === key) && !match.found.has(key ?? "");
    const fault = match.faults.find(({ key, uncallable }) =>
      asWritten
        ? uncallable && (!key || views.some((view) => callsIn(view, spec).includes(key)))
        : isLacking(key) && subjectsOf(check).every((subject) => subject === key),
    );
    if (fault && (check.points > 0 || !fault.key || !this.faults.has(fault.key))) {
      if (fault.key && holdsFaults(check)) this.register(fault.key, "replace", check);
      const finding = this.failed(check, {
        text: fault.message,
        mistake: fault.message,
        on: "",
        problem: "missing",
        location: fault,
      });
      const causes = asWritten && fault.key ? await this.causesIn([fault.key]) : [];
      return causes.length > 0 ? { ...finding, causes } : finding;
    }

    // A case that looks at one method through another, missing one says nothing about the first.
    const isBlind = (view: View): boolean =>
      !view.anyOf &&
      view.compared
        .map((at) => calledIn(spec.caseSets[view.set]?.steps[at]))
        .some((key) => key !== view.subject && isLacking(key));
    const wanted = views.filter((view) => !isBlind(view) && (check.points > 0 || !this.faults.has(view.subject)));
    const trial = new CasesTrial(this.paper, this.sitting, wanted);
    if (!asWritten && !views.some(({ anyOf }) => anyOf)) return this.judgeTrial(check, trial);

    const attempt = await trial.attempt(new Map());
    this.learnFrom(check, [attempt]);
    if (attempt.failures.length === 0) return PASSED;
    const finding = this.charge(check, trial, attempt.failures);
    const causes = asWritten ? await this.causesIn(subjectsOf(check)) : [];
    if (causes.length === 0) return finding;
    const mistake = `It fails because of ${listed(causes)}`;
    return { ...finding, message: `${finding.message} Fix ${listed(causes)} first.`, mistake, causes };
  }

  /** The items that pay for whatever is wrong with these methods. */
  private async causesIn(methods: MethodKey[]): Promise<string[]> {
    await this.examine(methods);
    const own = [...this.findings].filter(
      ([check]) => holdsFaults(check) && subjectsOf(check).some((key) => methods.includes(key)),
    );
    return [
      ...new Set(
        own.flatMap(([check, finding]) =>
          finding?.status === "failed" ? [itemOf(check.id)] : (finding?.causes ?? []),
        ),
      ),
    ];
  }

  private async judgeTrial<F extends Failure>(check: Check, trial: Trial<F>): Promise<Finding> {
    const { left, causes, spoilers, remedy, attempts } = await blame(trial, this);
    this.learnFrom(check, attempts);
    if (check.points > 0) for (const key of spoilers) this.convict(key, check);
    if (left.length > 0) {
      const doubt = await trial.doubt(left, remedy);
      if (!doubt) return this.charge(check, trial, left);
      this.review.add(doubt);
      return { status: "undecided", message: doubt };
    }
    const failedAtFirst = attempts.length > 1;
    const blamed = [...causes].filter((key) => this.faults.has(key) || this.unchecked.includes(key));
    const named =
      blamed.length > 0 || !failedAtFirst ? blamed : [...remedy.keys()].filter((key) => this.faults.has(key));
    const items = named.map((key) =>
      this.charged.has(key) ? itemOf(this.charged.get(key)?.id ?? "") : `${showMethod(key)} (checked later)`,
    );
    return items.length > 0 ? consequence([...new Set(items)]) : PASSED;
  }

  private learnFrom(check: Check, attempts: Attempt[]): void {
    if (check.points === 0) return;
    for (const { format, sideEffects } of attempts) {
      for (const [key, sideEffect] of sideEffects) if (!this.suspects.has(key)) this.suspects.set(key, sideEffect);
      if (!format) continue;
      const message = "The output differs in letter case, spacing or line breaks.";
      const location = locationOf(subjectsOf(check)[0] ?? "", this.paper.program);
      const shown = { message: `${message} ${format.text}`, difference: format.difference, location };
      if (!this.format?.difference) this.format = check.hidden ? { message } : shown;
    }
  }

  /** A side effect that spoils another check is a fault after all, of the method that has it. */
  private convict(key: MethodKey, spoilt: Check): void {
    const sideEffect = this.suspects.get(key);
    const check = this.paper.spec.checks.find((other) => holdsFaults(other) && subjectsOf(other).includes(key));
    if (!sideEffect || !check || this.faults.has(key)) return;
    const text = `${sideEffect.text} That spoils ${itemOf(spoilt.id)}.`;
    this.findings.set(check, {
      status: "failed",
      message: text,
      mistake: sideEffect.mistake,
      location: locationOf(key, this.paper.program),
    });
    this.register(key, "replace", check);
  }

  private register(key: MethodKey, needs: Mode, check: Check): void {
    if (this.faults.get(key) !== "replace") this.faults.set(key, needs);
    if (!this.charged.has(key)) this.charged.set(key, check);
  }

  private charge<F extends Failure>(check: Check, { extent }: Trial<F>, failures: F[]): Finding {
    const ran = failures.filter((failure) => failure.explain);
    const [first] = ran;
    const explanation = first?.explain?.();
    if (!first || !explanation) throw new Error(`${check.id} has cases that were not run, and no reason`);
    for (const { subject, needs, overran } of holdsFaults(check) ? ran : []) {
      this.register(subject, needs, check);
      if (overran) this.runaways.add(subject);
    }
    if (explanation.problem === "refused" && check.points > 0)
      this.review.add(`The guard refused part of the program: ${explanation.mistake}.`);
    const isCounted = extent && ran.length === failures.length && !first.overran && explanation.problem !== "missing";
    const count = isCounted ? ` Wrong on ${ran.length.toLocaleString("en-US")} of ${extent}.` : "";
    const location = explanation.location ?? locationOf(first.subject, this.paper.program);
    return this.failed(check, { ...explanation, text: explanation.text + count, location });
  }

  private failed({ hints }: Check, explanation: Explanation): Finding {
    const { text, mistake, location, difference } = explanation;
    const message = [text, hintFor(explanation, hints)].filter(Boolean).join(" ");
    return {
      status: "failed",
      message,
      mistake,
      location: location && { file: location.file, line: location.line, endLine: location.endLine },
      difference,
    };
  }
}

/** Whether a failure of this check pays for the fault, so that nothing else need. */
function holdsFaults({ points, test }: Check): boolean {
  return points > 0 && !(test.kind === "cases" && test.asWritten);
}

/** The outermost call of each of a view's steps. */
function callsIn({ set, steps }: View, { caseSets }: Spec): (MethodKey | undefined)[] {
  return steps.map((at) => calledIn(caseSets[set]?.steps[at]));
}

function consequence(causes: string[]): Finding {
  return { status: "consequence", message: `Goes wrong only because of ${listed(causes)}.`, causes };
}
