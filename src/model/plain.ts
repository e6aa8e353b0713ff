import type { Meter, MeterReading, Problem } from "./protocol.ts";
import type { Note } from "./result.ts";

/**
 * How to start a built program as its author would at home: in a process of its own, with real streams, arguments,
 * files and exit. This is all that a language needs in order to be graded on whole programs.
 */
export interface PlainProgram {
  /** Written into the working folder before each case, beside the case's own files. Paths have `/`. */
  files: Record<string, string | Uint8Array>;
  /**
   * `folder` is the working folder as the program sees it, and `words` is the case's command line. The program may read
   * what its language's Launch lists. It must not hold back its output while it waits for input.
   */
  command(
    folder: string,
    words: string[],
    meter?: Meter,
  ): { program: string; args: string[]; env?: Record<string, string> };
  /** It writes READ_SIGN, so a silence need not be taken for a wait. */
  announcesReads?: boolean;
  /**
   * It may take whatever one read gives for the whole input, which is right where that comes from a file. All of the
   * lines are then typed at once if the case's input ends, or if the program ended after a first line that came alone.
   */
  readsInChunks?: boolean;
  /** The processor time that its platform takes to start, which does not count. The default suits a JVM. */
  startMs?: number;
  /** The memory at which it is stopped from outside. The default leaves its platform room to enforce the limit itself. */
  maxMemoryBytes?: number;
  /** Reads what the language's own instruments wrote to standard error. */
  reportedIn?(ended: Ended): Reported;
  /** Reads a crash, a refusal or a lack of memory out of the way that it ended. Undefined for an ordinary end. */
  problemIn(ended: Ended): Omit<Problem, "step"> | undefined;
  /** Tells an Observation's `exitText` from the rest of standard error, in a language that has such a text. */
  exitTextIn?(ended: Ended): { exitText: string; errors: string } | undefined;
}

export interface Reported {
  /** What is left of standard error, which the program itself wrote. */
  errors?: string;
  notes?: Note[];
  metered?: MeterReading;
}

export interface Ended {
  /** 128 and the signal's number, if a signal ended it. */
  exit: number;
  /** What it wrote to standard error; only the start and the end, if that is long. */
  errors: string;
  folder: string;
}

/**
 * A program's guard may write these to its real standard output, and they are taken out again. The first goes just
 * before a read of standard input that finds nothing left of the last line. Linux shows such a wait by itself, but
 * other systems do not. The second goes before the first random draw.
 */
export const READ_SIGN = "\u0005read\u0005";
export const DRAW_SIGN = "\u0005draw\u0005";
