import type { Problem } from "../../model/protocol.ts";

/**
 * The supervisor is a small Node program inside the sandbox. It starts a command as a shell would, types its input, and
 * holds it to its limits. The harness sends it a Job as a line of JSON, and it answers with a Report in the same way.
 * Empty lines are signs of life.
 */
export interface Job {
  program: string;
  args: string[];
  env: Record<string, string>;
  /** The program's own files, in base64. If absent, those of the last job are used again. */
  programFiles?: Record<string, string>;
  /** The case's files, as text. */
  files?: Record<string, string>;
  input?: string[];
  /** See CaseSetup. */
  thenEnd?: boolean;
  endsMidLine?: boolean;
  /** The files to report at the end, as text. */
  writes?: string[];
  /** Report every file of the folder at the end, in base64. This is how a build hands over what it made. */
  collects?: boolean;
  announcesReads?: boolean;
  /** Type all of the input at the first read, as if it came from a file, unless a prompt has been printed. */
  typesAllAtOnce?: boolean;
  endsAtDraw?: boolean;
  limits: JobLimits;
}

export interface JobLimits {
  processorMs: number;
  /** Time in which it neither computes, prints nor reads. */
  pauseMs: number;
  /** All of the time that it may spend asleep. */
  asleepMs: number;
  outputChars: number;
  memoryBytes: number;
}

export interface Report {
  /** What it printed, with each typed line marked as in an Observation. */
  out: string;
  read: number;
  sawEnd: boolean;
  errors: string;
  exit: number;
  drewAt?: number;
  /** Why the supervisor ended it. */
  stopped?: Stop;
  files?: Record<string, string | null>;
  collected?: Record<string, string>;
  /** The supervisor ends after this report, and takes every process that is left with it. */
  restart?: boolean;
  /** The command could not be started. */
  failure?: string;
}

export type Stop = Pick<Problem, "kind" | "detail">;

/** The working folder, inside the sandbox's scratch folder. */
export const WORKING_FOLDER = "work";

/** The descriptors under which a supervisor is given the ends of a terminal, if its language wants one. */
export const TERMINAL = { outer: 13, inner: 14, spare: 15 };

export const MKFIFO = ["/usr/bin/mkfifo", "/bin/mkfifo"];
