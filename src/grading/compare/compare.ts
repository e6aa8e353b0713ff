import { type Observation, type Problem, TYPED_END, type Value } from "../../model/protocol.ts";
import type { Difference } from "../../model/result.ts";
import { isProgram } from "../../model/signature.ts";
import type { Spec, View } from "../../model/spec.ts";
import { onScreen, withoutTyping } from "../../model/transcript.ts";
import { compareText, gist, type TextComparison } from "./text.ts";
import { sameValue, sorted } from "./values.ts";

export type Mismatch =
  | { kind: "problem"; step: number; problem: Problem; text?: TextComparison }
  | { kind: "value"; step: number; expected: Value; actual: Value }
  | { kind: "argument"; step: number; expected: Value[]; actual: Value; shouldKeep: boolean }
  | { kind: "output" | "inputLeft"; step: number; text: TextComparison }
  | { kind: "closes"; step: number }
  | { kind: "prints"; step: number; printed: string };

export interface Comparison {
  mismatch?: Mismatch;
  /** Right but for letter case or spacing. */
  format?: Mismatch;
  /** No fault in itself, but it may spoil a caller: stray output, or an argument left in another order. */
  sideEffect?: Mismatch;
  difference?: Difference;
}

export interface Pair {
  expected: Observation;
  actual: Observation;
  /** The arguments of the last call, before it. */
  args: Value[];
  changesArguments: boolean;
  throwsDice: boolean;
}

const MAX_SHOWN_CHARS = 4000;

/** Judges one case, as far as one check looks at it. */
export function compareCase(pair: Pair, view: View, spec: Spec): Comparison {
  const values = view.compared.map((step) => compareValue(pair, step, view, spec));
  if (view.anyOf)
    return values.find(({ mismatch }) => !mismatch)
      ? {}
      : (values.find(({ mismatch }) => mismatch?.kind === "value") ?? values[0] ?? {});

  const problem = problemIn(pair.actual, view);
  const isLast = view.steps.at(-1) === pair.expected.values.length - 1;
  const output = isLast ? compareOutput(pair, view, spec) : {};
  if (problem) {
    // A program that went wrong earlier runs out of input only as a result.
    const wentWrongEarlier =
      problem.kind === "starved" && output.mismatch?.kind === "output" && !output.mismatch.text.atEnd;
    const isRepeatable = !["time", "slow", "memory", "threads", "killed"].includes(problem.kind);
    const difference = isRepeatable && pair.expected.out ? output.difference : undefined;
    const text = problem.kind === "starved" && output.mismatch?.kind === "output" ? output.mismatch.text : undefined;
    return wentWrongEarlier ? output : { mismatch: { kind: "problem", step: problem.step, problem, text }, difference };
  }
  const all = [output, ...values, ...(isLast ? pair.args.map((_, at) => compareArgument(pair, at, view, spec)) : [])];
  if (pair.actual.closedInput) all.push({ sideEffect: { kind: "closes", step: view.steps.at(-1) ?? 0 } });
  const wrong = all.find(({ mismatch }) => mismatch);
  return (
    wrong ?? { sideEffect: all.find(({ sideEffect }) => sideEffect)?.sideEffect, ...all.find(({ format }) => format) }
  );
}

function problemIn({ problems = [], values }: Observation, { steps }: View): Problem | undefined {
  const wasReached = (steps.at(-1) ?? 0) < values.length;
  return problems.find(({ step }) => steps.includes(step)) ?? (wasReached ? undefined : problems.at(-1));
}

function compareValue(pair: Pair, step: number, view: View, spec: Spec): Comparison {
  const problem = problemIn(pair.actual, { ...view, steps: [step] });
  if (problem) return { mismatch: { kind: "problem", step, problem } };
  const [whole = null, returned = null] = [pair.expected.values[step], pair.actual.values[step]];
  const part = (value: Value): Value =>
    view.element !== undefined && Array.isArray(value) ? (value[view.element] ?? null) : value;
  const [expected, actual] = [part(whole), part(returned)];
  const mismatch: Mismatch = { kind: "value", step, expected, actual };
  if (typeof expected !== "string" || typeof actual !== "string")
    return sameValue(expected, actual) ? {} : { mismatch };
  return byVerdict(
    compareText(expected, actual, []).verdict,
    mismatch,
    { expected, actual: actual.slice(0, MAX_SHOWN_CHARS) },
    isExact(view, spec),
  );
}

function isExact(view: View, spec: Spec): boolean {
  return view.exact || spec.deductions.format === undefined;
}

function byVerdict(
  verdict: TextComparison["verdict"],
  mismatch: Mismatch,
  difference: Difference,
  exact: boolean,
): Comparison {
  if (verdict === "same") return {};
  return verdict === "format" && !exact ? { format: mismatch, difference } : { mismatch, difference };
}

function compareOutput({ expected, actual }: Pair, view: View, spec: Spec): Comparison {
  const step = view.steps.at(-1) ?? 0;
  const isMethod = !isProgram(view.subject);
  let [wanted = "", printed = ""] = [expected.out, actual.out].map((out) => skipUntil(out ?? "", view.skipUntil));
  if (wanted === printed) return {};
  if (!wanted && isMethod) {
    const prints: Mismatch = { kind: "prints", step, printed: onScreen(printed).trim().split("\n")[0] ?? "" };
    return !prints.printed ? {} : view.silent ? { mismatch: prints } : { sideEffect: prints };
  }

  // What a method prints after its last answer may be its share of the program's output, which another check judges.
  let sideEffect: Mismatch | undefined;
  if (
    isMethod &&
    wanted.endsWith(`${TYPED_END}\n`) &&
    actual.read === expected.read &&
    !actual.problems &&
    !actual.sawEnd
  ) {
    const end = printed.lastIndexOf(TYPED_END) + 2;
    if (printed.slice(end).trim())
      sideEffect = { kind: "prints", step, printed: printed.slice(end).trim().split("\n")[0] ?? "" };
    printed = printed.slice(0, end);
  }
  let text = compareText(wanted, printed, spec.output.eitherOrder);
  if (text.verdict === "different" && actual.sawEnd && !actual.problems) {
    [wanted, printed] = [withoutTyping(wanted), withoutTyping(printed)];
    text = compareText(wanted, printed, spec.output.eitherOrder);
  }
  const stoppedReading =
    text.verdict === "different" &&
    !actual.problems &&
    (actual.read ?? 0) < (expected.read ?? 0) &&
    text.answersBefore === (actual.read ?? 0);
  const difference = { expected: onScreen(text.expected), actual: onScreen(printed).slice(0, MAX_SHOWN_CHARS) };
  return {
    sideEffect,
    ...byVerdict(
      text.verdict,
      { kind: stoppedReading ? "inputLeft" : "output", step, text },
      difference,
      isExact(view, spec),
    ),
  };
}

function skipUntil(output: string, beginning: string | undefined): string {
  if (!beginning) return output;
  const lines = output.split("\n");
  return lines
    .slice(
      Math.max(
        0,
        lines.findIndex((line) => gist(line).includes(gist(beginning))),
      ),
    )
    .join("\n");
}

function compareArgument(pair: Pair, at: number, view: View, spec: Spec): Comparison {
  const before = pair.args[at];
  if (!Array.isArray(before) || isProgram(view.subject)) return {};
  const expected = (pair.expected.after?.[at] ?? before) as Value[];
  const actual = pair.actual.after?.[at] ?? before;
  if (sameValue(expected, actual) || (spec.maySortArguments && sameValue(sorted(expected), actual))) return {};
  const mismatch: Mismatch = {
    kind: "argument",
    step: view.steps.at(-1) ?? 0,
    expected,
    actual,
    shouldKeep: !pair.changesArguments,
  };
  if (!Array.isArray(actual) || !sameValue(sorted(expected), sorted(actual))) return { mismatch };
  if (!pair.changesArguments) return { sideEffect: mismatch };
  return pair.throwsDice && spec.maySortArguments ? {} : { mismatch };
}
