import type { MethodKey, Step } from "./steps.ts";
import type { ValueType } from "./value-type.ts";
import type { Call, Thrown, Value } from "./values.ts";

/**
 * What the harness and a runner say to each other, a line of JSON at a time. The runner's real standard streams
 * carry it; the student's code sees imitations of them. `languages/conformance` holds every runner to it.
 *
 * The harness sends `{load}`, then any number of `{run: Batch}`. The runner answers a batch with an Observation a
 * line, in order, then `.` and a BatchEnd. A load is answered as an empty batch, and a later one replaces the program.
 * An empty line is a heartbeat. In the middle of a case the runner may send `?` and a Question, and wait for a Reply.
 */

export interface Load {
  bindings: Record<MethodKey, Binding>;
  /** By the runtime name of a class: its name in the spec, and the methods that show what one of its objects holds. */
  observers: Record<string, { name: string; methods: Record<string, MethodKey> }>;
  /** The student's own name for each field that the spec names. */
  fields: Record<string, string>;
  /** The language's own form of the compiled submission. */
  code: unknown;
  /** Whether a generator that the student seeded is steered like any other, or gives its true sequence. */
  steerSeeded: boolean;
  outputBytes: number;
  memoryBytes: number;
  pauseMs: number;
}

/** Where a method of the spec was found in the submission. */
export interface Binding {
  owner: string;
  name: string;
  /** The types of its parameters as the student wrote them; empty where there is none. */
  types: string[];
  /** For each of its parameters, the spec's argument that it takes. */
  order: number[];
  /** The spec's types, which guide a language that has none of its own. */
  takes: ValueType[];
  returns: ValueType;
  /** What the spec says, whatever the student wrote. */
  isStatic: boolean;
  /** The spec says void, so whatever it returns is dropped. */
  isVoid: boolean;
  /** A `main`: its argument is the command line, and ending the program is a way of returning. */
  isProgram: boolean;
  /** It is a method of a library, which the runner chooses by the arguments. `owner` is empty if it is called on an object. */
  isLibraryCall?: boolean;
}

export interface Batch {
  steps: Step[];
  /** Case `at` takes one value from each, the last domain changing fastest. */
  domains: Value[][];
  /** Further inputs, numbered on from the domains. Each list holds one value for each case. */
  derived?: Value[][];
  /** Every combination of the domains, from `from`, when absent. */
  cases?: CaseSetup[];
  from?: number;
  /** Go on with the next step after a crash. */
  keepGoing?: boolean;
  standIns?: Record<MethodKey, StandIn>;
  /** Record the calls of the spec's methods. Only the reference is traced. */
  trace?: boolean;
  /** Report the draws, which only probes and the reference need. */
  showDraws?: boolean;
  /**
   * By default each case begins as a new program would. With `mayShare`, a runner for which that is slow may let cases
   * share static state. With `keep` only the first case begins anew, and with `continue` not even that one.
   */
  state?: "mayShare" | "keep" | "continue";
  /** Report each case at once, and each method on entry as `+` and its key, to find what kills the runner. */
  careful?: boolean;
  /** The notes that earlier runners of this program have left, each as its `remember`. */
  remembered?: string[];
  meter?: Meter;
  caseMs: number;
  /** The limit for all of the cases starts at this, and grows by `eachMicros` with each one that is done. */
  batchMs: number;
  eachMicros: number;
}

/** For a program that syntax/variants has rewritten, so that it holds many edits and reports the sites that it passes. */
export interface Meter {
  /** The edit that is switched on; 0 for none. */
  variant: number;
  /** A case that passes sites more often than this is stopped as out of `time`, and the process carries on. */
  maxPasses: number;
}

export interface MeterReading {
  sites: number[];
  /** The most passes of any one case. */
  passes: number;
}

/** Each case begins in a folder that holds its `files` and nothing else. */
export interface CaseSetup {
  at: number;
  input?: string[];
  /**
   * Whether a read past the last line gets the end of input, or stops the case. By default only a program that has
   * printed nothing since its first read gets the end: it takes all of its input in one go.
   */
  thenEnd?: boolean;
  /** The last line has no line break. Only a plain run shows this; a runner always types one. */
  endsMidLine?: boolean;
  /** The end of an earlier line is still unread when the case begins. A language whose readers leave none ignores this. */
  leftover?: boolean;
  files?: Record<string, string>;
  /** The files to report at the end. */
  writes?: string[];
  /** For draws that `levels` does not decide, and for the clock. */
  seed?: number;
  /**
   * The draws (see levels.ts), by the number of lines read so far. The last list also serves after all later lines.
   * A list is repeated `rounds` times, or else for ever; after that, or if it is empty, the seed takes over.
   */
  levels?: number[][];
  rounds?: number;
  /** Ends a probe whose levels the program keeps drawing again. */
  maxDraws?: number;
  /** Report the line that made the first draw. */
  findSite?: boolean;
}

/** Each call of such a method is put to the harness, which may answer in its place. */
export interface StandIn {
  /** Run the student's method first, for what else it does, and ask afterwards. */
  runOwn: boolean;
  /** Take this many of the case's draws for the question. The student's method then draws aside, from the seed. */
  draws?: number;
  /** For a constructor, of which nothing is asked: the field, by the spec's name, to store its argument in. */
  field?: string;
}

export type Question = CallQuestion | { sort: Value };

/** Objects in it are `Made` if the steps constructed them, and otherwise opaque. */
export interface CallQuestion {
  call: Call;
  /** With `runOwn`: what the student's method returned, and its arguments afterwards. */
  own?: { value: Value; after: Value[] };
  levels?: number[];
  at: number;
  /** How many lines have been read. */
  read: number;
}

export interface Reply {
  /** If absent, the student's own method runs, or its answer stands. */
  give?: Answer;
  /** The list of the Observation that the method's key goes into. */
  mark?: "corrected" | "unsure";
  /** For the rest of the batch, the same `call` and `own` get this reply without being asked. */
  lasting?: boolean;
}

export interface Answer {
  value: Value;
  /** The arguments afterwards; null for one that is to be left alone. */
  after?: Value[];
  /** What it shows on the terminal, and how many lines have been read by then. */
  out?: string;
  read?: number;
}

/** A call that the reference made. */
export interface Traced extends Answer {
  call: Call;
}

/** A traced call that read input or drew. */
export interface Effect extends Traced {
  /** Lines read, and draws made, when the call began and when it ended. */
  lines: [number, number];
  draws: [number, number];
}

/** These enclose each echoed answer in an Observation's output. */
export const TYPED_START = "\u0002";
export const TYPED_END = "\u0003";

/** Its keys come in this order, and empty ones are left out, so that most lines are compared without being parsed. */
export interface Observation {
  /** One for each step that was reached; null where it was saved, void or failed. */
  values: Value[];
  /** The arguments of the last call, if it changed a collection among them. Objects are null. */
  after?: Value[];
  out?: string;
  read?: number;
  /** A method closed standard input, for the rest of the program too. */
  closedInput?: boolean;
  /** The program read on to the end of its input. */
  sawEnd?: boolean;
  /** What the guard refused, if the program caught that and went on. It fails nothing, but may explain a failure. */
  caughtRefusal?: string;
  /** The start of what went to standard error. */
  err?: string;
  /** An exit code other than 0. */
  exit?: number;
  /** The text that the program gave in place of an exit code, as Python's `sys.exit("...")` does. */
  exitText?: string;
  /** The text of each file under `writes`; null if there is no such file. */
  files?: Record<string, string | null>;
  /** How many draws followed each number of lines read. */
  draws?: number[];
  /** In a plain run: the length of `out` at the first draw. */
  drewAt?: number;
  lastLevel?: number;
  site?: Frame[];
  problems?: Problem[];
  /** The stand-ins that made a difference, and those that had no answer. */
  corrected?: MethodKey[];
  unsure?: MethodKey[];
  effects?: Effect[];
}

export const MAX_ERROR_CHARS = 1000;

/** A place in the compiled code, which the language maps back to a source line. */
export type Frame = [string | number, number];

export interface Problem {
  step: number;
  kind: ProblemKind;
  /** What was missing or refused. For `output` and `threads`, what the program did, if it met another limit of the kind. */
  detail?: string;
  /** A memory fault after which the program ran on, so that the rest of the Observation is whole. */
  survived?: boolean;
  /** Why it may be the grader's doing and not the student's, as a whole sentence. The points then wait for a person. */
  waits?: string;
  /** For a crash. */
  thrown?: Thrown;
  frames?: Frame[];
  /** For one of the instructor's tests: its line that failed and, where it is run several times, which run and how many. */
  test?: { line?: number; run: string; failed: number; runs: number };
}

export type ProblemKind =
  | "crash"
  | "missing"
  /** One of the instructor's tests failed, with the message in `detail`. */
  | "assertion"
  /** Given code that does not compile with this program was reached. `detail` says why. */
  | "unfit"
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

/** The limits that take real time to reach. */
export const OVERRUNS: readonly ProblemKind[] = ["time", "slow", "memory", "threads", "killed"];

/** After one of these the rest of a batch is not run: each further case would cost as much again. */
export const LIMITS: readonly ProblemKind[] = ["recursion", "output", "pause", ...OVERRUNS];

export interface BatchEnd {
  entered: MethodKey[];
  /** Some cases did share static state. */
  shared?: boolean;
  /** The runner is ending; what remains needs a new one. */
  restart?: boolean;
  /** With `restart`: a note for the runners that follow. */
  remember?: string;
  /** The traced calls that neither read nor drew, each once. */
  traced?: Traced[];
  metered?: MeterReading;
}

export function drawCount({ draws = [] }: Pick<Observation, "draws">): number {
  return draws.reduce((sum, count) => sum + count, 0);
}

export function parseObservation(line: string | undefined): Observation {
  return line ? (JSON.parse(line) as Observation) : { values: [] };
}
