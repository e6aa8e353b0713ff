import { basename } from "node:path";
import { Grader, type GraderOptions } from "../grading/grader.ts";
import { Toolchains } from "../grading/toolchains.ts";
import { LANGUAGES } from "../languages/registry.ts";
import type { Result } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import type { Submission } from "../model/submission.ts";
import { loadSpec, specThatFits } from "../spec/load.ts";
import { readSubmission } from "./intake/read-submission.ts";

export interface CheckOptions extends GraderOptions {
  /** A loaded spec, a built-in name or a path. By default, the built-in spec that fits the files. */
  spec?: Spec | string;
}

/** Grades one file, folder or zip. */
export async function check(path: string, options: CheckOptions = {}): Promise<Result> {
  const toolchains = new Toolchains(options);
  try {
    return await checkIn(toolchains, await readSubmission(path), path, options);
  } finally {
    await toolchains.close();
  }
}

export async function checkIn(
  toolchains: Toolchains,
  submission: Submission,
  path: string,
  options: CheckOptions,
): Promise<Result> {
  for (const { name, files } of LANGUAGES) {
    const sources = submission.sources.filter(
      (source) => files.isSource(source.path) && !files.isHeader?.(source.path),
    );
    // If the toolchain is missing, grading will say so.
    if (sources.length > 0)
      await toolchains.language(name).then(
        (language) => language.warmUp(sources),
        () => {},
      );
  }
  const { spec: wanted } = options;
  const loading = typeof wanted === "string" ? loadSpec(wanted) : (wanted ?? specThatFits(submission, basename(path)));
  const grader = new Grader(await loading, options, toolchains);
  try {
    // The files of a spec's own toolchain are known to be sources only now.
    return await grader.grade(grader.spec.toolchain ? await readSubmission(path) : submission);
  } finally {
    await grader.settle();
  }
}
