import { join } from "node:path";
import type { GraderOptions } from "../grading/grader.ts";
import { languageOf } from "../languages/registry.ts";
import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import type { OtherWork, Similarity } from "../model/similarity.ts";
import type { Spec } from "../model/spec.ts";
import { loadSpec } from "../spec/load.ts";
import { firstFew } from "../support/file-names.ts";
import { type Adjustments, lateWarning, readAdjustments } from "./adjust/index.ts";
import { adjustmentPaths, droppedFileNotices, pathsFromFolder } from "./adjust/paths.ts";
import { firstAppliedOf, formerIdsOf, questionsOf, withEarlierWork } from "./carried-over.ts";
import { ClassThreads } from "./class-threads.ts";
import { finalMarks, refuseUnknownStudents } from "./final-marks.ts";
import { type GradedStudents, gradeStudents } from "./grade-students.ts";
import {
  canvasUsersOf,
  type FilledGradebook,
  type Gradebook,
  openGradebook,
  withRosterNames,
  writeSheet,
} from "./gradebook/index.ts";
import { refuseAnotherClass, refuseOutputInsideClass, refuseToReplaceInputs } from "./guard-inputs.ts";
import type { ClassDownload, Student } from "./intake/read-class.ts";
import { readClasses } from "./intake/read-classes.ts";
import {
  FILES,
  isFeedback,
  type LastRun,
  lastRunFile,
  type NamedContent,
  type OutputFolder,
  readLastRun,
  readResults,
  withOutputFolder,
} from "./output/index.ts";
import { classReports, oldGradebookNotices, plannedPaths } from "./reports.ts";
import { readKnownWork, readStarterCode } from "./similarity/other-work.ts";

export interface ClassOptions extends GraderOptions {
  /** A loaded spec, a built-in name or a path. */
  spec: Spec | string;
  /** The folder to write to. */
  out: string;
  /** The path of a gradebook export, and the title of its column to fill in. */
  gradebook?: string;
  column?: string;
  /** The paths of the instructor's adjustments. Any `adjustments*.yaml` in `out` applies too. */
  adjust?: string | readonly string[];
  /** For the leads on copying: the paths of work from outside the class, and of the code that students started from. */
  known?: string | readonly string[];
  starter?: string | readonly string[];
  /** Gives the inputs and answers of hidden checks in the students' feedback. */
  showHidden?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface GradedClass {
  results: Result[];
  /** What `out` held before, if it held results. */
  earlier?: Result[];
  reportPath: string;
  /** The leads on copying, as in `similarity.json`. */
  similarity: Similarity;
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
  adjustmentPaths: string[];
  adjustments: Adjustments;
  otherWork: OtherWork;
}

/** What the folder held before this run. */
interface Before {
  lastRun?: LastRun;
  earlier?: Result[];
  formerIds: string[];
}

/**
 * Grades a class folder or an LMS download, or several of them as one class.
 * All that can be wrong with the options is found before any grading.
 */
export async function gradeClass(path: string | readonly string[], options: ClassOptions): Promise<GradedClass> {
  const { out } = options;
  const paths = typeof path === "string" ? [path] : path;
  refuseOutputInsideClass(out, paths);
  const inputs = await readInputs(paths, options);
  const threads = new ClassThreads(inputs.spec, options, inputs.download.students.length);
  try {
    const { students, format } = inputs.download;
    return await withOutputFolder(out, async (folder) => {
      const [earlier, lastRun] = [readResults(out), readLastRun(out)];
      const formerIds = formerIdsOf(lastRun, students);
      refuseUnknownStudents(inputs.adjustments, students, { format, formerIds }, inputs.gradebook);
      const planned = plannedPaths(students, format, inputs.gradebook);
      const inputPaths = [...paths, options.gradebook, ...inputs.adjustmentPaths, options.spec].filter(
        (it) => typeof it === "string",
      );
      refuseToReplaceInputs(out, [...planned, ...folder.ownPaths().filter(isFeedback)], inputPaths);
      refuseAnotherClass(out, earlier ?? [], students);
      folder.refuseToReplaceOthers(planned);
      const graded = await gradeAll(inputs, threads, lastRun, options);
      // Markers may have gone on deciding while the class was graded.
      const decided = await readDecisions(options);
      return writeReports(folder, graded, { ...inputs, ...decided }, threads, { lastRun, earlier, formerIds }, options);
    });
  } finally {
    await Promise.all([inputs.download.close(), threads.close()]);
  }
}

async function readInputs(paths: readonly string[], options: ClassOptions): Promise<Inputs> {
  const { gradebook, column, known = [], starter = [] } = options;
  if (column !== undefined && gradebook === undefined) {
    throw new UsageError("--column names a column of a gradebook. Add --gradebook with its export.");
  }
  const spec = typeof options.spec === "string" ? await loadSpec(options.spec) : options.spec;
  const opened = gradebook === undefined ? undefined : await openGradebook(gradebook, column);
  return {
    spec,
    gradebook: opened,
    ...(await readDecisions(options)),
    otherWork: {
      given: [...spec.given, ...(await readStarterCode([starter].flat()))],
      known: await readKnownWork([known].flat()),
    },
    download: await readClasses(paths, opened && canvasUsersOf(opened)),
  };
}

async function readDecisions({
  out,
  adjust = [],
}: ClassOptions): Promise<Pick<Inputs, "adjustmentPaths" | "adjustments">> {
  const paths = adjustmentPaths(out, [adjust].flat());
  return { adjustmentPaths: paths, adjustments: await readAdjustments(...paths) };
}

async function gradeAll(
  { download }: Inputs,
  threads: ClassThreads,
  lastRun: LastRun | undefined,
  options: ClassOptions,
): Promise<GradedStudents> {
  try {
    if (options.isolation === "require") await tryIsolation(download.students, threads);
    return await gradeStudents(download.students, threads, lastRun, options.onProgress);
  } finally {
    await threads.stopGrading();
  }
}

/** Sets up the sandbox for the first program, so that its lack is one error and not a failure for each student. */
async function tryIsolation(students: Student[], threads: ClassThreads): Promise<void> {
  for (const student of students) {
    // Grading reports a hand-in that cannot be read.
    const submission = await student.read().catch(() => undefined);
    const language = languageOf(submission?.sources[0]?.path ?? "");
    if (language) return threads.leastBusy().run("setUp", language.name);
  }
}

async function writeReports(
  folder: OutputFolder,
  graded: GradedStudents,
  inputs: Inputs,
  threads: ClassThreads,
  before: Before,
  { cache, showHidden }: ClassOptions,
): Promise<GradedClass> {
  const { download, gradebook, adjustments } = inputs;
  const { format } = download;
  const reusable = cache !== false ? before.lastRun : undefined;
  let unadjusted = await threads.leastBusy().run(
    "withMethodShapes",
    graded.records.map(({ result }) => result),
    reusable?.students.map(({ result }) => result),
  );
  if (gradebook) unadjusted = withRosterNames(gradebook, unadjusted, format);
  const {
    similarity,
    similarityDigest,
    leads,
    notices: aboutLeads,
  } = await threads.leastBusy().run("leadsOf", unadjusted, inputs.otherWork, folder.path, reusable?.similarityDigest);
  const run: LastRun = {
    format,
    specDigest: graded.specDigest,
    column: gradebook?.columnHeading,
    students: withEarlierWork(
      graded.records.map((record, i) => ({ ...record, result: unadjusted[i] ?? record.result })),
      before.lastRun,
    ),
    adjust: pathsFromFolder(folder.path, inputs.adjustmentPaths),
    firstApplied: firstAppliedOf(before.lastRun, before.earlier, unadjusted, adjustments),
    formerIds: before.formerIds,
    questions: questionsOf(before.lastRun, unadjusted, adjustments),
    showHidden,
    leads,
    similarityDigest,
  };
  const { results, firstApplied, departed } = finalMarks(run, adjustments, gradebook);
  const reports = await classReports(results, run, gradebook);
  const records: NamedContent[] = [
    lastRunFile({ ...run, firstApplied }),
    [FILES.similarity, `${JSON.stringify(similarity)}\n`],
  ];
  // `review` fills the export again after each decision, and needs the cells that it had.
  if (gradebook) records.push([FILES.gradebookExport, writeSheet(gradebook.sheet, [])]);
  // The feedback of students who have gone is removed.
  folder.change({
    write: [...reports.files, ...records],
    remove: [...folder.ownPaths().filter(isFeedback), FILES.gradebookExport],
  });
  const notices = [
    download.notices,
    graded.notices,
    aboutLeads,
    departed.length > 0 ? `No longer in the download: ${firstFew(departed)}. Their decisions are kept, unused.` : [],
    lateWarning(results, adjustments) ?? [],
    droppedFileNotices(folder.path, before.lastRun?.adjust ?? [], inputs.adjustmentPaths),
    oldGradebookNotices(folder, reports.files),
    reports.notices,
  ].flat();
  return {
    results,
    earlier: before.earlier,
    reportPath: join(folder.path, FILES.report),
    similarity,
    gradebook: reports.gradebook && { ...reports.gradebook, path: join(folder.path, FILES.gradebook) },
    notices,
    keptFromLastRun: graded.kept,
    importSteps: reports.importSteps,
  };
}
