import { inputsAt } from "../../model/domains.ts";
import { LEVELS } from "../../model/levels.ts";
import type { PlannedSet } from "../../model/plan.ts";
import { type MethodKey, OVERRUNS, TYPED_START, type Value } from "../../model/protocol.ts";
import { isProgram } from "../../model/signature.ts";
import type { CaseSet, View } from "../../model/spec.ts";
import { type Comparison, compareCase, type Mismatch } from "../compare/compare.ts";
import { type Explanation, explain } from "../compare/explain.ts";
import { gist } from "../compare/text.ts";
import { argumentsOf, sameValue, sorted, without } from "../compare/values.ts";
import { range } from "../randomness/survey.ts";
import { locationOf } from "../rules/source-rules.ts";
import type { Attempt, Failure, Trial } from "./attempt.ts";
import type { Paper } from "./paper.ts";
import type { Remedy } from "./remedy.ts";
import type { Differing, Sitting } from "./sitting.ts";

export interface CaseFailure extends Failure {
  view: View;
  case: Differing;
  mismatch?: Mismatch;
}

/** With this many unsteered throws, a face stays in all of them by chance less than once in a hundred million. */
const FREE_THROWS = 40;

/** A check that compares cases with the reference's. */
export class CasesTrial implements Trial<CaseFailure> {
  readonly extent: string | undefined;
  readonly subjects: MethodKey[];
  readonly throwsDice: boolean;
  private readonly paper: Paper;
  private readonly sitting: Sitting;
  private readonly views: View[];

  constructor(paper: Paper, sitting: Sitting, views: View[]) {
    this.paper = paper;
    this.sitting = sitting;
    this.views = views;
    this.subjects = views.map(({ subject }) => subject);
    const total = views.reduce((sum, view) => sum + this.planned(view).expected.length, 0);
    const nouns = new Set(views.map((view) => this.set(view).noun));
    const isPlayed = views.every(({ subject }) => isProgram(subject));
    this.extent =
      total > 1
        ? `${total.toLocaleString("en-US")} ${isPlayed ? "runs" : nouns.size === 1 ? [...nouns][0] : "cases"}`
        : undefined;
    this.throwsDice = views.some((view) => this.planned(view).cases?.some(({ throws }) => throws.length > 0));
  }

  async attempt(remedy: Remedy, only?: CaseFailure[]): Promise<Attempt<CaseFailure>> {
    const attempt: Attempt<CaseFailure> = { failures: [], entered: [], corrected: [], sideEffects: [] };
    for (const view of this.views) {
      const again = only?.filter((failure) => failure.view === view);
      if (again?.length === 0) continue;
      const ats = again?.map((failure) => failure.case.at);
      // Once a case has overrun, each further set would cost as much again.
      if (attempt.failures.some(({ overran }) => overran)) {
        for (const at of ats ?? range(this.planned(view).expected.length))
          attempt.failures.push(this.unrun(view, { at, expected: { values: [] }, setup: { at } }));
        continue;
      }
      const { entered, differing } = await this.sitting.run(view.set, remedy, ats);
      attempt.entered.push(...entered);
      for (const one of differing) {
        const comparison = one.seen && (await this.compare(view, one, remedy));
        if (comparison) this.record(attempt, view, one, comparison);
        else attempt.failures.push(this.unrun(view, one));
      }
    }
    return attempt;
  }

  liesIn({ view, case: { at }, mismatch }: CaseFailure, method: MethodKey): boolean {
    const { program } = this.paper;
    if (mismatch?.kind === "problem") {
      const [place, home] = [program.locate(mismatch.problem.frames ?? []), locationOf(method, program)];
      return Boolean(
        place && home && place.file === home.file && place.line >= home.line && place.line <= (home.endLine ?? 0),
      );
    }
    if (!mismatch || !("text" in mismatch)) return false;
    const own = this.planned(view).cases?.[at]?.effects.filter((effect) => effect.method === method) ?? [];
    const prompts = own
      .flatMap(({ out = "" }) => out.split("\n").map((line) => gist(line.split(TYPED_START)[0] ?? "")))
      .filter(Boolean);
    return [mismatch.text.expectedLine, mismatch.text.actualLine].some((line) =>
      prompts.some((prompt) => gist(line ?? "").startsWith(prompt)),
    );
  }

  /** With every draw the same, only the clock is left to make two runs differ. */
  async doubt([failure]: CaseFailure[], remedy: Remedy): Promise<string | undefined> {
    if (!failure?.case.seen || !this.throwsDice || failure.mismatch?.kind === "problem" || !isProgram(failure.subject))
      return undefined;
    const runs = await this.sitting.replay(
      failure.view.set,
      remedy,
      range(6).map((seed) => ({ ...failure.case.setup, seed, stream: [LEVELS / 2] })),
    );
    if (new Set(runs.map(({ out }) => out)).size === 1) return undefined;
    return "The program's dice do not come from a source that the grader can steer, so its output could not be compared.";
  }

  private async compare(view: View, one: Differing, remedy: Remedy): Promise<Comparison> {
    const [set, planned] = [this.set(view), this.planned(view)];
    const thrown = planned.cases?.[one.at]?.throws.flatMap(({ faces }) => faces) ?? [];
    const args = argumentsOf(set.steps.at(-1)?.expression, inputsAt(set.domains, one.at));
    const pair = {
      expected: one.expected,
      actual: one.seen ?? one.expected,
      args,
      changesArguments: planned.changesArguments,
      throwsDice: thrown.length > 0,
    };
    const comparison = compareCase(pair, view, this.paper.spec);
    const { mismatch } = comparison;
    const throwing = this.paper.plan.throwers[view.subject];
    if (mismatch?.kind !== "argument" || !throwing || !Array.isArray(mismatch.actual)) return comparison;

    // The steering may be at fault and not the method, which is right if it keeps just the dice that it should.
    const kept = without(mismatch.expected, thrown);
    if (without(kept, mismatch.actual).length > 0) return comparison;
    const free = await this.sitting.replay(
      view.set,
      remedy,
      range(FREE_THROWS).map((seed) => ({ ...one.setup, seed, throws: [] })),
    );
    const always = free.reduce(
      (common, { after = args }) => without(common, without(common, after[throwing.into] as Value[])),
      mismatch.actual,
    );
    const steering = await this.sitting.steeringOf(view.subject, remedy);
    if (!sameValue(sorted(always), sorted(kept)) && !steering.survey.hasOwnSequence) return comparison;
    steering.failed = true;
    return compareCase({ ...pair, actual: { ...pair.actual, after: one.expected.after } }, view, this.paper.spec);
  }

  private record(attempt: Attempt<CaseFailure>, view: View, one: Differing, comparison: Comparison): void {
    const { mismatch, format, sideEffect, difference } = comparison;
    const { spec, program } = this.paper;
    const words = (what: Mismatch): Explanation => {
      const played = this.planned(view).cases?.[one.at];
      const scene = {
        spec,
        program,
        view,
        at: one.at,
        played: played && { ...played, input: one.setup.input ?? [] },
        read: one.seen?.read ?? 0,
      };
      return { ...explain(what, scene), difference };
    };
    if (mismatch) {
      const needs =
        mismatch.kind === "value" || (mismatch.kind === "argument" && this.throwsDice) ? "correct" : "replace";
      const overran = mismatch.kind === "problem" && OVERRUNS.includes(mismatch.problem.kind);
      attempt.failures.push({ ...this.unrun(view, one), needs, overran, mismatch, explain: () => words(mismatch) });
      return;
    }
    attempt.corrected.push(...(one.seen?.corrected ?? []).filter((key) => !attempt.corrected.includes(key)));
    if (format) attempt.format ??= words(format);
    if (sideEffect && !attempt.sideEffects.some(([key]) => key === view.subject))
      attempt.sideEffects.push([view.subject, words(sideEffect)]);
  }

  private unrun(view: View, one: Differing): CaseFailure {
    return { id: `${view.set} ${one.at}`, subject: view.subject, needs: "correct", overran: false, view, case: one };
  }

  private set(view: View): CaseSet {
    return this.paper.spec.caseSets[view.set] as CaseSet;
  }

  private planned(view: View): PlannedSet {
    return this.paper.plan.sets[view.set] as PlannedSet;
  }
}
