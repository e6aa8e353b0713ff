import type { Program } from "../../languages/language.ts";
import { inputsAt } from "../../model/domains.ts";
import { showStep, showValue, withArticle } from "../../model/notation.ts";
import type { Observation } from "../../model/protocol.ts";
import { isThrownAs, sameValue } from "../../model/same-value.ts";
import { type CaseSet, type Spec, signatureOf, viewsOf } from "../../model/spec.ts";
import { calledIn } from "../../model/steps.ts";
import { reword, withoutTyping } from "../../model/transcript.ts";
import { findValue, hasTag, type Thrown, type Value } from "../../model/values.ts";
import { isPlayed } from "../cases/setup.ts";
import { rulesFor } from "../compare/comparison.ts";
import { matchText } from "../compare/matchers.ts";
import { withExitText } from "../compare/output.ts";
import { compareText, type TextComparison } from "../compare/text.ts";
import { describeProblem } from "../describe/problems.ts";

interface ReferenceCase {
  spec: Spec;
  set: CaseSet;
  at: number;
  program: Program;
}

/** Where a case may throw, the reference's exception is the value of its step. */
export function withExceptions(seen: Observation, { mayThrow, literal }: CaseSet): Observation {
  if (!mayThrow || !seen.problems) return seen;
  const values = [...seen.values];
  const problems = seen.problems.filter(({ step, thrown }) => {
    if (thrown) values[step] = asWanted(thrown, literal.throws);
    return !thrown;
  });
  return { ...seen, values, problems: problems.length > 0 ? problems : undefined };
}

/** A spec may ask for a more general type than the reference throws. */
function asWanted(thrown: Thrown, wanted: string | undefined): Thrown {
  return wanted === undefined || thrown.thrown[0] === wanted || !isThrownAs(wanted, thrown, thrown)
    ? thrown
    : { thrown: [wanted], message: thrown.message };
}

/** How the reference differs from what the spec's author wrote down, or fails to run the case. */
export function disagreement(seen: Observation, scene: ReferenceCase): string | undefined {
  const { spec, set, program } = scene;
  const [problem] = seen.problems ?? [];
  const misprint =
    problem?.kind === "crash"
      ? undefined
      : misprintIn({ ...seen, out: withExitText(seen) }, scene) && misprintIn(seen, scene);
  if (misprint && (!problem || set.literal.transcript !== undefined)) return misprint;
  if (problem) {
    const fix = {
      starved: 'Add answers to the input, or "endOfInput: true" if it reads to the end',
      crash: 'If it is meant to, add "throws" or "mayThrow". Otherwise correct the case, or the reference',
    }[problem.kind as string];
    const what = describeProblem(problem, spec.limits, program.locate(problem.frames ?? []), program);
    return `The reference ${what}${inCase(scene)}. ${fix ?? "Correct the case, or the reference"}.`;
  }
  if (seen.draws && spec.dice && !isPlayed(set))
    return 'The reference throws dice here. Give the case "rolls" or a "seed".';
  return wrongResult(seen, scene);
}

function misprintIn({ out = "" }: Observation, { spec, set }: ReferenceCase): string | undefined {
  const { transcript, prints } = set.literal;
  const { eitherOrder, reword: changes } = spec.output;
  const text = transcript === undefined ? undefined : compareText(reword(transcript, changes), out, { eitherOrder });
  if (text && text.verdict !== "same") {
    const [wanted, printed] = [text.expectedLine, text.actualLine].map(quoted);
    return `The transcript has ${wanted} where the reference prints ${printed}. Correct the transcript, its rolls or the reference.`;
  }
  if (prints === undefined) return undefined;
  // Recorded output may come from another program, so the reference is held to it no more strictly than a student is.
  const view = spec.checks.flatMap(viewsOf).find((one) => spec.caseSets[one.set] === set);
  const against = (printed: string): TextComparison =>
    matchText(reword(prints, changes), printed, view ? rulesFor(view, spec) : spec.output);
  const plain = against(withoutTyping(out));
  if (plain.verdict === "same" || against(out).verdict === "same") return undefined;
  return `${set.name ?? "This"} expects ${quoted(plain.expectedLine)} where the reference prints ${quoted(plain.actualLine)}. Correct one of them.`;
}

function wrongResult({ values, exit = 0 }: Observation, scene: ReferenceCase): string | undefined {
  const { spec, set } = scene;
  const { throws, exitCode = exit } = set.literal;
  const thrown = values.find((value) => hasTag(value, "thrown"));
  if (throws && thrown?.thrown[0] !== throws)
    return `This expects ${withArticle(throws)}, but the reference throws ${thrown ? showValue(thrown) : "nothing"}${inCase(scene)}. Correct one of them.`;
  if (exitCode === "nonzero" ? exit === 0 : exit !== exitCode)
    return `This expects the exit code ${exitCode}, but the reference ends with ${exit}. Correct one of them.`;
  const typeAt = (step: number) => signatureOf(spec, calledIn(set.steps[step]))?.returnType;
  const wrong = set.literal.values.find(
    ([step, value]) => !sameValue(value, values[step] ?? null, typeAt(step), spec.output),
  );
  return (
    wrong &&
    `This expects ${showValue(wrong[1])}, but the reference returns ${showValue(values[wrong[0]] ?? null)}. Correct one of them.`
  );
}

/** A result that could not be compared with a submission's. */
export function unrepresentable({ values }: Observation, spec: Spec): string | undefined {
  const isBlank = (part: Value): boolean => hasTag(part, "object") && Object.keys(part.shows).length === 0;
  // An observer that gives an object of no known class is left out of the comparison, as long as another shows something.
  const isOpaque = (part: Value): boolean => hasTag(part, "opaque") || isBlank(part);
  const outside = values.map(withoutObservers);
  const found = findValue(outside, isOpaque);
  if (found === undefined) return undefined;
  const type = hasTag(found, "object") ? found.object : showValue(found).replace(/^an? /, "");
  const where = spec.classes.some(({ name }) => name === type)
    ? 'List a getter or toString under its "methods"'
    : 'Describe it under "classes"';
  return `The reference returns ${withArticle(type)}, which the grader cannot compare. ${where}, or save it in a variable and call its methods.`;
}

function withoutObservers(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutObservers);
  if (!hasTag(value, "object")) return value;
  return {
    ...value,
    shows: Object.fromEntries(Object.entries(value.shows).filter(([, shown]) => !hasTag(shown, "opaque"))),
  };
}

function inCase({ spec, set, at }: ReferenceCase): string {
  const steps = set.steps.map((step) => showStep(step, inputsAt(set.domains, at), spec.className));
  return set.domains.length > 0 && !set.input ? `, in ${steps.join("; ")}` : "";
}

function quoted(line: string | undefined): string {
  return line === undefined ? "nothing more" : JSON.stringify(line);
}
