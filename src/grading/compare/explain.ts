import type { Program } from "../../languages/language.ts";
import { inputsAt } from "../../model/domains.ts";
import type { PlannedCase } from "../../model/plan.ts";
import type { Expression, ProblemKind } from "../../model/protocol.ts";
import type { Difference, Location } from "../../model/result.ts";
import { isProgram, parseKey, programOf } from "../../model/signature.ts";
import type { CaseSet, Hint, Spec, View } from "../../model/spec.ts";
import type { Mismatch } from "./compare.ts";
import { adviceFor, describeProblem } from "./problems.ts";
import { showMethod, showStep, showValue } from "./show.ts";

/** One failure in words. */
export interface Explanation {
  /** The input and what happened, as whole sentences. */
  text: string;
  /** The same for all who fail in this way. */
  mistake: string;
  /** What a spec's hints are matched against. */
  on: string;
  got?: string;
  expected?: string;
  /** Set where the program did not run to its end, so that hints about its answers would mislead. */
  problem?: ProblemKind;
  advice?: string;
  location?: Location;
  difference?: Difference;
}

export interface Scene {
  spec: Spec;
  program: Program;
  view: View;
  at: number;
  played?: PlannedCase;
  /** How many lines the program read. */
  read: number;
}

export function explain(mismatch: Mismatch, scene: Scene): Explanation {
  const { spec, program, view, played } = scene;
  const { call, after } = describeCase(mismatch.step, scene);
  const on = call + after;
  const name = showMethod(view.subject);
  switch (mismatch.kind) {
    case "problem": {
      const { problem } = mismatch;
      const location = program.locate(problem.frames ?? []);
      // Which case the time ran out in is chance.
      const what = problem.kind === "slow" ? name : call;
      const { actualLine: got, expectedLine: expected } = mismatch.text ?? {};
      const instead =
        got &&
        ` It asked ${showValue(got)} where ${expected === undefined ? "it should have ended" : `${showValue(expected)} was expected`}.`;
      const text = `${what} ${describeProblem(problem, spec.limits, location)}${problem.kind === "slow" ? "" : after}.${instead ?? ""}`;
      const general = describeProblem({ ...problem, detail: problem.detail?.split(":")[0] }, spec.limits);
      return {
        on,
        got,
        expected,
        text,
        mistake: `${name} ${general}`,
        problem: problem.kind,
        advice: adviceFor(problem),
        location,
      };
    }
    case "value": {
      const [got, expected] = [
        mismatch.actual === null ? "nothing" : showValue(mismatch.actual),
        showValue(mismatch.expected),
      ];
      const mistake = `${call}${view.element === undefined ? "" : `[${view.element}]`} ${call.endsWith(")") ? "returned" : "is"} ${got}, expected ${expected}${after}`;
      return { on, got, expected, mistake, text: `${mistake}.` };
    }
    case "argument": {
      const [got, expected] = [showValue(mismatch.actual), showValue(mismatch.expected)];
      const text = `${call} left the array as ${got}, expected ${expected}${after}.`;
      const advice = mismatch.shouldKeep ? "The caller still needs those values, so work on a copy." : undefined;
      return {
        on,
        got,
        expected,
        text,
        advice,
        mistake: played ? `${name} left the wrong values in the array` : text.slice(0, -1),
      };
    }
    case "closes":
      return {
        on,
        text: `${name} closes a reader of the keyboard, and nothing can be read after that.`,
        mistake: `${name} closes the input`,
      };
    case "prints":
      return {
        on,
        got: mismatch.printed,
        expected: "",
        text: `${call} printed ${showValue(mismatch.printed)}; it should print nothing there.`,
        mistake: `${name} prints`,
      };
    default: {
      const { expectedLine, actualLine } = mismatch.text;
      const [expected, got] = [expectedLine, actualLine].map((line) =>
        line === undefined ? "nothing more" : showValue(line),
      );
      const last = mismatch.text.answersBefore > 0 ? played?.input[mismatch.text.answersBefore - 1] : undefined;
      const when = last === undefined ? "" : ` after the answer ${showValue(last)}`;
      const never = showValue(played?.input[scene.read] ?? "");
      const unread = mismatch.kind === "inputLeft" ? ` It ended with input left: it never read ${never}.` : "";
      const mistake = `${name} printed ${got} instead of ${expected}${actualLine === undefined && unread ? when : ""}`;
      const text = `${call} printed ${got}${when}, expected ${expected}${after}.${unread}`;
      return {
        on,
        got: actualLine ?? "",
        expected: expectedLine ?? "",
        text,
        mistake: played ? withoutFigures(mistake, expectedLine, actualLine) : mistake,
      };
    }
  }
}

/** The hint for this kind of mistake. A value must match whole; a line of output need only hold the text. */
export function hintFor({ on, got, expected, problem, advice }: Explanation, hints: Hint[]): string | undefined {
  const fits = (wanted: string | undefined, actual: string | undefined): boolean =>
    wanted === undefined || wanted === actual || (!/^-?[\d.]*$/.test(wanted) && Boolean(actual?.includes(wanted)));
  if (advice || (problem && problem !== "starved")) return advice;
  return hints.find((hint) => fits(hint.on, on) && fits(hint.got, got) && fits(hint.expected, expected))?.say;
}

/** Games differ in their dice, but a wrong word is one mistake in all of them. */
function withoutFigures(mistake: string, expectedLine = "", actualLine = ""): string {
  const [expected, actual] = [expectedLine, actualLine].map((line) => line.replace(/\d+( \d+)*/g, "N"));
  return expected === actual ? `Wrong numbers in ${showValue(expected ?? "")}` : mistake.replace(/\d+( \d+)*/g, "N");
}

function describeCase(step: number, { spec, view, at, played }: Scene): { call: string; after: string } {
  const set = spec.caseSets[view.set] as CaseSet;
  const inputs = inputsAt(set.domains, at);
  const shown = set.steps.map((one) => showStep(one, inputs, spec.className));
  const thrown = played?.throws.map(({ faces }) => faces.join(" ")).join(", then ");
  const typed = played?.input.map((line) => line || "an empty line").join(", ");
  const script = [
    thrown && `${isProgram(view.subject) ? "dice" : "new dice:"} ${thrown}`,
    typed && `answer${played?.input.length === 1 ? "" : "s"} ${typed}`,
  ]
    .filter(Boolean)
    .join("; ");
  const isOwnProgram = view.subject === programOf(spec.className);
  const call = set.name ?? (isOwnProgram ? "The program" : (shown[step] ?? parseKey(view.subject).name));

  // Of a long sequence, only the steps that made this step's objects, and the check's own, are of interest.
  const used = variablesIn(set.steps[step]?.expression);
  const makers = used.map((name) => set.steps.findLastIndex(({ save }, earlier) => save === name && earlier < step));
  const own = view.steps.filter((earlier) => earlier < step && !(view.anyOf && view.compared.includes(earlier)));
  const before = [...new Set([...makers, ...own])].sort((a, b) => a - b).map((earlier) => shown[earlier]);
  return { call, after: `${before.length > 0 ? `, after ${before.join("; ")}` : ""}${script ? ` (${script})` : ""}` };
}

function variablesIn(expression: Expression | undefined): string[] {
  if (!expression) return [];
  if ("variable" in expression) return [expression.variable];
  return ["on" in expression ? expression.on : undefined, ...("args" in expression ? expression.args : [])].flatMap(
    variablesIn,
  );
}
