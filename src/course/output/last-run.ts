import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Result, roundPoints } from "../../model/result.ts";
import type { Leads } from "../../report/page/class-data.ts";
import type { FirstApplied } from "../adjust/index.ts";
import type { ClassFormat } from "../intake/student.ts";
import { FILES, type NamedContent } from "./class-files.ts";
import { readJsonObject, readResults } from "./read-results.ts";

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
  firstApplied?: FirstApplied;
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
}

export function lastRunFile(run: LastRun): NamedContent {
  return [FILES.lastRun, JSON.stringify({ formatVersion: 1, ...run })];
}

/** Undefined for a folder that holds no graded class. */
export function readLastRun(folder: string): LastRun | undefined {
  const record: Partial<LastRun & { formatVersion: number }> = readJsonObject(join(folder, FILES.lastRun)) ?? {};
  const { formatVersion, format, students, ...rest } = record;
  if (formatVersion === 1 && format && Array.isArray(students)) return { ...rest, format, students };
  const results = readResults(folder);
  return (
    results && {
      format: existsSync(join(folder, FILES.moodleFeedback)) ? "moodle" : "folder",
      students: results.map((result) => ({ result: withoutAdjustments(result) })),
    }
  );
}

/** The first release kept only adjusted Results, in which each adjustment says by how much it moved the mark. */
function withoutAdjustments(result: Result): Result {
  const moved = result.adjustments.reduce((sum, { points }) => sum + points, 0);
  const score = result.status === "grader-error" ? null : roundPoints((result.score ?? 0) - moved);
  return { ...result, score, adjustments: [] };
}
