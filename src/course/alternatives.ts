import type { Grader } from "../grading/grader.ts";
import { doubtsOf } from "../model/doubt.ts";
import type { LineEdit, Result, SourceText } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import { linesOf } from "../report/wording.ts";
import type { StudentRecord } from "./output/index.ts";

const MAX_ALTERNATIVES = 4;

/**
 * Grades the other files that could be the submission. It is done now, while the download and the grader are at hand,
 * so that the instructor sees what each earns before choosing.
 */
export async function alternativesOf(
  submission: Submission,
  graded: Result,
  grader: Pick<Grader, "grade">,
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

/**
 * Grades the mended program behind a salvaged mark that is on offer. Once the mark is taken, this Result says where
 * its other points went, so that the student can mend those faults and the instructor can waive them.
 */
export async function mendedOf(
  submission: Submission,
  graded: Result,
  grader: Pick<Grader, "grade">,
): Promise<Result | undefined> {
  const { salvage } = graded;
  if (!salvage || !doubtsOf(graded).some(({ kind }) => kind === "salvage")) return undefined;
  const sources = submission.sources.map((source) => withEdits(source, salvage.edits));
  const mended = await grader.grade({ ...submission, sources });
  // It is there to explain the mark that is offered, and must not change it.
  return mended.status === "graded" && mended.score === salvage.score ? mended : undefined;
}

function withEdits(source: SourceText, edits: readonly LineEdit[]): SourceText {
  const own = edits.filter(({ file }) => file === source.path);
  if (own.length === 0) return source;
  const lines = linesOf([source], source.path);
  for (const { line, after } of own) lines[line - 1] = after;
  return { ...source, text: `${lines.join("\n")}\n` };
}
