import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { adjustmentPaths, isSamePath } from "../course/adjust/paths.ts";
import { type Gradebook, openGradebook } from "../course/gradebook/index.ts";
import { FILES, type LastRun, readLastRun } from "../course/output/index.ts";
import { UsageError } from "../model/errors.ts";

/** What `grade` left in a folder, from which every report can be made again. */
export interface GradedFolder {
  run: LastRun;
  gradebook?: Gradebook;
}

export async function openGradedFolder(folder: string): Promise<GradedFolder> {
  const run = readLastRun(folder);
  if (!run)
    throw new UsageError(`${folder} holds no graded class. Name the folder that rollgrade grade wrote with --out.`);
  const exportPath = join(folder, FILES.gradebookExport);
  return { run, gradebook: run.column === undefined ? undefined : await openGradebook(exportPath, run.column) };
}

/** Differs once the folder has been graded again. */
export function stampOf(folder: string): string {
  const found = statSync(join(folder, FILES.lastRun), { throwIfNoEntry: false });
  return `${found?.ino} ${found?.mtimeMs} ${found?.size}`;
}

/** The file that takes new decisions: the marker's own, or else the last that `grade` was given, or else the folder's. */
export function ownFileOf(folder: string, run: LastRun, wanted: string | undefined): string {
  if (!wanted && run.hasUnknownAdjustments) {
    throw new UsageError(
      `The marks in ${folder} were adjusted by an earlier release, which did not note from which file. Name it with --adjust.`,
    );
  }
  const [missing] = missingFileWarnings(folder, run);
  if (!wanted && missing) throw new UsageError(`${missing} To go on without it, name your own file with --adjust.`);
  return wanted ? resolve(wanted) : resolve(folder, run.adjust?.at(-1) ?? FILES.adjustments);
}

/** Every file of decisions about the class. It lists `own` whether that exists yet or not. */
export function decisionPaths(folder: string, run: LastRun, own: string): string[] {
  const paths = adjustmentPaths(folder, [...(run.adjust ?? []).map((path) => resolve(folder, path)), own]);
  return paths.map((path) => (isSamePath(path, own) ? own : path));
}

/** A folder that is moved or copied leaves behind the files outside it, and with them perhaps the late policy. */
export function missingFileWarnings(folder: string, run: LastRun): string[] {
  return (run.adjust ?? [])
    .map((path) => resolve(folder, path))
    .filter((path) => !existsSync(path))
    .map((path) => `The marks were adjusted by ${path}, which is not there now. Put it back, or grade again.`);
}
