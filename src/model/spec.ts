import type { Allowed } from "./allowed.ts";
import type { Plan } from "./plan.ts";
import type { Load } from "./protocol.ts";
import type { SourceText } from "./result.ts";
import { parseKey, type Signature } from "./signature.ts";
import type { MethodKey, Step, Template } from "./steps.ts";
import type { StudentTests, StudentTestsTest } from "./student-tests.ts";
import type { HandIn } from "./submission.ts";
import type { Library, UnitTests } from "./unit-tests.ts";
import type { Value } from "./values.ts";

/** An assignment, validated and with its files read. It is plain data, so that it can be hashed. */
export interface Spec {
  name: string;
  title: string;
  /** The first of `classes`, whose static methods a step can call by their bare names. */
  className: string;
  classes: RequiredClass[];
  /** The methods of all the classes. */
  methods: Signature[];
  /** The languages that students may use. If it is absent, they may use any that can meet the spec. */
  languages?: SpecLanguage[];
  /** How C and C++ are compiled. */
  c?: CompilerSettings;
  cpp?: CompilerSettings;
  /** A language that is not built in. */
  toolchain?: ToolchainSpec;
  given: SourceText[];
  /** The jars of `classPath`, which the reference, the students and the tests may all use. */
  libraries?: Library[];
  /** The methods of given classes and of libraries that steps call. */
  givenCalls: MethodKey[];
  /** The installed Python packages that may be imported. */
  packages?: string[];
  /** The instructor's own tests. Their files are among the given ones. */
  unitTests?: UnitTests;
  studentTests?: StudentTests;
  /** The instructor's programs that judge answers. They never share a process with a student's code. */
  checkers: SourceText[];
  /** What answers the cases: the reference's files (none, if every case states its answer), a pack's record, or both. */
  answeredBy: { reference?: SourceText[]; recorded?: Plan };
  /** The folder of submissions that `verify` holds to their stated results. */
  fixtures?: string;
  /** The sources of randomness. `faces` is the die of `rolls` and of draws that no random method makes; 0 if there is none. */
  dice?: { faces: number; randomMethods: RandomMethod[] };
  /** A program may seed its random numbers with a constant, although the reference does not. */
  mayFixSeed: boolean;
  maySortArguments: boolean;
  output: OutputRules & { eitherOrder: [string, string][]; reword: [from: string, to: string][] };
  limits: Limits;
  caseSets: CaseSet[];
  checks: Check[];
  habits: Habit[];
  deductions: Partial<Record<DeductionId, number>>;
  /** What a wrong signature costs the method's item, where there is no `signatures` deduction. */
  signatureCosts: number;
  /** What is done with an edit that is found to mend a program. */
  slips: { chargeOnce: boolean; showFix: boolean };
  handIn?: HandIn;
  allowed?: Allowed;
  /** What a student pack leaves out. */
  withheld?: { points: number; methods: MethodKey[] };
}

/** The names that a spec's `languages` can list. `node` is JavaScript and TypeScript. */
export const SPEC_LANGUAGES = ["java", "python", "node", "c", "cpp"] as const;
export type SpecLanguage = (typeof SPEC_LANGUAGES)[number];

export interface CompilerSettings {
  /** What follows the compiler's `-std=`. */
  standard?: string;
  flags?: string[];
  /** False builds without the address and undefined-behaviour sanitizers. */
  sanitizers?: boolean;
}

/** The endings of a language's files, and the commands that build and run a program, each as a list of words. */
export interface ToolchainSpec {
  files: string[];
  build?: string[];
  run: string[];
}

export interface RequiredClass {
  name: string;
  /** The student may give it another name. */
  anyName?: boolean;
  extends?: string;
  implements?: string[];
  interface?: boolean;
  abstract?: boolean;
}

export type DeductionId = "signatures" | "packaging" | "format" | "prompts" | "compile" | "leaks";

export interface Limits {
  seconds: number;
  pauseSeconds: number;
  wallSeconds: number;
  outputKB: number;
  memoryMB: number;
}

/** How strictly output, returned text and written files are read. */
export interface OutputRules {
  compare?: "text" | "words" | "numbers" | "exact";
  /** The absolute difference allowed between numbers. */
  tolerance?: number;
  /** The tolerance does not cover a number that has more decimals than the expected one. */
  rounded?: boolean;
  prompts?: "compare" | "ignore";
  /** By default a difference in either is the `format` deduction if the spec has one, and otherwise a failure. */
  letterCase?: "ignore" | "exact";
  spacing?: "ignore" | "exact";
  /** Pairs of line beginnings that may come in either order. */
  eitherOrder?: [string, string][];
  /** Lines that students may word as they like: each by its beginning, or a block by its first and last line's. */
  free?: (string | [first: string, last: string])[];
}

/** A call that draws at random, by which a submission's way of turning draws into outcomes is learnt. */
export interface RandomMethod {
  key: MethodKey;
  /** The case set that holds the call. */
  set: number;
  /** All that it can give. Elsewhere an outcome is known by its face, which is its place here, from 1. */
  outcomes: Value[];
  /** The printed text that the outcomes follow, where they are neither returned nor put in an argument. */
  shows?: string;
}

/** The same steps, run once for each combination of its domains' values. */
export interface CaseSet {
  name?: string;
  /** The file and line that it was written at. */
  place: string;
  steps: Step[];
  domains: Value[][];
  /** The domains that were generated. A case with one is left out if the reference cannot run it. */
  generated?: GeneratedDomain[];
  /** What its cases are called in "3 of 40 words". */
  noun: string;
  /** The lines to type. */
  input?: Template[];
  endOfInput?: boolean;
  /** The last line of the input has no line break. */
  endsMidLine?: boolean;
  files?: Record<string, Template>;
  writes?: string[];
  faces?: number[];
  seed?: number;
  keepGoing?: boolean;
  /** An exception from the reference is an answer, and no fault of the spec. */
  mayThrow?: boolean;
  /** The last domain counts runs with different draws, whose results are compared as a whole. */
  distribution?: boolean;
  /** The steps from this one on were drawn for a `sequence`, so any of them can be left out. */
  mixedFrom?: number;
  /** What the author wrote down, which the reference must agree with. */
  literal: Literal;
}

export interface GeneratedDomain {
  domain: number;
  /** The limits that a smaller example of a failure must keep to. Absent where values cannot be made smaller. */
  bounds?: Bounds;
}

export interface Bounds {
  from: number;
  to: number;
  minLength: number;
}

export interface Literal {
  values: [step: number, value: Value][];
  transcript?: string;
  /** The output alone, without what is typed. */
  prints?: string;
  throws?: string;
  exitCode?: number | "nonzero";
}

export interface Check {
  id: string;
  points: number;
  hidden: boolean;
  hints: Hint[];
  test: CasesTest | ReachTest | LintTest | { kind: "source"; rule: SourceRule } | StudentTestsTest | { kind: "manual" };
}

export interface CasesTest {
  kind: "cases";
  views: View[];
  /** Passes or fails just as the program stands: no stand-ins, and no method under another name. */
  asWritten: boolean;
  /** A failure still earns the share of these that is right. */
  credit?: "cases" | "lines" | "values";
}

export interface ReachTest {
  kind: "reach";
  randomMethod: MethodKey;
  /** The outcomes must come about equally often. Otherwise each must only be possible. */
  evenly?: boolean;
}

export interface LintTest {
  kind: "lint";
  /** The student's files are added to these words. */
  command: string[];
  /** The instructor's settings, which lie beside the student's files when it runs. */
  settings: SourceText[];
  /** The language that the linter reads, if that is known. */
  language?: string;
  /** The share of the check's points that each finding costs. */
  shareEach: number;
}

/** The steps of one case set that one check looks at, and how strictly it compares them. */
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
  /** Laid over the spec's own rules. */
  output?: OutputRules;
  /** In place of the reference's output. */
  contains?: string[];
  matches?: string;
  /** What the last call must leave in its arguments; see compare/arguments.ts for the default. */
  arguments?: "ignore" | "unchanged" | "changed";
  /** Text that the message of an expected exception must hold. */
  message?: string;
  comparesExitCode?: boolean;
  /** A call of a checker, in place of comparing values and output. Its inputs are CHECKER_INPUTS, then the case's. */
  checker?: Step;
}

/** What a checker's call can name besides the case's own variables. */
export const CHECKER_INPUTS = ["result", "output", "input", "expected"] as const;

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

/** The words for parts of a language, which a rule may give besides the names of the library. */
export const CONSTRUCTS = [
  "loops",
  "for",
  "while",
  "switch",
  "break",
  "continue",
  "recursion",
  "if",
  "try",
  "lambda",
  "comprehension",
  "import",
  "global",
] as const;

export type SourceRule =
  | { kind: "bubbleSort"; method: MethodKey }
  | { kind: "methodLines"; fewerThan: number; countEveryLine: boolean }
  | { kind: "field"; modifiers: string[]; type: string; name?: string; className?: string }
  | { kind: "helpers"; modifiers: string[] }
  | { kind: "declares"; method: MethodKey; type: string }
  | { kind: "neverSays"; method: MethodKey; text: string }
  | { kind: "recursive"; method: MethodKey }
  | { kind: "forbids"; features: string[]; method?: MethodKey }
  | { kind: "requires"; features: string[]; method?: MethodKey };

/** What a runner is told of the spec. */
export function runnerSettings({
  dice,
  caseSets,
  limits,
}: Spec): Omit<Load, "bindings" | "observers" | "fields" | "code"> {
  return {
    steerSeeded: Boolean(dice) || caseSets.some(({ distribution }) => distribution),
    pauseMs: limits.pauseSeconds * 1000,
    outputBytes: limits.outputKB * 1024,
    memoryBytes: limits.memoryMB * 1024 * 1024,
  };
}

/** Whether the exam of a student's program decides the check. */
export function isExamined({ test }: Check): boolean {
  return test.kind !== "manual" && test.kind !== "student-tests";
}

export function viewsOf({ test }: Check): View[] {
  return test.kind === "cases" ? test.views : [];
}

/** The methods that a check's failure is charged to. */
export function subjectsOf(check: Check): MethodKey[] {
  return check.test.kind === "reach"
    ? [check.test.randomMethod]
    : [...new Set(viewsOf(check).map(({ subject }) => subject))];
}

export function signatureOf({ methods }: Pick<Spec, "methods">, key: MethodKey | undefined): Signature | undefined {
  return methods.find((method) => method.key === key);
}

/** The methods that objects of a class have: its own first, then those of what it extends and implements. */
export function methodsOf(className: string, spec: Pick<Spec, "classes" | "methods">): Signature[] {
  const family = new Set([className]);
  for (const name of family) {
    const type = spec.classes.find((other) => other.name === name);
    for (const parent of [type?.extends ?? [], type?.implements ?? []].flat()) family.add(parent);
  }
  return [...family].flatMap((name) =>
    spec.methods.filter(
      ({ key, name: own }) => parseKey(key).className === name && (own !== "new" || name === className),
    ),
  );
}
