import { spread } from "../../model/domains.ts";
import { type Observation, OVERRUNS, parseObservation } from "../../model/protocol.ts";
import { isConstructor, isProgram } from "../../model/signature.ts";
import type { CasesTest, View } from "../../model/spec.ts";
import { expressionsIn, type MethodKey, type Step } from "../../model/steps.ts";
import type { Modes } from "../cases/modes.ts";
import { mixedMethods } from "../cases/sequences.ts";
import { caseNumbers, casesAt } from "../cases/testbed.ts";
import { compareCase } from "../compare/compare.ts";
import { type Comparison, type Mismatch, type Pair, rulesFor } from "../compare/comparison.ts";
import { gist, linesOf, printedOn, visibleLines } from "../compare/lines.ts";
import { differsInWording, shareRight } from "../compare/matchers.ts";
import { shareOfValues } from "../compare/values.ts";
import { explain } from "../describe/explain.ts";
import { withoutBlankEnding } from "./blank-ending.ts";
import type { CaseRunner, Differing } from "./case-runner.ts";
import type { Account } from "./evidence.ts";
import { isWithin, missingFrom, stoppedIn } from "./other-methods.ts";
import { outputsBeside } from "./other-outputs.ts";
import { doubtAboutDraws, redrawsTheRightElements } from "./randomness/unsteered.ts";
import { onlyAsksOutOfOrder } from "./reordered.ts";
import { casesUnder } from "./sequences.ts";
import { smallestFailure } from "./shrink.ts";
import { type Attempt, emptyAttempt, type Failure, type Trial } from "./trial.ts";
import { wrongAnswerIn } from "./wrong-answer.ts";

const MAX_SEARCHED = 50;
/** A set of more than `above` cases can be sampled by its first cases and by as many again from all over it. */
const SAMPLE = { above: 1000, first: 12 };

export interface CaseFailure extends Failure {
  view: View;
  case: Differing;
  mismatch?: Mismatch;
}

/** One case of a check. */
export interface CasePick {
  view: View;
  case: { at: number };
}

/** A check that compares cases with the reference's. */
export class CasesTrial implements Trial<CaseFailure> {
  readonly extent: { count: number; noun: string };
  readonly subjects: MethodKey[];
  readonly rollsDice: boolean;
  private readonly runner: CaseRunner;
  private readonly views: View[];
  private readonly credit: CasesTest["credit"];
  /** Set if it is a sample of a larger check. */
  private picks: CasePick[] | undefined;

  constructor(runner: CaseRunner, views: View[], credit?: CasesTest["credit"]) {
    this.runner = runner;
    this.views = views;
    this.credit = credit;
    this.subjects = views.map(({ subject }) => subject);
    const all = views.map((view) => casesAt(runner.bed, view.set));
    const [noun = "cases", ...others] = new Set(all.map(({ set }) => set.noun));
    const count = all.reduce((sum, { planned }) => sum + caseNumbers(planned).length, 0);
    this.extent = { count, noun: this.subjects.every(isProgram) ? "runs" : others.length > 0 ? "cases" : noun };
    this.rollsDice = all.some(({ planned }) => planned.cases?.some(({ rolls }) => rolls.length > 0));
  }

  attempt(modes: Modes, only?: CaseFailure[]): Promise<Attempt<CaseFailure>> {
    return this.attemptOn(only ?? this.picks, modes);
  }

  /** A few of its cases. Undefined if it is small, or gives credit for each case that is right. */
  sample(): CasesTrial | undefined {
    const numbersOf = ({ set }: View): number[] => caseNumbers(casesAt(this.runner.bed, set).planned);
    const view = this.views.find((one) => numbersOf(one).length > SAMPLE.above);
    if (!view || this.credit) return undefined;
    const all = numbersOf(view);
    const ats = [...all.slice(0, SAMPLE.first), ...spread(all.slice(SAMPLE.first), SAMPLE.first)];
    const sample = new CasesTrial(this.runner, [view]);
    sample.picks = ats.map((at) => ({ view, case: { at } }));
    Object.assign(sample.extent, { count: ats.length, noun: `${sample.extent.noun} that were tried` });
    return sample;
  }

  /** Without `only`, on all of the cases. */
  async attemptOn(only: CasePick[] | undefined, modes: Modes): Promise<Attempt<CaseFailure>> {
    const attempt = emptyAttempt<CaseFailure>();
    const countsEachRun = Boolean(this.credit) && this.subjects.every(isProgram);
    const fair = this.views.filter(({ set }) => !lendsToConstructor(casesAt(this.runner.bed, set).set.steps, modes));
    for (const view of fair.length > 0 ? fair : this.views) {
      const ats = only?.filter((failure) => failure.view === view).map((failure) => failure.case.at);
      const { cases, spared } = await casesUnder(modes, view, this.runner.bed);
      // Once a case has overrun, each further set would cost as much again.
      if (!countsEachRun && attempt.failures.some(({ overran }) => overran)) {
        for (const at of ats ?? caseNumbers(cases.planned))
          attempt.failures.push(unrun(view, { at, expected: { values: [] }, setup: { at } }));
        continue;
      }
      const everyCase = Boolean(view.checker ?? view.contains ?? view.matches) || undefined;
      const selection = { only: ats, everyCase };
      const { entered, differing } = await this.runner[countsEachRun ? "runPastLimits" : "run"](
        cases,
        modes,
        selection,
      );
      attempt.entered.push(...entered, ...mixedMethods(cases.set));
      if (differing.length === 0) attempt.corrected.push(...spared);
      const hasDialogue = differing.some(({ seen }) => seen?.read && !seen.problems);
      const printedElsewhere = hasDialogue ? await outputsBeside(view, this.runner.promptSource, modes) : undefined;
      for (const one of differing) {
        const pair = one.seen && {
          bed: this.runner.bed,
          cases,
          view,
          at: one.at,
          expected: one.expected,
          actual: one.seen,
          modes,
          printedElsewhere,
        };
        const comparison = pair && (await this.compare(pair, one));
        const waits = comparison?.mismatch?.kind === "problem" ? comparison.mismatch.problem.waits : undefined;
        if (!pair || !comparison) attempt.failures.push(unrun(view, one));
        else if (waits) attempt.undecided ??= waits;
        else if (comparison.mismatch) attempt.failures.push(this.failure(pair, one, comparison.mismatch, comparison));
        else learnFromPass(attempt, pair, one, comparison);
      }
    }
    return attempt;
  }

  liesIn({ view, case: { at }, mismatch }: CaseFailure, method: MethodKey): boolean {
    const { bed } = this.runner;
    if (mismatch?.kind === "problem") return isWithin(bed.program.locate(mismatch.problem.frames ?? []), method, bed);
    if (mismatch?.kind !== "output") return false;
    const own = casesAt(bed, view.set).planned.cases?.[at]?.effects.filter((effect) => effect.method === method) ?? [];
    const prompts = own
      .flatMap(({ out = "" }) => linesOf(visibleLines(out)).map((line) => gist(printedOn(line) ?? "")))
      .filter(Boolean);
    return [mismatch.text.expectedLine, mismatch.text.actualLine].some((line) =>
      prompts.some((prompt) => gist(line ?? "").startsWith(prompt)),
    );
  }

  async doubt([failure]: CaseFailure[], modes: Modes): ReturnType<typeof doubtAboutDraws> {
    if (!failure?.mismatch || failure.mismatch.kind === "problem") return undefined;
    const cases = casesAt(this.runner.bed, failure.view.set);
    return doubtAboutDraws(
      this.runner,
      cases,
      { ...failure, mismatch: failure.mismatch, setup: failure.case.setup },
      modes,
    );
  }

  private async compare(pair: Pair, { setup }: Differing): Promise<Comparison> {
    const comparison = compareCase(pair);
    const { mismatch } = comparison;
    if (!mismatch)
      return pair.view.checker && pair.bed.checkers ? pair.bed.checkers.judge(pair.view.checker, pair) : comparison;
    const trimmed = await withoutBlankEnding(this.runner, pair, setup);
    if (trimmed) return trimmed;
    const order = await onlyAsksOutOfOrder(this.runner, pair, setup);
    if (order && pair.bed.spec.deductions.prompts !== undefined)
      return { deducted: { deduction: "prompts", mismatch: order } };
    if (order) return { mismatch: order };
    if (mismatch.kind !== "argument" || !(await redrawsTheRightElements(this.runner, pair, setup, mismatch)))
      return comparison;
    return compareCase({ ...pair, actual: { ...pair.actual, after: pair.expected.after } });
  }

  private failure(pair: Pair, one: Differing, mismatch: Mismatch, comparison: Comparison): CaseFailure {
    const { view, expected, actual, bed } = pair;
    const problem = mismatch.kind === "problem" ? mismatch.problem : undefined;
    const overran = Boolean(problem && OVERRUNS.includes(problem.kind));
    const words = async (): Promise<Account> =>
      (!overran && (await smallestFailure(this.runner, pair, mismatch))) || wordsFor(mismatch, pair, one, comparison);
    return {
      ...unrun(view, one),
      subject: (problem && stoppedIn(problem, pair)) ?? view.subject,
      needs:
        (mismatch.kind === "value" && !actual.problems) || (mismatch.kind === "argument" && this.rollsDice)
          ? "correct"
          : "replace",
      unsure: [...(actual.unsure ?? []), ...missingFrom(pair, problem)],
      share: this.credit && this.credit !== "cases" ? shareOf(pair, mismatch, this.credit) : 0,
      isWording: () =>
        mismatch.kind === "order" ||
        (mismatch.kind === "output" &&
          isProgram(view.subject) &&
          !actual.problems &&
          !mismatch.leftInput &&
          !isAnotherAnswer(mismatch.text.actualLine, pair) &&
          differsInWording(expected.out ?? "", actual.out ?? "", rulesFor(view, bed.spec))),
      overran,
      wasRefused: problem?.kind === "refused" || actual.caughtRefusal !== undefined,
      caughtRefusal: actual.caughtRefusal,
      mismatch,
      answer: () => (this.picks ? undefined : wrongAnswerIn(pair, mismatch)),
      explain: words,
    };
  }
}

/** A faulty constructor may spoil what a variable holds, and then its stand-in has nothing sound to store. */
function lendsToConstructor(steps: Step[], modes: Modes): boolean {
  return (
    [...modes.keys()].some(isConstructor) &&
    steps
      .flatMap(({ expression }) => expressionsIn(expression))
      .some(
        (part) =>
          "call" in part &&
          isConstructor(part.call) &&
          modes.has(part.call) &&
          part.args.flatMap(expressionsIn).some((arg) => "variable" in arg),
      )
  );
}

function unrun(view: View, one: Differing): CaseFailure {
  return {
    id: `${view.set} ${one.at}`,
    subject: view.subject,
    needs: "correct",
    overran: false,
    unsure: [],
    view,
    case: one,
  };
}

/** A line that the reference prints only in other cases is a wrong result, though it holds no number. */
function isAnotherAnswer(line: string | undefined, { cases, expected }: Pair): boolean {
  const holdsIt = ({ out = "" }: Observation): boolean => visibleLines(out).includes(line ?? "");
  return (
    Boolean(line) &&
    !holdsIt(expected) &&
    spread(cases.planned.expected, MAX_SEARCHED).map(parseObservation).some(holdsIt)
  );
}

function wordsFor(mismatch: Mismatch, pair: Pair, { setup, seen }: Differing, { difference }: Comparison): Account {
  return { ...explain(mismatch, { ...pair, setup, seen }), difference, corrected: seen?.corrected };
}

/** A case that fails never earns all of its points, even if each of its lines or values is there. */
function shareOf(pair: Pair, mismatch: Mismatch, unit: "lines" | "values"): number {
  const { view, bed, expected, actual } = pair;
  // A crash without an exception is a memory fault, after which the output is right only by luck.
  if (actual.problems?.some(({ kind, thrown }) => kind === "crash" && !thrown)) return 0;
  const [wanted = "", printed = ""] =
    mismatch.kind === "file"
      ? [expected.files?.[mismatch.name] ?? "", actual.files?.[mismatch.name] ?? ""]
      : [expected.out, actual.out];
  const ofValues = mismatch.kind === "value" || mismatch.kind === "problem" ? shareOfValues(pair) : undefined;
  const share = ofValues ?? shareRight(wanted, printed, unit, rulesFor(view, bed.spec));
  return share < 1 ? share : 0.9;
}

function learnFromPass(attempt: Attempt, pair: Pair, one: Differing, comparison: Comparison): void {
  const { deducted, sideEffect, excusedBy = [], undecided } = comparison;
  for (const key of [...(pair.actual.corrected ?? []), ...excusedBy])
    if (!attempt.corrected.includes(key)) attempt.corrected.push(key);
  attempt.undecided ??= undecided;
  if (sideEffect && !attempt.sideEffects.has(pair.view.subject))
    attempt.sideEffects.set(pair.view.subject, wordsFor(sideEffect, pair, one, comparison));
  if (!deducted) return;
  const { deduction, mismatch } = deducted;
  const text = "text" in mismatch && deduction === "format" ? mismatch.text : undefined;
  for (const only of text?.formatFaults ?? [undefined]) {
    const kind = only?.kind ?? deduction;
    const alone = only && text ? ({ ...mismatch, text: { ...text, formatFaults: [only] } } as Mismatch) : mismatch;
    if (!attempt.format.has(kind)) attempt.format.set(kind, { ...wordsFor(alone, pair, one, comparison), deduction });
  }
}
