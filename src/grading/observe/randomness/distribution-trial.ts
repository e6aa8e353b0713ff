import { inputsAt, range } from "../../../model/domains.ts";
import { showMethod, showValue } from "../../../model/notation.ts";
import { type Observation, OVERRUNS, parseObservation } from "../../../model/protocol.ts";
import type { View } from "../../../model/spec.ts";
import { argumentsOf, type MethodKey } from "../../../model/steps.ts";
import { withoutTyping } from "../../../model/transcript.ts";
import type { Value } from "../../../model/values.ts";
import type { Modes } from "../../cases/modes.ts";
import { type Cases, casesAt } from "../../cases/testbed.ts";
import { rulesFor } from "../../compare/comparison.ts";
import { gist, visibleLines } from "../../compare/lines.ts";
import { numbersIn } from "../../compare/numbers.ts";
import { describeCase } from "../../describe/describe-case.ts";
import { type Explanation, explain } from "../../describe/explain.ts";
import type { CaseRunner } from "../case-runner.ts";
import { type Attempt, emptyAttempt, type Failure, type Trial } from "../trial.ts";
import { FALSE_ALARM, type Gap, widestGap } from "./distribution.ts";

/** A check that a random result has the range and the spread of the reference's. */
export class DistributionTrial implements Trial {
  readonly subjects: MethodKey[];
  readonly rollsDice = false;
  private readonly runner: CaseRunner;
  private readonly views: View[];

  constructor(runner: CaseRunner, views: View[]) {
    this.runner = runner;
    this.views = views;
    this.subjects = views.map(({ subject }) => subject);
  }

  async attempt(modes: Modes): Promise<Attempt> {
    const attempt = emptyAttempt();
    for (const view of this.views) {
      const cases = casesAt(this.runner.bed, view.set);
      const runs = cases.set.domains.at(-1)?.length ?? 1;
      const groups = cases.planned.expected.length / runs;
      for (const group of range(groups)) {
        const ats = range(runs)
          .map((run) => group * runs + run)
          .filter((at) => cases.planned.expected[at]);
        const failure = ats.length > 0 && (await this.judge(view, ats, modes, attempt, groups * this.views.length));
        if (failure) return { ...attempt, failures: [failure] };
      }
    }
    return attempt;
  }

  /** Judges the runs of one combination of inputs. */
  private async judge(
    view: View,
    ats: number[],
    modes: Modes,
    attempt: Attempt,
    groups: number,
  ): Promise<Failure | undefined> {
    const { bed } = this.runner;
    const cases = casesAt(bed, view.set);
    // Seeds that the reference did not have make the two samples independent, as the bound assumes.
    const setups = (await this.runner.setUp(cases, ats, modes))?.map((setup) => ({
      ...setup,
      seed: (setup.seed ?? 0) + cases.planned.expected.length,
    }));
    const { lines, entered } = await this.runner.put(cases, modes, {
      cases: setups,
      state: bed.program.keepsState ? undefined : "mayShare",
    });
    const seen = lines.map(parseObservation);
    attempt.entered.push(...entered);
    attempt.corrected.push(...new Set(seen.flatMap(({ corrected = [] }) => corrected)));
    const scene = { bed, cases, view, at: ats[0] ?? 0 };
    const failure = {
      id: "distribution",
      subject: view.subject,
      unsure: [...new Set(seen.flatMap(({ unsure = [] }) => unsure))],
      needs: "replace",
    } as const;
    const problem = seen.find(({ problems }) => problems)?.problems?.[0];
    if (problem)
      return {
        ...failure,
        overran: OVERRUNS.includes(problem.kind),
        wasRefused: problem.kind === "refused",
        explain: async () => explain({ kind: "problem", step: problem.step, problem }, scene),
      };

    const expected = ats.map((at) => parseObservation(cases.planned.expected[at]));
    const resultOf = this.reading(view, cases, expected, scene.at);
    const gap = widestGap(expected.map(resultOf), seen.map(resultOf), FALSE_ALARM / groups);
    if (!gap) return undefined;
    const words = async (): Promise<Explanation> => {
      const { call, after } = describeCase(view.compared.at(-1) ?? 0, scene, bed.program.notation);
      const isPrinted = expected.every(onlyPrints);
      const quoted = isPrinted ? quoteGap(gap, gap.actual > gap.expected ? seen : expected, resultOf) : undefined;
      const what = describeGap(gap, ats.length, isPrinted, quoted);
      return {
        on: call,
        got: what,
        text: `${call} ${what}${after}.`,
        mistake: `${showMethod(view.subject)} has the wrong range or spread`,
      };
    };
    return { ...failure, overran: false, explain: words };
  }

  /** The random result is what the reference returns, or else what it does to an argument, or else what it prints. */
  private reading(view: View, { set }: Cases, expected: Observation[], at: number): (seen: Observation) => Value {
    const returning = view.compared.filter((step) => expected.some(({ values }) => values[step] !== null));
    if (returning.length > 0)
      return ({ values }) =>
        returning.length === 1 ? (values[returning[0] ?? 0] ?? null) : returning.map((step) => values[step] ?? null);
    const before = argumentsOf(set.steps.at(-1)?.expression, inputsAt(set.domains, at));
    const changed = expected
      .find(({ after }) => after)
      ?.after?.findIndex((arg, place) => JSON.stringify(arg) !== JSON.stringify(before[place]));
    if (changed !== undefined) return ({ after = before }) => after[changed] ?? null;
    const byNumbers = rulesFor(view, this.runner.bed.spec).compare === "numbers";
    return ({ out = "" }) =>
      byNumbers
        ? numbersIn(withoutTyping(out)).map(Number)
        : (gist(withoutTyping(out).replace(/(?<=\p{L})\s+(?=\p{L})/gu, "_")).match(/-?\d+(\.\d+)?|\p{L}+/gu) ?? []).map(
            (word) => (/\d/.test(word) ? Number(word) : word),
          );
  }
}

function onlyPrints({ values, after }: Observation): boolean {
  return !after && values.every((value) => value === null);
}

/** A student does not count the words of an output, so a gap at one of its places is told by a line that shows it. */
function quoteGap({ feature }: Gap, runs: Observation[], resultOf: (seen: Observation) => Value): string | undefined {
  const { place } = feature;
  const wordsIn = (out: string): Value[] => [resultOf({ values: [], out })].flat();
  const shows = (words: Value[]): boolean => {
    if (feature.kind === "repeats") return words[feature.place] === words[feature.place - 1];
    if (place === undefined) return feature.kind === "is" && JSON.stringify(words) === JSON.stringify(feature.value);
    if (feature.kind === "atMost") return Number(words[place]) <= feature.value;
    return feature.kind === "atLeast" ? Number(words[place]) >= feature.value : words[place] === feature.value;
  };
  const out = runs.find((run) => shows(wordsIn(run.out ?? "")))?.out;
  if (out === undefined) return undefined;
  const lines = visibleLines(withoutTyping(out));
  if (place === undefined) return showValue(lines.join("\n"));
  let words = 0;
  const row = lines.findIndex((line) => {
    words += wordsIn(line).length;
    return words > place;
  });
  const [line, where] = [showValue(lines[row] ?? ""), lines.length > 1 ? ` as line ${row + 1}` : ""];
  if (feature.kind === "repeats") return `one value twice in a row (as in ${line}${where})`;
  const range = { atMost: " or less", atLeast: " or more", is: "", holds: "" }[feature.kind];
  const isWholeLine = !range && numbersIn(lines[row] ?? "").length <= 1;
  return isWholeLine ? line + where : `${showValue(feature.value)}${range} (as in ${line}${where})`;
}

/** A result that is printed has been read as a list of words and numbers. */
function describeGap({ feature, expected, actual }: Gap, runs: number, isPrinted: boolean, quoted?: string): string {
  const gave = isPrinted ? "printed" : "gave";
  const place = feature.place === undefined ? "" : ` in place ${feature.place + 1}`;
  const what = ((): string => {
    if (quoted) return quoted;
    if (feature.kind === "repeats") return `the same value in places ${feature.place} and ${feature.place + 1}`;
    const value = showValue(isPrinted && Array.isArray(feature.value) ? feature.value.join(" ") : feature.value);
    if (feature.kind === "is") return value + place;
    if (feature.kind !== "holds") return `${value} or ${feature.kind === "atMost" ? "less" : "more"}${place}`;
    if (typeof feature.value === "boolean")
      return feature.value ? "a result without a repeat in it" : "a result with a repeat in it";
    return Array.isArray(feature.value) ? `the elements ${value}, in some order,` : `a result of length ${value}`;
  })();
  const share = (count: number): string => `${Number(((100 * count) / runs).toPrecision(2))}%`;
  const total = `${runs.toLocaleString("en-US")} runs`;
  const due = expected === runs ? "every time" : `about ${share(expected)} of the time`;
  const did = actual === 0 ? `never ${gave} ${what} in ${total}` : `${gave} ${what} in ${share(actual)} of ${total}`;
  return `${did}, but that should ${expected === 0 ? "never happen" : `happen ${due}`}`;
}
