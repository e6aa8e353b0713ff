import type { Plan } from "./plan.ts";
import type { MethodKey, Step, Value } from "./protocol.ts";
import type { SourceText } from "./result.ts";
import type { Signature } from "./signature.ts";
import type { HandIn } from "./submission.ts";

/** An assignment, validated and with its files read. Plain data, so that it can be hashed and packed. */
export interface Spec {
  name: string;
  title: string;
  className: string;
  methods: Signature[];
  given: SourceText[];
  /** The methods of given classes that steps call. */
  givenCalls: MethodKey[];
  /** What answers the generated cases: the reference's files or, in a student pack, its recorded answers. */
  answeredBy: { reference: SourceText[] } | { recorded: Plan };
  /** The folder of submissions that `verify` holds to their stated results. */
  fixtures?: string;
  dice?: { faces: number; throwers: Thrower[] };
  maySortArguments: boolean;
  output: OutputRules;
  limits: Limits;
  caseSets: CaseSet[];
  checks: Check[];
  habits: Habit[];
  deductions: Partial<Record<DeductionId, number>>;
  /** What a wrong signature costs the method's item, where there is no `signatures` deduction. */
  signatureCosts: number;
  handIn?: HandIn;
  /** What a student pack leaves out. */
  withheld?: { points: number; methods: MethodKey[] };
}

export type DeductionId = "signatures" | "packaging" | "format";

export interface Limits {
  seconds: number;
  pauseSeconds: number;
  wallSeconds: number;
  outputKB: number;
  memoryMB: number;
}

export interface OutputRules {
  /** Pairs of line beginnings that may come in either order. */
  eitherOrder: [string, string][];
  reword: [from: string, to: string][];
}

/** A call that throws dice, by which a submission's way of turning draws into faces is learnt. */
export interface Thrower {
  key: MethodKey;
  /** The case set that holds the call. */
  set: number;
  /** The printed text that the faces follow, where they are neither returned nor put in an argument. */
  shows?: string;
}

/** The same steps, run once for each combination of its domains' values. */
export interface CaseSet {
  name?: string;
  /** The file and line that it was written at. */
  place: string;
  steps: Step[];
  domains: Value[][];
  /** What its cases are called in "6 of 252 rolls". */
  noun: string;
  /** A line to type, or the domain that gives one or more. */
  input?: (string | { input: number })[];
  faces?: number[];
  seed?: number;
  keepGoing?: boolean;
  /** What the author wrote down, which the reference must agree with. */
  literal: { values: [step: number, value: Value][]; transcript?: string };
}

export interface Check {
  id: string;
  points: number;
  hidden: boolean;
  hints: Hint[];
  test: CasesTest | { kind: "reach"; thrower: MethodKey } | { kind: "source"; rule: SourceRule } | { kind: "manual" };
}

export interface CasesTest {
  kind: "cases";
  views: View[];
  /** Passes or fails just as the program stands: no stand-ins, and no method under another name. */
  asWritten: boolean;
}

/** What one check looks at in one case set. */
export interface View {
  set: number;
  /** The method that a failure is charged to. */
  subject: MethodKey;
  /** The steps that belong to the check, and those of them whose values are compared. */
  steps: number[];
  compared: number[];
  /** One right value among the compared is enough. */
  anyOf: boolean;
  element?: number;
  silent: boolean;
  /** Letter case and spacing are faults here, and not a matter of format. */
  exact: boolean;
  /** Output before the first line that begins with this is not compared. */
  skipUntil?: string;
}

export interface Hint {
  say: string;
  on?: string;
  got?: string;
  expected?: string;
}

/** A known misreading of the handout: the method first holds this exchange. It costs little, and spoils nothing. */
export interface Habit {
  method: MethodKey;
  /** The exchange, with its answers marked as in an Observation. */
  first: string;
  costs: number;
  say: string;
}

export type SourceRule =
  | { kind: "bubbleSort"; method: MethodKey }
  | { kind: "methodLines"; fewerThan: number; countEveryLine: boolean }
  | { kind: "field"; modifiers: string[]; type: string; name?: string }
  | { kind: "helpers"; modifiers: string[] }
  | { kind: "declares"; method: MethodKey; type: string }
  | { kind: "neverSays"; method: MethodKey; text: string };

/** The methods that a check's failure is charged to. */
export function subjectsOf({ test }: Check): MethodKey[] {
  if (test.kind === "cases") return [...new Set(test.views.map(({ subject }) => subject))];
  return test.kind === "reach" ? [test.thrower] : [];
}
