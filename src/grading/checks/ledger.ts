import { calledIn, type MethodKey } from "../../model/protocol.ts";
import { itemOf } from "../../model/result.ts";
import { type Check, subjectsOf } from "../../model/spec.ts";
import { type Explanation, hintFor } from "../compare/explain.ts";
import { listed, showMethod } from "../compare/show.ts";
import { locationOf } from "../rules/source-rules.ts";
import type { Finding, Findings } from "../score/findings.ts";
import type { Attempt, Failure } from "./attempt.ts";
import type { Paper } from "./paper.ts";
import type { Mode } from "./remedy.ts";

export const PASSED: Finding = { status: "passed", message: "" };

/** What an exam has found so far, and which check pays for each faulty method. */
export class Ledger {
  /** Undefined while a check is being judged, which is what keeps two checks from excusing each other. */
  readonly findings = new Map<Check, Finding | undefined>();
  readonly faults = new Map<MethodKey, Mode>();
  readonly charged = new Map<MethodKey, Check>();
  readonly runaways = new Set<MethodKey>();
  /** Methods that passed, but do something on the side: print, reorder, close the input or keep state. */
  readonly suspects = new Map<MethodKey, Explanation>();
  readonly review = new Set<string>();
  format: Findings["format"];
  private readonly paper: Paper;

  constructor(paper: Paper) {
    this.paper = paper;
  }

  /** Keeps what the cases that passed have shown. */
  learnFrom(check: Check, attempts: Attempt[]): void {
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

  /** Makes a check pay for its own failures. `extent` is as in "6 of 252 rolls". */
  charge(check: Check, failures: Failure[], extent: string | undefined): Finding {
    const ran = failures.filter((failure) => failure.explain);
    const [first] = ran;
    const explanation = first?.explain?.();
    if (!first || !explanation) throw new Error(`${check.id} has cases that were not run, and no reason`);
    for (const { subject, needs, overran } of holdsFaults(check) ? ran : []) {
      this.register(subject, needs, check);
      if (overran) this.runaways.add(subject);
    }
    if (explanation.problem === "refused" && check.points > 0) {
      this.review.add(`The guard refused part of the program: ${explanation.mistake}.`);
    }
    if (explanation.problem && check.points > 0) this.noteLostElements(check, failures);
    const isCounted = extent && ran.length === failures.length && !first.overran && explanation.problem !== "missing";
    const count = isCounted ? ` Wrong on ${ran.length.toLocaleString("en-US")} of ${extent}.` : "";
    const location = explanation.location ?? locationOf(first.subject, this.paper.program);
    return failed({ ...explanation, text: explanation.text + count, location }, check);
  }

  /** A call that does not return gives none of its elements, and which one's code is at fault cannot be told. */
  private noteLostElements({ id, test }: Check, failures: Failure[]): void {
    const views = test.kind === "cases" ? test.views.filter(({ element }) => element !== undefined) : [];
    const total = views.reduce((sum, { set }) => sum + (this.paper.plan.sets[set]?.expected.length ?? 0), 0);
    if (failures.length >= total) return;
    this.review.add(
      `${itemOf(id)} lost all of its parts because it fails to return on some inputs. Only one may be at fault.`,
    );
  }

  /** A side effect that spoils another check is a fault after all, of the method that has it. */
  convict(key: MethodKey, spoilt: Check): void {
    const sideEffect = this.suspects.get(key);
    const [check] = this.checksOf([key]);
    if (!sideEffect || !check || this.faults.has(key)) return;
    const text = `${sideEffect.text} That spoils ${itemOf(spoilt.id)}.`;
    this.findings.set(
      check,
      failed({ on: "", text, mistake: sideEffect.mistake, location: locationOf(key, this.paper.program) }),
    );
    this.register(key, "replace", check);
  }

  /** A stand-in can give a method's answer, but not make its change to the student's object. */
  noteChangedObjects(check: Check, stoodIn: MethodKey[]): void {
    const { caseSets, methods } = this.paper.spec;
    for (const key of stoodIn.filter((method) => this.faults.has(method))) {
      const views = this.checksOf([key]).flatMap(({ test }) => (test.kind === "cases" ? test.views : []));
      const isSeenThroughOthers = views.some(
        ({ set, compared, subject }) =>
          subject === key && compared.some((at) => calledIn(caseSets[set]?.steps[at]) !== key),
      );
      const signature = methods.find((method) => method.key === key);
      if (!isSeenThroughOthers || signature?.name === "new" || signature?.modifiers.includes("static")) continue;
      this.review.add(`${itemOf(check.id)} may have lost points only because it calls the faulty ${showMethod(key)}.`);
    }
  }

  register(key: MethodKey, needs: Mode, check: Check): void {
    if (this.faults.get(key) !== "replace") this.faults.set(key, needs);
    if (!this.charged.has(key)) this.charged.set(key, check);
  }

  /** Keeps the points, and leaves the decision to a person. */
  undecided(message: string, location?: Finding["location"]): Finding {
    this.review.add(message);
    return { status: "undecided", message, location };
  }

  /** For a check that went wrong only through these methods. */
  consequenceOf(methods: MethodKey[]): Finding {
    const items = methods.map((key) => itemOf(this.charged.get(key)?.id ?? `${showMethod(key)} (checked later)`));
    const causes = [...new Set(items)];
    return causes.length > 0
      ? { status: "consequence", message: `Goes wrong only because of ${listed(causes)}.`, causes }
      : PASSED;
  }

  /** The checks that would pay for a fault in one of these methods. */
  checksOf(methods: MethodKey[]): Check[] {
    return this.paper.spec.checks.filter(
      (check) => holdsFaults(check) && subjectsOf(check).some((key) => methods.includes(key)),
    );
  }

  /** The items that pay for whatever is wrong with these methods. */
  itemsBehind(methods: MethodKey[]): string[] {
    const items = this.checksOf(methods).flatMap((check) => {
      const finding = this.findings.get(check);
      return finding?.status === "failed" ? [itemOf(check.id)] : (finding?.causes ?? []);
    });
    return [...new Set(items)];
  }
}

/** Whether a failure of this check pays for the fault, so that nothing else need. */
export function holdsFaults({ points, test }: Check): boolean {
  return points > 0 && !(test.kind === "cases" && test.asWritten);
}

/** With the hint of `check`, if one is given. */
export function failed(explanation: Explanation, check?: Check): Finding {
  const { text, mistake, location, difference } = explanation;
  const message = [text, check && hintFor(explanation, check.hints)].filter(Boolean).join(" ");
  return { status: "failed", message, mistake, location, difference };
}
