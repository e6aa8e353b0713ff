import { existsSync } from "node:fs";
import { join } from "node:path";
import { Grader, type GraderOptions } from "../grading/grader.ts";
import { languageOf } from "../languages/registry.ts";
import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import { loadSpec } from "../spec/load.ts";
import type { Adjustments } from "./adjust/index.ts";
import { type GradedStudents, gradeStudents } from "./grade-students.ts";
import type { FilledGradebook, Gradebook } from "./gradebook/index.ts";
import { refuseAnotherClass, refuseOutputInsideClass, refuseToReplaceInputs } from "./guard-inputs.ts";
import type { ClassDownload, Student } from "./intake/read-class.ts";
import { readClasses } from "./intake/read-classes.ts";
import {
  FILES,
  isFeedback,
  type LastRun,
  lastRunFile,
  type OutputFolder,
  readLastRun,
  readResults,
  withOutputFolder,
} from "./output/index.ts";
import { classReports, plannedPaths } from "./reports.ts";

export interface ClassOptions extends GraderOptions {
  /** A loaded spec, a built-in name or a path. */
  spec: Spec | string;
  /** The folder to write to. */
  out: string;
  /** The path of a gradebook export, and the title of its column to fill in. */
  gradebook?: string;
  column?: string;
  /** The path of the instructor's adjustments. */
  adjust?: string;
  onProgress?: (done: number, total: number) => void;
}

export interface GradedClass {
  results: Result[];
  /** What `out` held before, if it held results. */
  earlier?: Result[];
  reportPath: string;
  gradebook?: FilledGradebook & { path: string };
  /** About the class as a whole, such as entries that belong to nobody. */
  notices: string[];
  /** The ids of those whom this run could not grade, and who keep the last run's result. */
  keptFromLastRun: string[];
  /** What to do with the files in the LMS, in order. */
  importSteps: string[];
}

/** What the options name, read and checked. */
interface Inputs {
  spec: Spec;
  download: ClassDownload;
  gradebook?: Gradebook;
  adjustments?: Adjustments;
}

// A run with neither a gradebook nor adjustments does not pay for loading their libraries.
const gradebookTools = () => import("./gradebook/index.ts");
const adjustmentTools = () => import("./adjust/index.ts");

/**
 * Grades a class folder or an LMS download, or several of them as one class.
 * All that can be wrong with the options is found before any grading.
 */
export async function gradeClass(path: string | readonly string[], options: ClassOptions): Promise<GradedClass> {
  const { out } = options;
  const paths = typeof path === "string" ? [path] : path;
  refuseOutputInsideClass(out, paths);
  const inputs = await readInputs(paths, options);
  try {
    const { students, format } = inputs.download;
    const ids = students.map(({ id }) => id);
    if (inputs.adjustments) (await adjustmentTools()).checkStudents(inputs.adjustments, ids);
    return await withOutputFolder(out, async (folder) => {
      const earlier = readResults(out);
      const planned = plannedPaths(students, format, inputs.gradebook);
      const inputPaths = [...paths, options.gradebook, options.adjust, options.spec].filter(
        (it) => typeof it === "string",
      );
      refuseToReplaceInputs(out, [...planned, ...folder.ownPaths().filter(isFeedback)], inputPaths);
      refuseAnotherClass(out, earlier ?? [], students);
      folder.refuseToReplaceOthers(planned);
      const graded = await gradeAll(inputs, readLastRun(out), options);
      return { ...(await writeReports(folder, graded, inputs)), earlier };
    });
  } finally {
    await inputs.download.close();
  }
}

async function readInputs(
  paths: readonly string[],
  { spec, gradebook, column, adjust }: ClassOptions,
): Promise<Inputs> {
  if (column !== undefined && gradebook === undefined) {
    throw new UsageError("--column names a column of a gradebook. Add --gradebook with its export.");
  }
  return {
    spec: typeof spec === "string" ? await loadSpec(spec) : spec,
    gradebook: gradebook === undefined ? undefined : await (await gradebookTools()).openGradebook(gradebook, column),
    adjustments: adjust === undefined ? undefined : await (await adjustmentTools()).readAdjustments(adjust),
    download: await readClasses(paths),
  };
}

async function gradeAll(
  { spec, download }: Inputs,
  lastRun: LastRun | undefined,
  options: ClassOptions,
): Promise<GradedStudents> {
  const grader = new Grader(spec, options);
  try {
    if (options.isolation === "require") await tryIsolation(download.students, grader);
    return await gradeStudents(download.students, grader, lastRun, options.onProgress);
  } finally {
    await grader.close();
  }
}

/** Sets up the sandbox for the first program, so that its lack is one error and not a failure for each student. */
async function tryIsolation(students: Student[], { toolchains, spec }: Grader): Promise<void> {
  for (const student of students) {
    // Grading reports a hand-in that cannot be read.
    const submission = await student.read().catch(() => undefined);
    const language = languageOf(submission?.sources[0]?.path ?? "");
    if (language) return void (await toolchains.toolchain(language.name, spec));
  }
}

async function writeReports(folder: OutputFolder, graded: GradedStudents, inputs: Inputs): Promise<GradedClass> {
  const { download, gradebook, adjustments } = inputs;
  const { format } = download;
  const notices = [...download.notices, ...graded.notices];
  let results = graded.records.map(({ result }) => result);
  if (gradebook) results = (await gradebookTools()).withRosterNames(gradebook, results, format);
  const students = graded.records.map((record, i) => ({ ...record, result: results[i] ?? record.result }));
  if (adjustments) {
    const { applyAdjustments, lateWarning } = await adjustmentTools();
    results = applyAdjustments(results, adjustments);
    notices.push(...[lateWarning(results, adjustments)].filter((warning) => warning !== undefined));
  }

  const run: LastRun = { format, specDigest: graded.specDigest, column: gradebook?.columnHeading, students };
  const reports = await classReports(results, run, gradebook);
  // The feedback of students who have gone is removed. A gradebook stays, since the instructor may still need it.
  folder.change({ write: [...reports.files, lastRunFile(run)], remove: folder.ownPaths().filter(isFeedback) });
  for (const name of [FILES.gradebook, FILES.canvasImport]) {
    const path = join(folder.path, name);
    if (reports.files.some(([written]) => written === name) || !folder.ownPaths().includes(name)) continue;
    if (existsSync(path))
      notices.push(`${path} is from an earlier run, and may hold old marks. Add --gradebook to fill it again.`);
  }
  return {
    results,
    reportPath: join(folder.path, FILES.report),
    gradebook: reports.gradebook && { ...reports.gradebook, path: join(folder.path, FILES.gradebook) },
    notices: [...notices, ...reports.notices],
    keptFromLastRun: graded.kept,
    importSteps: reports.importSteps,
  };
}
