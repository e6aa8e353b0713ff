import type { Doubt } from "../../model/doubt.ts";
import { listed, showMethod } from "../../model/notation.ts";
import { itemOf } from "../../model/result.ts";
import { type Check, subjectsOf, viewsOf } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Mode } from "../cases/modes.ts";
import type { Testbed } from "../cases/testbed.ts";
import { locationOf } from "../cases/testbed.ts";
import type { Explanation } from "../describe/explain.ts";
import { hintFor } from "../describe/hints.ts";
import type { Attempt, Doubted, Failure, Trial } from "../observe/trial.ts";
import type { Finding } from "../score/findings.ts";
import { SlipLog } from "./slip-log.ts";

export const PASSED: Finding = { status: "passed", message: "" };

/** What an exam has found so far, and which check pays for each faulty method. */
export class FaultLog {
  /** Undefined while a check is being judged, which is what keeps two checks from excusing each other. */
  readonly findings = new Map<Check, Finding | undefined>();
  readonly faults = new Map<MethodKey, Mode>();
  readonly charged = new Map<MethodKey, Check>();
  /** The failures that each failed check pays for. */
  readonly failures = new Map<Check, Failure[]>();
  readonly runaways = new Set<MethodKey>();
  /** Methods that passed, but do something on the side: print, reorder, close the input or keep state. */
  readonly suspects = new Map<MethodKey, Explanation>();
  readonly slips = new SlipLog();
  readonly doubts: Doubt[] = [];
  private readonly bed: Testbed;

  constructor(bed: Testbed) {
    this.bed = bed;
  }

  /** Keeps what the cases that passed have shown. */
  learnFrom(check: Check, attempts: Attempt[]): void {
    if (check.points === 0) return;
    for (const { slips, sideEffects } of attempts) {
      for (const [key, sideEffect] of sideEffects) if (!this.suspects.has(key)) this.suspects.set(key, sideEffect);
      this.slips.add(slips, check.hidden, locationOf(subjectsOf(check)[0] ?? "", this.bed.program));
    }
  }

  /** Makes a check pay for its own failures. */
  async charge(check: Check, failures: Failure[], extent: Trial["extent"]): Promise<Finding> {
    const ran = failures.filter((failure) => failure.explain);
    const [first] = ran;
    const explanation = await first?.explain?.();
    if (!first || !explanation) throw new Error(`${check.id} has cases that were not run, and no reason`);
    this.failures.set(check, failures);
    for (const { subject, needs, overran } of holdsFaults(check) ? ran : []) {
      this.register(subject, needs, check);
      if (overran) this.runaways.add(subject);
    }
    const location = explanation.location ?? locationOf(first.subject, this.bed.program);
    if (explanation.problem === "refused")
      this.doubt(check, {
        kind: "guard",
        message: `The guard refused part of the program: ${explanation.mistake}.`,
        location,
      });
    // A call that does not return gives none of its elements, and which one's code is at fault cannot be told.
    if (
      explanation.problem &&
      viewsOf(check).some(({ element }) => element !== undefined) &&
      failures.length < (extent?.count ?? 0)
    )
      this.doubt(check, {
        kind: "charged-twice",
        message: `${itemOf(check.id)} lost all of its parts because it fails to return on some inputs. Only one may be at fault.`,
        location,
      });
    const isCounted =
      extent &&
      extent.count > 1 &&
      ran.length === failures.length &&
      !first.overran &&
      explanation.problem !== "missing";
    const count = isCounted
      ? ` Wrong on ${ran.length.toLocaleString("en-US")} of ${extent.count.toLocaleString("en-US")} ${extent.noun}.`
      : "";
    const hasCredit = check.test.kind === "cases" && check.test.credit && extent;
    const share = hasCredit
      ? 1 - failures.reduce((lost, failure) => lost + 1 - (failure.share ?? 0), 0) / extent.count
      : undefined;
    return { ...failed({ ...explanation, text: explanation.text + count, location }, check), share };
  }

  /** A side effect that spoils another check is a fault after all, of the method that has it. */
  convict(key: MethodKey, spoilt: Check): void {
    const sideEffect = this.suspects.get(key);
    const [check] = this.checksOf([key]);
    if (!sideEffect || !check || this.faults.has(key)) return;
    const text = `${sideEffect.text} That spoils ${itemOf(spoilt.id)}.`;
    this.findings.set(
      check,
      failed({ on: "", text, mistake: sideEffect.mistake, location: locationOf(key, this.bed.program) }),
    );
    this.register(key, "replace", check);
  }

  register(key: MethodKey, needs: Mode, check: Check): void {
    if (this.faults.get(key) !== "replace") this.faults.set(key, needs);
    if (!this.charged.has(key)) this.charged.set(key, check);
  }

  /** Asks a person to look at a check that has points. One reason that holds for several checks is given once. */
  doubt(check: Check, doubted: Doubted): void {
    if (check.points === 0) return;
    const known = this.doubts.find(({ message }) => message === doubted.message);
    if (known) known.checks = [...new Set([...(known.checks ?? []), check.id])];
    else this.doubts.push({ ...doubted, checks: [check.id] });
  }

  /** Keeps the points, and leaves the decision to a person. */
  undecided(check: Check, doubted: Doubted): Finding {
    this.doubt(check, doubted);
    return { status: "undecided", message: doubted.message, location: doubted.location };
  }

  /** For a check that went wrong only through these methods. */
  consequenceOf(methods: MethodKey[]): Finding {
    const causes = [
      ...new Set(methods.map((key) => itemOf(this.charged.get(key)?.id ?? `${showMethod(key)} (checked later)`))),
    ];
    return causes.length > 0
      ? { status: "consequence", message: `Goes wrong only because of ${listed(causes)}.`, causes }
      : PASSED;
  }

  /** The earlier part of the same item that already pays for one of this check's methods. */
  earlierPart(check: Check): Check | undefined {
    return subjectsOf(check)
      .map((key) => this.charged.get(key))
      .find((other) => other && other !== check && itemOf(other.id) === itemOf(check.id));
  }

  /** The checks that would pay for a fault in one of these methods. */
  checksOf(methods: MethodKey[]): Check[] {
    return this.bed.spec.checks.filter(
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
  const { text, mistake, location, difference, errorOutput } = explanation;
  const message = [text, check && hintFor(explanation, check.hints)].filter(Boolean).join(" ");
  return { status: "failed", message, mistake, location, difference, errorOutput };
}
