import { type Notation, SPEC_NOTATION, showMethod, showValue, withArticle } from "../../model/notation.ts";
import type { CaseSetup, Observation, ProblemKind } from "../../model/protocol.ts";
import type { Difference, Location } from "../../model/result.ts";
import { signatureOf } from "../../model/spec.ts";
import { calledIn } from "../../model/steps.ts";
import { typedIn, withoutTyping } from "../../model/transcript.ts";
import { unitTestOf } from "../../model/unit-tests.ts";
import { kindOf } from "../../model/value-type.ts";
import { hasTag, type Thrown } from "../../model/values.ts";
import type { Mismatch, Scene } from "../compare/comparison.ts";
import { describeCase, describePrinting } from "./describe-case.ts";
import { describeText } from "./describe-text.ts";
import { explainTest } from "./explain-test.ts";
import { explainProblem } from "./problems.ts";

/** One failure in words. */
export interface Explanation {
  /** The input and what happened, as whole sentences. */
  text: string;
  /** The same for all who fail in this way. */
  mistake: string;
  /** What a spec's hints are matched against, written as a spec writes it. */
  on: string;
  got?: string;
  expected?: string;
  /** Set where the program did not run to its end, so that hints about its answers would mislead. */
  problem?: ProblemKind;
  advice?: string;
  location?: Location;
  difference?: Difference;
  errorOutput?: string;
}

/** A case, with what this submission was given in it and what it did. */
export interface Played extends Scene {
  setup?: CaseSetup;
  seen?: Observation;
}

/** What every kind of explanation is made from. */
interface Context extends Played {
  notation: Notation;
  name: string;
  call: string;
  after: string;
}

type Words = Omit<Explanation, "on">;
type Of<Kind> = Extract<Mismatch, { kind: Kind }>;

export function explain(mismatch: Mismatch, scene: Played): Explanation {
  const { notation } = scene.bed.program;
  const isPrinted = ["output", "demand", "prints"].includes(mismatch.kind);
  const describe = (form: Notation) =>
    isPrinted ? describePrinting(mismatch, scene, form) : describeCase(mismatch.step, scene, form);
  const context = {
    ...scene,
    notation,
    name: showMethod(scene.view.subject, notation),
    ...describe(notation),
  };
  const asInSpec = describe(SPEC_NOTATION);
  return {
    on: asInSpec.call + asInSpec.after,
    errorOutput: scene.seen?.err?.trimEnd() || undefined,
    ...wordsFor(mismatch, context),
  };
}

function wordsFor(mismatch: Mismatch, context: Context): Words {
  const { name, call, after, notation, seen } = context;
  const plainly = (what: string, general = what): Words => ({
    text: `${call} ${what}${after}.`,
    mistake: `${name} ${general}`,
  });
  const printed = (): string => showValue(withoutTyping(seen?.out ?? "").trim());
  switch (mismatch.kind) {
    case "problem":
      return stopped(mismatch, context);
    case "value":
      return hasTag(mismatch.expected, "thrown")
        ? wrongException(mismatch, mismatch.expected, context)
        : wrongValue(mismatch, context);
    case "argument":
      return wrongArgument(mismatch, context);
    case "output":
      return wrongOutput(mismatch, context);
    case "file": {
      const { name: file, text } = mismatch;
      if (!text) return plainly(`did not write the file ${file}`);
      const lines = { got: text.actualLine, expected: text.expectedLine };
      if (seen?.files?.[file] === "")
        return {
          ...plainly(`left the file ${file} empty`),
          ...lines,
          advice: "If you do write to it, close it once all is written.",
        };
      const what = describeText(text, { notation, verb: "wrote", when: ` in ${file}` });
      return {
        ...plainly(text.verdict === "format" ? `${what} in ${file}` : what, `writes the wrong text to ${file}`),
        ...lines,
      };
    }
    case "order": {
      const { expected, actual: got } = mismatch;
      const mistake = `${name} asks ${showValue(got)} where it should ask ${showValue(expected)}`;
      return {
        got,
        expected,
        mistake,
        text: `${mistake}. Its results are right, so change only the order of its questions.`,
      };
    }
    case "exit":
      return plainly(
        `ended with the exit code ${mismatch.actual}, expected ${mismatch.expected === "nonzero" ? "any code but 0" : mismatch.expected}`,
      );
    case "demand":
      return {
        ...plainly(`printed ${printed()}, which does not ${mismatch.unmet}`, `prints what does not ${mismatch.unmet}`),
        got: printed(),
      };
    case "rejected": {
      const called = signatureOf(context.bed.spec, calledIn(context.cases.set.steps[mismatch.step]));
      const got =
        mismatch.result === null && called?.returns === "void" ? printed() : showValue(mismatch.result, notation);
      const { text, mistake } = plainly(
        `gave ${got}, which is not a right answer`,
        "gives an answer that the checker refuses",
      );
      return { text: `${text} ${mismatch.says.replace(/[^.!?]$/, "$&.")}`.trim(), mistake, got };
    }
    case "closes":
      return {
        text: `${name} closes a reader of the keyboard, and nothing can be read after that.`,
        mistake: `${name} closes the input`,
      };
    case "prints":
      return {
        got: mismatch.printed,
        expected: "",
        text: `${call} printed ${showValue(mismatch.printed)}; it should print nothing there.`,
        mistake: `${name} prints`,
      };
  }
}

function stopped({ problem, text }: Of<"problem">, { bed, cases, view, seen, name, call, after }: Context): Words {
  const test = unitTestOf(bed.spec, calledIn(cases.set.steps[problem.step]));
  if (test) return explainTest(problem, test, call, bed);
  const { what, ...more } = explainProblem(problem, view.subject, bed, {
    inputEnds: cases.set.endOfInput,
    typed: typedIn(seen?.out ?? ""),
  });
  const { actualLine: got, expectedLine: expected } = text ?? {};
  const instead = got
    ? ` It asked ${showValue(got)} where ${expected === undefined ? "it should have ended" : `${showValue(expected)} was expected`}.`
    : "";
  // Which case the time ran out in is chance.
  return {
    ...more,
    got,
    expected,
    text: `${problem.kind === "slow" ? `${name} ${what}` : `${call} ${what}${after}`}.${instead}`,
  };
}

function wrongValue(
  { step, expected, actual }: Of<"value">,
  { bed, cases, view, call, after, notation, seen }: Context,
): Words {
  const called = calledIn(cases.set.steps[step]);
  const isPrimitive = !["named", "any"].includes(kindOf(signatureOf(bed.spec, called)?.returnType ?? { name: "void" }));
  const got = (form: Notation): string => (actual === null && isPrimitive ? form.nothing : showValue(actual, form));
  const mistake = `${call}${view.element === undefined ? "" : `[${view.element}]`} ${called ? "returned" : "is"} ${got(notation)}, expected ${showValue(expected, notation)}${after}`;
  const advice =
    actual === null && seen?.out && !cases.planned.cases ? "Printing a value does not return it." : undefined;
  return { got: got(SPEC_NOTATION), expected: showValue(expected), mistake, text: `${mistake}.`, advice };
}

function wrongException(
  { step, actual }: Of<"value">,
  expected: Thrown,
  { bed, view, call, after, notation, seen }: Context,
): Words {
  const [name = ""] = expected.thrown;
  const wanted =
    withArticle(notation.exception?.(name) ?? name) +
    (view.message === undefined ? "" : ` whose message holds ${showValue(view.message)}`);
  const said =
    hasTag(actual, "thrown") && view.message !== undefined
      ? ` with the message ${showValue(actual.message ?? "")}`
      : "";
  const did =
    actual === null
      ? "threw nothing"
      : `${hasTag(actual, "thrown") ? "threw" : "returned"} ${showValue(actual, notation)}${said}`;
  const mistake = `${call} ${did}, but must throw ${wanted}${after}`;
  const location = bed.program.locate(seen?.problems?.find((problem) => problem.step === step)?.frames ?? []);
  return { got: showValue(actual), expected: showValue(expected), mistake, text: `${mistake}.`, location };
}

function wrongArgument(
  { expected, actual, shouldKeep }: Of<"argument">,
  { cases, name, call, after, notation }: Context,
): Words {
  const what = Array.isArray(expected) ? "the array" : "its argument";
  const sentence = `${call} left ${what} as ${showValue(actual, notation)}, expected ${showValue(expected, notation)}${after}`;
  return {
    got: showValue(actual),
    expected: showValue(expected),
    text: `${sentence}.`,
    advice: shouldKeep ? "The caller still needs those values, so work on a copy." : undefined,
    mistake: cases.planned.cases ? `${name} left the wrong values in ${what}` : sentence,
  };
}

function wrongOutput(
  { text, leftInput }: Of<"output">,
  { cases, at, setup, seen, name, call, after, notation }: Context,
): Words {
  const input = setup?.input ?? cases.planned.cases?.[at]?.input ?? [];
  const last = input[text.answersBefore - 1];
  const context = {
    notation,
    verb: "printed",
    when: last === undefined ? "" : ` after the answer ${showValue(last)}`,
    errorOutput: seen?.err,
  };
  const unread = leftInput
    ? ` It ended with input left: it never read ${showValue(input[seen?.read ?? 0] ?? "")}.`
    : "";
  const { expectedLine: expected = "", actualLine: got = "" } = text;
  const mistake = `${name} ${describeText(text, { ...context, when: text.actualLine === undefined && leftInput ? context.when : "" })}`;
  return {
    got,
    expected,
    text: `${call} ${describeText(text, context)}${after}.${unread}`,
    mistake: cases.planned.cases ? withoutFigures(mistake, expected, got) : mistake,
  };
}

/** Runs differ in their numbers, but a wrong word is one mistake in all of them. */
function withoutFigures(mistake: string, expectedLine: string, actualLine: string): string {
  const blank = (line: string): string => line.replace(/\d+([ .]\d+)*/g, "N");
  return expectedLine !== actualLine && blank(expectedLine) === blank(actualLine)
    ? `Wrong numbers in ${showValue(blank(expectedLine))}`
    : blank(mistake);
}
