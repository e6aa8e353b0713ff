import { join } from "node:path";
import type { Result, SourceText } from "../../model/result.ts";
import type { SpecQuestion } from "../../model/spec-question.ts";
import type { Leads } from "../../report/page/class-data.ts";
import type { FirstApplied } from "../adjust/index.ts";
import type { ClassFormat } from "../intake/student.ts";
import { FILES, type NamedContent } from "./class-files.ts";
import { runOfFirstRelease } from "./first-release.ts";
import { readJsonObject } from "./read-results.ts";

/** What `grade` knew that the Results do not say: enough to write the reports again, and to tell what has changed. */
export interface LastRun {
  format: ClassFormat;
  /** Of the spec, points included. Absent for a folder of the first release. */
  specDigest?: string;
  /** The whole heading of the column that is filled in `gradebook.csv`, if this run filled one. */
  column?: string;
  students: StudentRecord[];
  /** The files of adjustments that were applied, as paths from the folder. */
  adjust?: string[];
  /** The marks were adjusted, but nothing says from which file. */
  hasUnknownAdjustments?: boolean;
  firstApplied?: FirstApplied;
  /** Those who were in an earlier run, and are not in this one. */
  formerIds?: string[];
  questions?: SpecQuestion[];
  /** Whether the feedback gives the inputs and answers of hidden checks. */
  showHidden?: boolean;
  leads?: Leads;
  /** Of all that `similarity.json` was made from. */
  similarityDigest?: string;
}

export interface StudentRecord {
  /** Fresh from grading, before any adjustment. */
  result: Result;
  /** Absent if the hand-in could not be read, and for a folder of the first release. */
  handInDigest?: string;
  /** The names of their uploads in the LMS's download. */
  uploadNames?: string[];
  /** What the work earns with each other file that could be the submission. */
  alternatives?: { file: string; result: Result }[];
  /** The Result of the mended program, where a salvaged mark is on offer. */
  mended?: Result;
  /** The graded files of their earlier hand-ins, by fingerprint, from which a comment finds its line in the new one. */
  earlierWork?: Record<string, SourceText[]>;
}

export function lastRunFile(run: LastRun): NamedContent {
  return [FILES.lastRun, JSON.stringify({ formatVersion: 1, ...run })];
}

/** Undefined for a folder that holds no graded class. */
export function readLastRun(folder: string): LastRun | undefined {
  const record: Partial<LastRun & { formatVersion: number }> = readJsonObject(join(folder, FILES.lastRun)) ?? {};
  const { formatVersion, format, students, ...rest } = record;
  if (formatVersion === 1 && format && Array.isArray(students)) return { ...rest, format, students };
  return runOfFirstRelease(folder);
}
