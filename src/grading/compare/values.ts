import { type Leniency, sameValue } from "../../model/same-value.ts";
import { methodsOf, signatureOf } from "../../model/spec.ts";
import { calledIn, type MethodKey } from "../../model/steps.ts";
import { ANY, kindOf, typeInside, type ValueType } from "../../model/value-type.ts";
import { hasTag, type Value } from "../../model/values.ts";
import { byVerdict, type Comparison, MAX_SHOWN_CHARS, type Mismatch, type Pair, rulesFor } from "./comparison.ts";
import { gist } from "./lines.ts";
import { matchText } from "./matchers.ts";
import { numbersIn } from "./numbers.ts";
import { withFormatFaults } from "./text.ts";
import { hasTinyReal, isAmidLarger } from "./tiny-reals.ts";

type ValueMismatch = Extract<Mismatch, { kind: "value" }>;

/** Compares what one step returned or threw. */
export function compareValue(pair: Pair, step: number): Comparison {
  const { view, cases, bed } = pair;
  const thrown = pair.actual.problems?.find((problem) => problem.step === step)?.thrown;
  const part = (value: Value = null): Value =>
    view.element !== undefined && Array.isArray(value) ? (value[view.element] ?? null) : value;
  const [expected, actual] = [part(pair.expected.values[step]), thrown ?? part(pair.actual.values[step])];
  const returns = signatureOf(bed.spec, calledIn(cases.set.steps[step]))?.returnType ?? ANY;
  const type = view.element === undefined ? returns : typeInside(returns);
  const mismatch: ValueMismatch = { kind: "value", step, expected, actual };
  if (typeof expected === "string" && typeof actual === "string" && ["text", "any"].includes(kindOf(type)))
    return compareReturnedText(expected, actual, mismatch, pair);
  if (hasTag(expected, "thrown")) {
    const saysEnough = view.message === undefined || gist(thrown?.message ?? "").includes(gist(view.message));
    return sameValue(expected, actual) && saysEnough ? {} : { mismatch };
  }
  return compareTyped(mismatch, type, pair);
}

/** The share of the compared values, or of their elements, that is right. Undefined where nothing is returned. */
export function shareOfValues(pair: Pair): number | undefined {
  const verdicts = pair.view.compared.flatMap((step) => {
    const [expected = null, actual] = [pair.expected.values[step], pair.actual.values[step]];
    if (expected === null) return [];
    if (!Array.isArray(expected) || expected.length === 0)
      return [actual !== undefined && !compareValue(pair, step).mismatch];
    const length = Math.max(expected.length, Array.isArray(actual) ? actual.length : 0);
    return Array.from(
      { length },
      (_, element) =>
        Array.isArray(actual) && !compareValue({ ...pair, view: { ...pair.view, element } }, step).mismatch,
    );
  });
  return verdicts.length > 0 ? verdicts.filter(Boolean).length / verdicts.length : undefined;
}

function compareReturnedText(expected: string, actual: string, mismatch: ValueMismatch, pair: Pair): Comparison {
  const rules = rulesFor(pair.view, pair.bed.spec);
  // By numbers alone, any word would pass for any other.
  const compare = rules.compare === "numbers" && numbersIn(expected).length === 0 ? "words" : rules.compare;
  const text = matchText(expected, actual, { ...rules, compare, prompts: "compare", eitherOrder: [], free: [] });
  const difference = { expected, actual: actual.slice(0, MAX_SHOWN_CHARS) };
  const isStated = pair.cases.set.literal.values.some(([step]) => step === mismatch.step);
  // Space at the end cannot be seen on a screen, but a caller gets it, so it counts where the spec fixes the text.
  const spaceAtEnd = (value: string): string => value.slice(value.trimEnd().length).replaceAll("\r\n", "\n");
  const [wanted, got] = [expected, actual].map((value) =>
    isStated || pair.view.exact ? spaceAtEnd(value) : spaceAtEnd(value).replaceAll("\n", ""),
  );
  const counts = rules.spacing === "exact" || (isStated && (compare ?? "text") === "text");
  const judged =
    counts && wanted !== got && text.verdict !== "different"
      ? withFormatFaults(text, [...text.formatFaults, { kind: "spacing", expected, actual }], rules)
      : text;
  return byVerdict(judged, { ...mismatch, text: judged }, difference, pair);
}

/** An object is not judged by an observer that is faulty itself, nor by the form of its text: other checks charge those. */
function compareTyped(mismatch: ValueMismatch, type: ValueType, { view, modes, bed }: Pair): Comparison {
  const { spec, program } = bed;
  const skipped: MethodKey[] = [];
  const leniency = (skipsFaulty: boolean): Leniency => ({
    tolerance: rulesFor(view, spec).tolerance,
    amidLarger: hasTinyReal(mismatch.expected) && isAmidLarger(bed, view),
    lacksTuples: !program.hasTuples,
    observerType(className, name) {
      const observer = methodsOf(className, spec).find((method) => method.name === name && method.takes.length === 0);
      if (!observer || !skipsFaulty || !modes.has(observer.key)) return observer?.returnType ?? ANY;
      skipped.push(observer.key);
      return undefined;
    },
  });
  if (sameValue(mismatch.expected, mismatch.actual, type, leniency(false))) return {};
  const isSame = sameValue(withGists(mismatch.expected), withGists(mismatch.actual), type, leniency(true));
  return isSame ? { excusedBy: skipped } : { mismatch };
}

function withGists(value: Value): Value {
  if (Array.isArray(value)) return value.map(withGists);
  if (!hasTag(value, "object")) return value;
  const shows = Object.entries(value.shows).map(([name, shown]) => [
    name,
    name === "toString" && typeof shown === "string" ? gist(withPlainReals(shown)) : withGists(shown),
  ]);
  return { ...value, shows: Object.fromEntries(shows) };
}

/** The last places of a real in a text depend on the order of the arithmetic, and its zeros on the language. */
function withPlainReals(text: string): string {
  return text.replace(/\d+\.\d+/g, (real) => String(Number(Number(real).toPrecision(9))));
}
