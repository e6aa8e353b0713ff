import { SPEC_NOTATION, showValue } from "../../model/notation.ts";
import { TYPED_START } from "../../model/protocol.ts";
import type { WrongAnswer, WrongAnswers } from "../../model/result.ts";
import { withoutTyping } from "../../model/transcript.ts";
import { digest } from "../../support/digest.ts";
import type { Mismatch, Pair } from "../compare/comparison.ts";
import { gist } from "../compare/lines.ts";
import { describeCase } from "../describe/describe-case.ts";
import type { Failure } from "./trial.ts";

const CASES_SHOWN = 10;
/** A class is compared on checks with few wrong answers. A spec is hardly ever wrong in more cases than this. */
const MAX_CASES = 300;
const MAX_CHARS = 2000;

/** What a check got wrong, in a form that is the same for all students who answer alike, in any language. */
export function wrongAnswersOf(failures: Failure[]): WrongAnswers | undefined {
  const answers = failures.length > MAX_CASES ? [] : failures.flatMap(({ answer }) => answer?.() ?? []);
  if (answers.length < failures.length) return undefined;
  const inputs = failures.map(({ id }) => id);
  return {
    count: answers.length,
    digest: digest([inputs, answers.map(({ actual }) => actual.toLowerCase().replace(/\s+/g, ""))]),
    inputsDigest: digest(inputs),
    cases: answers.slice(0, CASES_SHOWN),
  };
}

/** Undefined where the case gave no answer, as when it ran out of time. */
export function wrongAnswerIn(pair: Pair, mismatch: Mismatch): WrongAnswer | undefined {
  const [expected, actual] = sidesOf(pair, mismatch)?.map((side) => side.slice(0, MAX_CHARS)) ?? [];
  if (expected === undefined || actual === undefined) return undefined;
  const { call, after } = describeCase(mismatch.step, pair, SPEC_NOTATION);
  return { input: call + after, expected, actual };
}

function sidesOf({ expected, actual, view }: Pair, mismatch: Mismatch): string[] | undefined {
  switch (mismatch.kind) {
    case "value": {
      const said = actual.problems?.find(({ step }) => step === mismatch.step)?.thrown?.message;
      if (view.message !== undefined && said !== undefined)
        return [
          `${showValue(mismatch.expected)} that says ${showValue(view.message)}`,
          `${showValue(mismatch.actual)} that says ${showValue(said)}`,
        ];
      // A later step may be wrong too, and belongs to the answer.
      const steps = view.compared.filter((step) => step > mismatch.step && expected.values[step] !== null);
      return [
        [mismatch.expected, ...steps.map((step) => expected.values[step] ?? null)],
        [mismatch.actual, ...steps.map((step) => actual.values[step] ?? null)],
      ].map((values) => values.map((value) => showValue(value)).join(", then "));
    }
    case "argument":
      return [showValue(mismatch.expected), showValue(mismatch.actual)];
    case "exit":
      return [`exit code ${mismatch.expected}`, `exit code ${mismatch.actual}`];
    case "file":
      return [expected, actual].map(({ files }) => files?.[mismatch.name] ?? "no file");
    case "output":
      return [linesOnlyIn(expected.out, actual.out), linesOnlyIn(actual.out, expected.out)];
    case "problem": {
      const [thrown] = mismatch.problem.thrown?.thrown ?? [];
      const wanted = expected.values[mismatch.step] ?? null;
      return thrown ? [wanted === null ? "no exception" : showValue(wanted), `throws ${thrown}`] : undefined;
    }
    default:
      return undefined;
  }
}

/** Prompts are left out, since students word them in their own ways. Where no line stands out, the order is at fault. */
function linesOnlyIn(out = "", other = ""): string {
  const results = (text: string): string[] =>
    text.split("\n").filter((line) => gist(line) && !line.includes(TYPED_START));
  const [own, theirs] = [results(out), results(other)];
  const only = (these: string[], those: string[]): string[] => {
    const known = new Set(those.map(gist));
    return these.filter((line) => !known.has(gist(line)));
  };
  const standsOut = only(own, theirs).length + only(theirs, own).length > 0;
  if (standsOut) return only(own, theirs).join("\n") || (own.length > 0 ? "no such line" : "nothing");
  return withoutTyping(out).trim() || "nothing";
}
