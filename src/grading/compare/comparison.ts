import type { Observation, Problem } from "../../model/protocol.ts";
import type { Difference } from "../../model/result.ts";
import type { OutputRules, Spec, View } from "../../model/spec.ts";
import type { MethodKey } from "../../model/steps.ts";
import type { Value } from "../../model/values.ts";
import type { Modes } from "../cases/modes.ts";
import type { Cases, Testbed } from "../cases/testbed.ts";
import { ruleFor, type TextComparison } from "./text.ts";

/** One case, as one check looks at it. */
export interface Scene {
  bed: Testbed;
  cases: Cases;
  view: View;
  at: number;
}

/** What the reference did in that case, and what the submission did with these stand-ins. */
export interface Pair extends Scene {
  expected: Observation;
  actual: Observation;
  modes: Modes;
  /** What the submission printed in other cases, which shows what it prints whatever the data. */
  printedElsewhere?: string[];
}

export type Mismatch = { step: number } & (
  | { kind: "problem"; problem: Problem; text?: TextComparison }
  | { kind: "value"; expected: Value; actual: Value; text?: TextComparison }
  | { kind: "argument"; expected: Value; actual: Value; shouldKeep: boolean }
  | { kind: "output"; text: TextComparison; leftInput: boolean }
  | { kind: "order"; expected: string; actual: string }
  | { kind: "file"; name: string; text?: TextComparison }
  | { kind: "exit"; expected: number | "nonzero"; actual: number }
  | { kind: "demand"; unmet: string }
  | { kind: "rejected"; says: string; result: Value }
  | { kind: "closes" }
  | { kind: "prints"; printed: string }
);

export interface Comparison {
  mismatch?: Mismatch;
  /** Right but for what a deduction covers. */
  deducted?: { deduction: "format" | "prompts"; mismatch: Mismatch };
  /** No fault in itself, but it may spoil a caller: stray output, or an argument left in another order. */
  sideEffect?: Mismatch;
  difference?: Difference;
  /** It is right only once what these faulty methods show is left aside. */
  excusedBy?: MethodKey[];
  /** Why it could not be judged. */
  undecided?: string;
}

export const MAX_SHOWN_CHARS = 4000;

export function rulesFor(view: View, spec: Spec): OutputRules {
  return { ...spec.output, ...view.output, ...(view.exact && { letterCase: "exact", spacing: "exact" }) };
}

/** A format fault is the `format` deduction where the spec has one, and otherwise a failure. */
export function byVerdict(
  text: TextComparison,
  mismatch: Mismatch,
  difference: Difference,
  { view, bed: { spec } }: Scene,
): Comparison {
  if (text.verdict === "same") return {};
  const isDeducted =
    text.verdict === "format" &&
    spec.deductions.format !== undefined &&
    text.formatFaults.every((fault) => ruleFor(fault, rulesFor(view, spec)) !== "exact");
  return isDeducted ? { deducted: { deduction: "format", mismatch }, difference } : { mismatch, difference };
}
