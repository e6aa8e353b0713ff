import type { SourceText } from "./result.ts";

/** The content of `similarity.json`: leads on copying, for a person to judge. They never change a mark. */
export interface Similarity {
  formatVersion: 1;
  /** Pairs of students, the strongest first. */
  pairs: SimilarPair[];
  /** Students whose work resembles work from outside the class, the strongest first. */
  known: KnownMatch[];
  /** The ids of three or more students who have one program, but for names and layout. Absent if there are none. */
  groups?: string[][];
}

export interface SimilarPair {
  /** The ids of the two students. */
  a: string;
  b: string;
  /** From 0 to 1. It ranks the leads of one class, and is no probability. */
  score: number;
  /** In the order of `a`'s files and lines. */
  passages: Passage[];
  /** Wrong answers that both gave and few others did. */
  mistakes: SharedMistake[];
}

export interface KnownMatch {
  /** The id of the student, whose side of each passage is `a`. */
  a: string;
  /** The name of the known work, whose side of each passage is `b`. */
  b: string;
  score: number;
  passages: Passage[];
}

/** A stretch of code that is the same on both sides but for names and layout. */
export interface Passage {
  a: LineRange;
  b: LineRange;
}

export interface LineRange {
  file: string;
  /** Lines count from 1, and both ends belong to the range. */
  line: number;
  endLine: number;
}

export interface SharedMistake {
  /** The id of the check that both failed. */
  check: string;
  mistake: string;
  /** How many students of the class failed in this way, these two included. */
  students: number;
}

/** One program from outside the class, such as an earlier term's hand-in or a public solution. */
export interface KnownWork {
  name: string;
  sources: SourceText[];
}

/** What a class is compared with, besides itself. */
export interface OtherWork {
  /** The code that every student was handed, and that is left out: given files and starter code. */
  given: readonly SourceText[];
  known: readonly KnownWork[];
}
