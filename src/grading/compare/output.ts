import { type Observation, TYPED_END } from "../../model/protocol.ts";
import { isProgram } from "../../model/signature.ts";
import { onScreen, withoutTyping } from "../../model/transcript.ts";
import { byVerdict, type Comparison, MAX_SHOWN_CHARS, type Mismatch, type Pair, rulesFor } from "./comparison.ts";
import { unmetDemand } from "./demands.ts";
import { gist } from "./lines.ts";
import { matchText, type OtherCases } from "./matchers.ts";
import { referenceOutputOf } from "./prompts/learnt.ts";
import { withOwnPrompts } from "./prompts/own-prompts.ts";
import type { TextComparison } from "./text.ts";

/** Compares what a case printed. */
export function compareOutput(pair: Pair): Comparison {
  const { expected, actual, cases } = pair;
  if (expected.exitText === undefined && actual.exitText === undefined) return compareStandardOutput(pair);
  // Printing to standard error and then failing is just what `sys.exit("...")` does.
  const exitText = actual.exitText ?? (actual.exit ? actual.err : undefined);
  const asPrinted = compareStandardOutput({
    ...pair,
    expected: { ...expected, out: withExitText(expected) },
    actual: { ...actual, out: withExitText({ ...actual, exitText }) },
  });
  const { prints, transcript } = cases.set.literal;
  const isDemanded = expected.exitText && gist(prints ?? transcript ?? "").includes(gist(expected.exitText));
  if (!asPrinted.mismatch || isDemanded) return asPrinted;
  const without = compareStandardOutput(pair);
  return without.mismatch ? asPrinted : without;
}

/** The output, followed by the text that the program gave as it ended. */
export function withExitText({ out = "", exitText }: Observation): string {
  return exitText === undefined ? out : `${out}${exitText}\n`;
}

function compareStandardOutput(pair: Pair): Comparison {
  const { view, bed, expected, actual } = pair;
  const step = view.steps.at(-1) ?? 0;
  const [wanted = "", all = ""] = [expected.out, actual.out].map((out) => skipUntil(out ?? "", view.skipUntil));
  if (view.contains ?? view.matches) {
    const unmet = unmetDemand(all, view, rulesFor(view, bed.spec));
    return unmet ? { mismatch: { kind: "demand", step, unmet } } : {};
  }
  if (wanted === all) return {};
  if (!wanted && !isProgram(view.subject)) {
    const prints = strayOutput(all, step);
    return view.silent ? { mismatch: prints } : { sideEffect: prints };
  }
  const printed = all.slice(0, ownShare(wanted, all, pair));
  return { sideEffect: strayOutput(all.slice(printed.length), step), ...comparePrinted(wanted, printed, step, pair) };
}

export function compareFiles(pair: Pair): Comparison[] {
  const { view, bed, expected, actual } = pair;
  const step = view.steps.at(-1) ?? 0;
  return Object.entries(expected.files ?? {}).map(([name, wanted]) => {
    const written = actual.files?.[name] ?? null;
    if (wanted === null) return {};
    if (written === null) return { mismatch: { kind: "file", step, name } };
    const text = matchText(wanted, written, { ...rulesFor(view, bed.spec), prompts: "compare" });
    return byVerdict(
      text,
      { kind: "file", step, name, text },
      { expected: text.expected, actual: written.slice(0, MAX_SHOWN_CHARS) },
      pair,
    );
  });
}

export function compareExit({ view, cases, expected: reference, actual: { exit: actual = 0 } }: Pair): Comparison {
  const expected = cases.set.literal.exitCode === "nonzero" ? "nonzero" : (reference.exit ?? 0);
  const isRight = expected === "nonzero" ? actual !== 0 : actual === expected;
  return view.comparesExitCode && !isRight
    ? { mismatch: { kind: "exit", step: view.steps.at(-1) ?? 0, expected, actual } }
    : {};
}

function otherCasesOf({ bed, view, printedElsewhere }: Pair): OtherCases {
  return {
    reference: () => referenceOutputOf(bed, view.subject, rulesFor(view, bed.spec)),
    printed: printedElsewhere,
  };
}

function comparePrinted(wanted: string, printed: string, step: number, pair: Pair): Comparison {
  const { view, bed, expected, actual } = pair;
  const rules = rulesFor(view, bed.spec);
  const { text, shown } = bestReading(wanted, printed, pair);
  const leftInput =
    text.verdict === "different" &&
    !actual.problems &&
    (actual.read ?? 0) < (expected.read ?? 0) &&
    text.answersBefore === (actual.read ?? 0);
  const mismatch: Mismatch = { kind: "output", step, text, leftInput };
  const isFreelyWorded = rules.prompts === "ignore" && text.verdict !== "same";
  const toShow = isFreelyWorded ? withOwnPrompts(text, shown) : text.expected;
  const difference = { expected: onScreen(toShow), actual: onScreen(shown).slice(0, MAX_SHOWN_CHARS) };
  const comparison = byVerdict(text, mismatch, difference, pair);
  if (!comparison.mismatch || bed.spec.deductions.prompts === undefined || actual.problems) return comparison;
  // With its prompts left to their deduction, the program is judged on the rest.
  const rest = matchText(wanted, printed, { ...rules, prompts: "ignore" }, otherCasesOf(pair));
  const onTheRest = byVerdict(rest, { ...mismatch, text: rest }, difference, pair);
  return onTheRest.mismatch ? onTheRest : { deducted: { deduction: "prompts", mismatch }, difference };
}

/** Where it does not matter when a program reads, or cannot be told, the answers are left out of both outputs. */
function bestReading(wanted: string, printed: string, pair: Pair): { text: TextComparison; shown: string } {
  const { view, bed, cases, actual } = pair;
  const rules = rulesFor(view, bed.spec);
  const withTyping = { text: matchText(wanted, printed, rules, otherCasesOf(pair)), shown: printed };
  const mayLeaveOut =
    cases.set.literal.prints !== undefined ||
    (withTyping.text.verdict === "different" && actual.sawEnd && !actual.problems);
  if (withTyping.text.verdict === "same" || !mayLeaveOut) return withTyping;
  const shown = withoutTyping(printed);
  const text = matchText(withoutTyping(wanted), shown, { ...rules, prompts: "compare" });
  return rules.prompts === "ignore" && text.verdict === "different" ? withTyping : { text, shown };
}

/** What a method prints after its last answer may be its share of the program's output, which another check judges. */
function ownShare(wanted: string, printed: string, { view, expected, actual }: Pair): number {
  const endsWithAnswer = !isProgram(view.subject) && wanted.endsWith(`${TYPED_END}\n`);
  return endsWithAnswer && actual.read === expected.read && !actual.problems && !actual.sawEnd
    ? printed.lastIndexOf(TYPED_END) + 2
    : printed.length;
}

function strayOutput(output: string, step: number): Mismatch | undefined {
  const [printed] = onScreen(output).trim().split("\n");
  return printed ? { kind: "prints", step, printed } : undefined;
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
