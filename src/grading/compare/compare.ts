import { OVERRUNS, type Problem } from "../../model/protocol.ts";
import { isProgram } from "../../model/signature.ts";
import { hasTag } from "../../model/values.ts";
import { compareArguments } from "./arguments.ts";
import type { Comparison, Pair } from "./comparison.ts";
import { compareExit, compareFiles, compareOutput } from "./output.ts";
import { withoutClosingPause } from "./prompts/closing-pause.ts";
import { stretchesOf } from "./prompts/stretches.ts";
import { whyUnreadable } from "./unreadable.ts";
import { compareValue } from "./values.ts";

/** Judges one case, as far as one check looks at it. A checker's part of that is left to `Checkers`. */
export function compareCase(pair: Pair): Comparison {
  const comparison = compareAsSeen(isOnlyPaused(pair) ? asIfEnded(pair) : pair);
  const undecided = comparison.mismatch && whyUnreadable(pair, compareAsSeen);
  return undecided ? { undecided } : comparison;
}

/** A program that waits at "Press Enter to exit" asks for more input than the case has, but has done all its work. */
function isOnlyPaused({ view, expected, actual: { problems = [], out = "" } }: Pair): boolean {
  if (!isProgram(view.subject) || problems.length !== 1 || problems[0]?.kind !== "starved") return false;
  const [, pause] = withoutClosingPause(out);
  // "Press Enter to continue" may belong to a loop that never ends, unless the closing output has come before it.
  const hasFinished =
    /exit|quit|close|end|finish/i.test(pause ?? "") ||
    stretchesOf(expected.out ?? "")
      .at(-1)
      ?.trim();
  return Boolean(pause && hasFinished);
}

function asIfEnded(pair: Pair): Pair {
  return { ...pair, actual: { ...pair.actual, problems: undefined, values: pair.expected.values } };
}

function compareAsSeen(pair: Pair): Comparison {
  const { view, cases, expected, actual } = pair;
  if (view.anyOf) {
    const ways = view.compared.map((step) => compareStep(pair, step));
    return ways.some(({ mismatch }) => !mismatch)
      ? {}
      : (ways.find(({ mismatch }) => mismatch?.kind === "value") ?? ways[0] ?? {});
  }
  // Once the making of an object has rightly thrown, there is nothing for the later steps to work on.
  const unmade = view.steps.find((step) => cases.set.steps[step]?.save && hasTag(expected.values[step], "thrown"));
  const isMeaningful = (step: number): boolean => unmade === undefined || step <= unmade;
  const isLast = view.steps.at(-1) === cases.set.steps.length - 1 && !view.checker;
  const output = isLast ? compareOutput(pair) : {};
  const problem = problemIn(pair, view.steps.filter(isMeaningful));
  if (problem) return afterProblem(problem, output, pair);

  const values = view.checker ? [] : view.compared.filter(isMeaningful).map((step) => compareValue(pair, step));
  const all = [
    output,
    ...values,
    ...(isLast ? [...compareArguments(pair), ...compareFiles(pair), compareExit(pair)] : []),
  ];
  if (actual.closedInput) all.push({ sideEffect: { kind: "closes", step: view.steps.at(-1) ?? 0 } });
  const wrong = all.find(({ mismatch }) => mismatch);
  if (wrong) return wrong;
  const first = <Key extends keyof Comparison>(key: Key): Comparison[Key] => all.find((one) => one[key])?.[key];
  return {
    ...all.find(({ deducted }) => deducted),
    sideEffect: first("sideEffect"),
    excusedBy: first("excusedBy"),
    undecided: first("undecided"),
  };
}

function compareStep(pair: Pair, step: number): Comparison {
  const problem = problemIn(pair, [step]);
  return problem ? { mismatch: { kind: "problem", step, problem } } : compareValue(pair, step);
}

/** What stopped one of these steps, or kept them from being reached. Where one is due, an exception is a value. */
function problemIn({ expected, actual: { problems = [], values } }: Pair, steps: number[]): Problem | undefined {
  const real = problems.filter(({ step, thrown }) => !(thrown && hasTag(expected.values[step], "thrown")));
  const wasReached = (steps.at(-1) ?? 0) < values.length;
  return real.find(({ step }) => steps.includes(step)) ?? (wasReached ? undefined : real.at(-1));
}

function afterProblem(problem: Problem, output: Comparison, { expected }: Pair): Comparison {
  const text = problem.kind === "starved" && output.mismatch?.kind === "output" ? output.mismatch.text : undefined;
  // A program that went wrong earlier runs out of input only as a result.
  if (text?.verdict === "different" && !text.atEnd) return output;
  // How much a program prints before its time runs out is chance.
  const difference = expected.out && !OVERRUNS.includes(problem.kind) ? output.difference : undefined;
  return {
    mismatch: { kind: "problem", step: problem.step, problem, text: text?.verdict === "different" ? text : undefined },
    difference,
  };
}
