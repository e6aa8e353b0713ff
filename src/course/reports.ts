import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Result } from "../model/result.ts";
import { concernsOf } from "../report/concerns.ts";
import { waitingPoints } from "../report/waiting.ts";
import { count } from "../report/wording.ts";
import type { BulkFeedback } from "./feedback/zip.ts";
import { absentStudents, type FilledGradebook, fillGradebook, type Gradebook } from "./gradebook/index.ts";
import type { ClassFormat } from "./intake/student.ts";
import {
  FILES,
  feedbackPages,
  feedbackPaths,
  type LastRun,
  type NamedContent,
  type OutputFolder,
  summaryFiles,
} from "./output/index.ts";

export interface ClassReports {
  /** For `OutputFolder.change`. */
  files: NamedContent[];
  gradebook?: FilledGradebook;
  notices: string[];
  /** What to do with the files in the LMS, in order. */
  importSteps: string[];
}

type ReportedRun = Pick<LastRun, "format" | "students" | "leads" | "showHidden">;

/** Every report on a class, from its Results after adjustments. It writes nothing. */
export async function classReports(results: Result[], run: ReportedRun, gradebook?: Gradebook): Promise<ClassReports> {
  const filled = gradebook && fillGradebook(gradebook, results, run.format);
  const absent = gradebook && absentStudents(gradebook, results, run.format);
  const bulk = await bulkFeedback(results, run, gradebook);
  const files = [...feedbackPages(results, run), ...bulk.files, ...summaryFiles(results, run.leads, absent)];
  if (filled) files.push([FILES.gradebook, filled.content]);
  if (filled?.canvasImport) files.push([FILES.canvasImport, filled.canvasImport]);
  if (filled?.moodleImport) files.push([FILES.moodleImport, filled.moodleImport]);
  return { files, gradebook: filled, notices: bulk.notices, importSteps: importSteps(results, run.format, gradebook) };
}

/** A gradebook that is not written again stays, since the instructor may still need it, but its marks may be old. */
export function oldGradebookNotices(folder: OutputFolder, written: NamedContent[]): string[] {
  return [FILES.gradebook, FILES.canvasImport, FILES.moodleImport]
    .filter((name) => folder.ownPaths().includes(name) && !written.some(([path]) => path === name))
    .map((name) => join(folder.path, name))
    .filter((path) => existsSync(path))
    .map((path) => `${path} is from an earlier run, and may hold old marks. Grade with --gradebook to fill it again.`);
}

/** The paths that a run may write, which are known before anyone is graded. */
export function plannedPaths(
  students: readonly { id: string }[],
  format: ClassFormat,
  gradebook?: Gradebook,
): string[] {
  return [
    ...[FILES.results, FILES.grades, FILES.report, FILES.similarity, FILES.lastRun],
    ...(gradebook ? [FILES.gradebook, FILES.gradebookExport] : []),
    ...(gradebook?.layout.lms === "canvas" ? [FILES.canvasImport] : []),
    ...(gradebook?.layout.lms === "moodle" ? [FILES.moodleImport] : []),
    ...(format === "canvas" ? [FILES.canvasFeedback] : []),
    ...(format === "moodle" ? [FILES.moodleFeedback, FILES.moodleGroupFeedback] : []),
    ...feedbackPaths(students),
  ];
}

async function bulkFeedback(
  results: Result[],
  run: ReportedRun,
  gradebook: Gradebook | undefined,
): Promise<BulkFeedback> {
  if (run.format === "canvas") return (await import("./feedback/canvas.ts")).canvasFeedback(results, run);
  if (run.format !== "moodle") return { files: [], notices: [] };
  const worksheet = gradebook?.layout.lms === "moodle" ? gradebook : undefined;
  return (await import("./feedback/moodle.ts")).moodleFeedback(results, run, worksheet);
}

function importSteps(results: Result[], format: ClassFormat, gradebook: Gradebook | undefined): string[] {
  const lms = gradebook?.layout.lms;
  const steps = [
    lms === "canvas" &&
      `Import ${FILES.canvasImport}, which holds this column alone. ${FILES.gradebook} could undo other marks entered since the export.`,
    format === "canvas" && `Give ${FILES.canvasFeedback} to "Re-Upload Submissions" on the assignment's page.`,
    format === "canvas" &&
      lms !== "canvas" &&
      `If students work in groups, add --gradebook first: Canvas shows a member's feedback to the whole group, and only the gradebook tells a group from a student.`,
    (lms === "moodle" || format === "moodle") &&
      "Import the marks first, and any feedback after them: Moodle skips a row that changed after the worksheet was downloaded, and feedback changes it.",
    lms === "moodle" &&
      `Upload ${FILES.moodleImport} as the grading worksheet. It holds only the marks that have changed.`,
    format === "moodle" && `Upload ${FILES.moodleFeedback} as the feedback files.`,
    lms === "moodle" &&
      "To upload marks a second time, download the worksheet again and grade with it. Do not allow Moodle to update newer records.",
    format === "moodle" &&
      lms !== "moodle" &&
      `If students work in groups, add --gradebook with the worksheet before you upload ${FILES.moodleFeedback}: Moodle may take a group's number for another student's.`,
  ].filter((step) => step !== false);
  const waiting = results.filter((result) => concernsOf(result).length > 0 || waitingPoints(result) > 0).length;
  if (waiting === 0 || steps.length === 0) return steps;
  const first = `First settle ${count(waiting, "submission")} in rollgrade review, which keeps these files up to date.`;
  return [first, ...steps];
}
