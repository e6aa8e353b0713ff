import type { Grader } from "../grading/grader.ts";
import { doubtsOf } from "../model/doubt.ts";
import type { Result } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import type { StudentRecord } from "./output/index.ts";

const MAX_ALTERNATIVES = 4;

/**
 * Grades the other files that could be the submission. It is done now, while the download and the grader are at hand,
 * so that the instructor sees what each earns before choosing.
 */
export async function alternativesOf(
  submission: Submission,
  graded: Result,
  grader: Grader,
): Promise<StudentRecord["alternatives"]> {
  const alternatives = [];
  for (const { kind, files = [], location } of doubtsOf(graded)) {
    if (kind !== "several-files") continue;
    // Without a location the rivals are in another language, and share no file with the program that was graded.
    const rivals = location ? [location.file, ...files] : graded.sources.map(({ path }) => path);
    for (const file of files.slice(0, MAX_ALTERNATIVES)) {
      const sources = submission.sources.filter(({ path }) => path === file || !rivals.includes(path));
      const result = { ...(await grader.grade({ ...submission, sources })), fingerprint: graded.fingerprint };
      if (result.sources.some(({ path }) => path === file)) alternatives.push({ file, result });
    }
  }
  return alternatives.length > 0 ? alternatives : undefined;
}
