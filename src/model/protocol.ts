/**
 * What the harness and a runner say to each other, a line of JSON at a time. The runner's real standard streams
 * carry it; the student's code sees imitations of them.
 *
 * The harness sends `{load}` once, then `{run: Batch}`. The runner answers a batch with an Observation a line, in
 * order, then `.` and a BatchEnd. An empty line is a heartbeat. A load is answered as an empty batch.
 */

export type Value = null | boolean | number | string | Value[] | { [field: string]: Value };

/** `Class.method/arity`, with `new` for a constructor. */
export type MethodKey = string;

export type Expression =
  | { value: Value }
  /** The case's value from that domain. */
  | { input: number }
  | { variable: string }
  | { call: MethodKey; on?: Expression; args: Expression[] }
  /** An array of objects, each constructed from one element. */
  | { each: MethodKey; of: Expression }
  | { field: string; on: Expression }
  | { sorted: Expression };

export interface Step {
  save?: string;
  expression: Expression;
}

/** The outermost call of a step. */
export function calledIn(step: Step | undefined): MethodKey | undefined {
  return step && "call" in step.expression ? step.expression.call : undefined;
}

/** Where a method of the spec was found in the submission. */
export interface Binding {
  owner: string;
  name: string;
  types: string[];
  /** For each of its parameters, the spec's argument that it takes. */
  order: number[];
  /** What the spec says, whatever the student wrote. */
  isStatic: boolean;
  /** The spec says void, so whatever it returns is dropped. */
  isVoid: boolean;
  /** A `main`: ending the program is a way of returning. */
  isProgram: boolean;
}

export interface Load {
  bindings: Record<MethodKey, Binding>;
  /** The language's own form of the compiled submission. */
  code: unknown;
  /** Whether a generator that the student seeded is steered like any other, or gives its true sequence. */
  steerSeeded: boolean;
  outputBytes: number;
  memoryBytes: number;
  pauseMs: number;
}

export interface Batch {
  steps: Step[];
  /** Case `at` takes one value from each, the last domain changing fastest. */
  domains: Value[][];
  /** Every combination of the domains, from `from`, when absent. */
  cases?: CaseSetup[];
  from?: number;
  /** Go on with the next step after a crash. */
  keepGoing?: boolean;
  standIns?: Record<MethodKey, StandIn>;
  /** Record what each method answers. Only the reference is traced. */
  trace?: boolean;
  /** Report the draws, which only probes and the reference need. */
  showDraws?: boolean;
  /** Cases may share static state where making it fresh is slow. Whoever asks must run doubtful ones again. */
  mayShare?: boolean;
  /** Report each case at once, and each method on entry as `+` and its key, to find what kills the runner. */
  careful?: boolean;
  caseMs: number;
  /** The limit for all of the cases starts at this, and grows by `eachMicros` with each one that is done. */
  batchMs: number;
  eachMicros: number;
}

/** A program that draws again until it likes the result must not be given the same levels for ever. */
export const MAX_ROUNDS = 200;

/** Draws are given as levels; see levels.ts. */
export interface CaseSetup {
  at: number;
  input?: string[];
  /**
   * Whether a read past the last line gets the end of input, or stops the case. By default only a program that has
   * printed nothing since its first read gets the end: it takes all of its input in one go.
   */
  thenEnd?: boolean;
  /** The end of an earlier line is still unread when the case begins. Node's readers leave none, and ignore this. */
  leftover?: boolean;
  /** For draws that nothing below decides, and for the clock. */
  seed?: number;
  /** Levels for the whole case, repeated as needed. */
  stream?: number[];
  /** Levels by the number of lines read so far. A list is repeated `MAX_ROUNDS` times; then the seed takes over. */
  throws?: number[][];
  /** Ends a probe whose levels the program keeps drawing again. */
  maxDraws?: number;
  /** Report the line that made the first draw. */
  findSite?: boolean;
  /** For stand-ins of methods that read input. */
  effects?: Effect[];
}

/** Takes the place of a method that has already been judged, so that its callers are judged on their own. */
export interface StandIn {
  /** Run the student's method first, for what else it does, and then correct its answer. */
  runOwn: boolean;
  /** Sent once; a runner keeps them for later batches. */
  answers?: Record<string, Answer>;
  /** An answer that is a number holds for the same arrays in any order. */
  anyOrder?: boolean;
  /** Throws dice into an argument, or returns them if `into` is -1. `count` 0 is one die that is not an array. */
  dice?: { faces: number; count: number; into: number };
  /** Leaves the dice sorted, as the student's method does and its caller may rely on. */
  sorts?: boolean;
  /** For a constructor: the field that its argument belongs in. */
  field?: string;
}

export interface Answer {
  value: Value;
  /** The arguments afterwards. Absent if a call that neither read nor drew left them alone. */
  after?: Value[];
  out?: string;
}

/** A call that read input or drew. */
export interface Effect extends Answer {
  method: MethodKey;
  before: string;
  /** Lines read, and draws made, when the call began and when it ended. */
  lines: [number, number];
  draws: [number, number];
}

/** These enclose each echoed answer in an Observation's output. */
export const TYPED_START = "\u0002";
export const TYPED_END = "\u0003";

export interface Observation {
  /** One for each step that was reached; null where it was saved, void or failed. */
  values: Value[];
  after?: Value[];
  out?: string;
  read?: number;
  /** The program read on to the end of its input. */
  sawEnd?: boolean;
  /** A method closed standard input, for the rest of the program too. */
  closedInput?: boolean;
  /** How many draws followed each number of lines read. */
  draws?: number[];
  lastLevel?: number;
  site?: Frame[];
  problems?: Problem[];
  /** Stand-ins that made a difference. */
  corrected?: MethodKey[];
  effects?: Effect[];
}

/** A place in the compiled code, which the language maps back to a source line. */
export type Frame = [string | number, number];

export interface Problem {
  step: number;
  kind: ProblemKind;
  detail?: string;
  frames?: Frame[];
}

export type ProblemKind =
  | "crash"
  | "missing"
  | "refused"
  | "starved"
  | "exit"
  | "draws"
  | "recursion"
  | "output"
  | "pause"
  | "time"
  | "slow"
  | "memory"
  | "threads"
  | "killed";

/** After one of these the rest of a batch is not run: each further case would cost as much again. */
export const LIMITS: readonly ProblemKind[] = [
  "recursion",
  "output",
  "pause",
  "time",
  "slow",
  "memory",
  "threads",
  "killed",
];

/** The limits that take real time to reach. */
export const OVERRUNS: readonly ProblemKind[] = ["time", "slow", "memory", "threads", "killed"];

export interface BatchEnd {
  entered: MethodKey[];
  /** Some cases did share static state. */
  shared?: boolean;
  /** The runner is ending; what remains needs a new one. */
  restart?: boolean;
  answers?: Record<MethodKey, Record<string, Answer>>;
}
