import { inputsAt } from "../../model/domains.ts";
import { sameValue } from "../../model/same-value.ts";
import { isProgram } from "../../model/signature.ts";
import { signatureOf } from "../../model/spec.ts";
import { argumentsOf, calledIn } from "../../model/steps.ts";
import { hasTag, sorted, type Value } from "../../model/values.ts";
import { type Comparison, type Mismatch, type Pair, rulesFor } from "./comparison.ts";

/** Compares what the last call left in each of its collections. */
export function compareArguments(pair: Pair): Comparison[] {
  const { view, cases, at, expected, actual } = pair;
  const isUntouched = !expected.after && !actual.after;
  const hasThrown = hasTag(expected.values.at(-1), "thrown");
  if (isUntouched || hasThrown || view.arguments === "ignore" || isProgram(view.subject)) return [];
  const args = argumentsOf(cases.set.steps.at(-1)?.expression, inputsAt(cases.set.domains, at));
  return args.map((before, place) =>
    typeof before === "object" && before !== null ? compareArgument(before, place, pair) : {},
  );
}

function compareArgument(before: Value, place: number, pair: Pair): Comparison {
  const {
    view,
    cases,
    at,
    bed: { spec },
  } = pair;
  const type = signatureOf(spec, calledIn(cases.set.steps.at(-1)))?.takes[place];
  const rules = rulesFor(view, spec);
  const same = (a: Value, b: Value): boolean => sameValue(a, b, type, rules);
  const [reference, actual] = [pair.expected.after?.[place] ?? before, pair.actual.after?.[place] ?? before];
  const mustChange = asksForChange(pair);
  const expected = mustChange ? reference : before;
  const mismatch: Mismatch = {
    kind: "argument",
    step: view.steps.at(-1) ?? 0,
    expected,
    actual,
    shouldKeep: !mustChange,
  };
  if (same(expected, actual)) return {};
  if (view.arguments === "unchanged") return { mismatch };
  if (same(reference, actual)) return {};
  if (!Array.isArray(expected) || !Array.isArray(actual) || !same(sorted(expected), sorted(actual)))
    return { mismatch };
  // The right elements are there, in another order.
  const isRandom = Boolean(cases.planned.cases?.[at]?.rolls.length);
  if (spec.maySortArguments && (isRandom || same(sorted(expected), actual))) return {};
  return mustChange ? { mismatch } : { sideEffect: mismatch };
}

/** Unless the spec says otherwise, a change is asked for only where it is all that the call has to show. */
function asksForChange({ view, cases, bed, expected }: Pair): boolean {
  if (view.arguments) return view.arguments === "changed";
  const isVoid = signatureOf(bed.spec, calledIn(cases.set.steps.at(-1)))?.returns === "void";
  const printsItsResult = Boolean(expected.out) && !cases.planned.cases;
  return cases.planned.changesArguments && isVoid && !printsItsResult;
}
