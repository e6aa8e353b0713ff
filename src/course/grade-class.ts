import { existsSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import pLimit from "p-limit";
import { Grader, type GraderOptions } from "../grading/grader.ts";
import { nothingRan } from "../grading/score/findings.ts";
import { score } from "../grading/score/score.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import { loadSpec } from "../spec/load.ts";
import { replaceFile } from "../support/files.ts";
import type { FilledGradebook } from "./gradebook/index.ts";
import { readClass, type Student } from "./intake/read-class.ts";
import { readEarlierResults, writeClassFolder } from "./output/class-folder.ts";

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
}

/** Grades a class folder or an LMS download. All that can be wrong with the options is found before any grading. */
export async function gradeClass(path: string, options: ClassOptions): Promise<GradedClass> {
  const { out, column } = options;
  const filledPath = join(out, "gradebook.csv");
  refuseToChangeInput(path, options, filledPath);
  const spec = typeof options.spec === "string" ? await loadSpec(options.spec) : options.spec;
  const books = options.gradebook === undefined ? undefined : await import("./gradebook/index.ts");
  const gradebook = await books?.openGradebook(options.gradebook ?? "", column);
  const adjust = options.adjust === undefined ? undefined : await import("./adjust/index.ts");
  const adjustments = await adjust?.readAdjustments(options.adjust ?? "");

  const download = await readClass(path);
  const grader = new Grader(spec, options);
  let results: Result[];
  try {
    if (adjustments)
      adjust?.checkStudents(
        adjustments,
        download.students.map(({ id }) => id),
      );
    if (options.isolation === "require") await grader.workshop.toolchain("node", spec);
    results = await gradeAll(download.students, grader, options);
  } finally {
    await grader.close();
    await download.close();
  }
  if (adjust && adjustments) results = adjust.applyAdjustments(results, adjustments);

  if (books && gradebook) results = books.withRosterNames(gradebook, results, download.format);

  const earlier = await readEarlierResults(out);
  const { reportPath, notInMoodleZip } = await writeClassFolder(out, results, { moodle: download.format === "moodle" });
  const filled = gradebook && books?.fillGradebook(gradebook, results, download.format);
  if (filled) await replaceFile(filledPath, filled.content);
  const notices = [
    ...download.notices,
    !filled && existsSync(filledPath)
      ? `${filledPath} is from an earlier run, and may hold old marks. Add --gradebook to fill it again.`
      : undefined,
    adjustments && adjust?.lateWarning(results, adjustments),
    notInMoodleZip.length > 0
      ? `Not in feedback.zip, for want of a participant number: ${notInMoodleZip.join(", ")}.`
      : undefined,
  ].filter((notice) => notice !== undefined);
  return { results, earlier, reportPath, gradebook: filled && { ...filled, path: filledPath }, notices };
}

async function gradeAll(students: Student[], grader: Grader, { onProgress }: ClassOptions): Promise<Result[]> {
  const limit = pLimit({ concurrency: grader.workshop.jobs, rejectOnClear: true });
  let done = 0;
  onProgress?.(done, students.length);
  const turns = students.map((student) =>
    limit(async () => {
      try {
        return await grader.grade(await student.read());
      } catch (error) {
        if (error instanceof GraderError) {
          return score(
            { id: student.id, name: student.name, sources: [], notices: [], review: [] },
            nothingRan("grader-error", error.message),
            grader.spec,
          );
        }
        // A mistake in the spec is the same for everyone.
        limit.clearQueue();
        throw error;
      } finally {
        onProgress?.(++done, students.length);
      }
    }),
  );
  const failure = (await Promise.allSettled(turns)).find((turn) => turn.status === "rejected");
  if (failure) throw failure.reason;
  return Promise.all(turns);
}

function refuseToChangeInput(path: string, { out, gradebook, column }: ClassOptions, filledPath: string): void {
  const fromClass = relative(path, out);
  if (!fromClass.startsWith("..") && !isAbsolute(fromClass)) {
    throw new UsageError(
      `--out ${out} is inside the class's folder, where it would be taken for a student. Choose a folder beside it.`,
    );
  }
  if (gradebook !== undefined && resolve(gradebook) === resolve(filledPath)) {
    throw new UsageError(
      `${gradebook} would be overwritten by the filled gradebook. Move it, or choose another --out.`,
    );
  }
  if (column !== undefined && gradebook === undefined)
    throw new UsageError("--column names a column of a gradebook. Add --gradebook with its export.");
}
