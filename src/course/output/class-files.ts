import type { Result } from "../../model/result.ts";
import type { FeedbackOptions } from "../../report/audience.ts";
import { gradesCsv } from "../../report/grades-csv.ts";
import { classPagePieces, studentPage } from "../../report/html/index.ts";
import type { Absent, Leads } from "../../report/page/class-data.ts";
import { pageNames } from "../../report/page-names.ts";
import type { Content } from "../../support/files.ts";

/** The names in an output folder. Add a new file to `plannedPaths` too, so that it is checked before grading. */
export const FILES = {
  results: "results.json",
  grades: "grades.csv",
  report: "report.html",
  moodleFeedback: "feedback.zip",
  moodleGroupFeedback: "feedback-by-group.zip",
  canvasFeedback: "canvas-feedback.zip",
  gradebook: "gradebook.csv",
  canvasImport: "canvas-import.csv",
  moodleImport: "moodle-import.csv",
  similarity: "similarity.json",
  adjustments: "adjustments.yaml",
  gradebookExport: ".rollgrade-export.csv",
  reviewSettings: ".rollgrade-review.json",
  lastRun: ".rollgrade-run.json",
} as const;

export type NamedContent = [path: string, content: Content];

/** The files about the class as a whole. */
export function summaryFiles(results: readonly Result[], leads?: Leads, absent?: Absent[]): NamedContent[] {
  return [
    [FILES.report, bytesOf(classPagePieces(results, leads, absent))],
    [FILES.grades, gradesCsv(results)],
    [FILES.results, bytesOf(resultsJsonPieces(results))],
  ];
}

export function feedbackPages(results: readonly Result[], options: FeedbackOptions): NamedContent[] {
  const paths = feedbackPaths(results);
  return results.map((result, i) => [paths[i] ?? "", studentPage(result, options)]);
}

export function feedbackPaths(students: readonly { id: string }[]): string[] {
  return pageNames(students.map(({ id }) => id)).map((name) => `feedback/${name}`);
}

export function isFeedback(path: string): boolean {
  const zips: string[] = [FILES.moodleFeedback, FILES.moodleGroupFeedback, FILES.canvasFeedback];
  return zips.includes(path) || path.startsWith("feedback/");
}

/** A `ClassResults` with a line for each student. */
function* resultsJsonPieces(results: readonly Result[]): Generator<string> {
  yield '{"formatVersion":1,"submissions":[';
  for (const [i, result] of results.entries()) yield `${i > 0 ? "," : ""}\n${JSON.stringify(result)}`;
  yield "\n]}\n";
}

function bytesOf(pieces: Iterable<string>): Uint8Array {
  return Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));
}
