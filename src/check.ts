import { basename } from "node:path";
import { Grader, type GraderOptions } from "./grader.ts";
import { readSubmission } from "./intake/read-submission.ts";
import type { Submission } from "./intake/submission.ts";
import { languageOf } from "./languages/language.ts";
import type { Result } from "./result.ts";
import { loadSpec, specThatFits } from "./spec/load.ts";
import type { Spec } from "./spec/spec.ts";
import { Workshop } from "./workshop.ts";

export interface CheckOptions extends GraderOptions {
  /** A loaded spec, a built-in name or a path. By default, the built-in spec that fits the files. */
  spec?: Spec | string;
}

/** Grades one file, folder or zip. */
export async function check(path: string, options: CheckOptions = {}): Promise<Result> {
  const workshop = new Workshop(options);
  try {
    return await checkIn(workshop, await readSubmission(path), path, options);
  } finally {
    await workshop.close();
  }
}

export async function checkIn(
  workshop: Workshop,
  submission: Submission,
  path: string,
  options: CheckOptions,
): Promise<Result> {
  const java = submission.sources.filter((source) => languageOf(source.path) === "java");
  // If there is no JDK, grading will say so.
  if (java.length > 0)
    await workshop.language("java").then(
      (language) => language.warmUp(java),
      () => {},
    );
  const { spec: wanted } = options;
  const loading = typeof wanted === "string" ? loadSpec(wanted) : (wanted ?? specThatFits(submission, basename(path)));
  const grader = new Grader(await loading, options, workshop);
  try {
    return await grader.grade(submission);
  } finally {
    await grader.settle();
  }
}
