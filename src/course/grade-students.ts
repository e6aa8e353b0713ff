import pLimit from "p-limit";
import { resultOf } from "../grading/explain/result.ts";
import { nothingRan } from "../grading/observe/evidence.ts";
import { digestOfSpec } from "../grading/spec-digest.ts";
import { GraderError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import type { Submission } from "../model/submission.ts";
import { digest } from "../support/digest.ts";
import { firstFew } from "../support/file-names.ts";
import { fingerprintOf } from "./adjust/index.ts";
import { alternativesOf, mendedOf } from "./alternatives.ts";
import type { ClassThreads } from "./class-threads.ts";
import type { Student } from "./intake/student.ts";
import type { LastRun, StudentRecord } from "./output/index.ts";

export interface GradedStudents {
  specDigest: string;
  records: StudentRecord[];
  /** The ids of those whom this run could not grade, and who keep their last result. */
  kept: string[];
  notices: string[];
}

/** Grades each student. Where the grader fails, the last run's result stands if the hand-in and the spec are as then. */
export async function gradeStudents(
  students: Student[],
  grader: ClassThreads,
  lastRun: LastRun | undefined,
  onProgress?: (done: number, total: number) => void,
): Promise<GradedStudents> {
  const specDigest = digestWithPoints(grader.spec);
  const isComparable = lastRun?.specDigest === undefined || lastRun.specDigest === specDigest;
  const earlier = new Map((isComparable ? lastRun?.students : [])?.map((record) => [record.result.id, record]));
  const keptDespite = new Map<string, string>();
  const limit = pLimit({ concurrency: grader.jobs, rejectOnClear: true });
  let done = 0;
  onProgress?.(done, students.length);
  const turns = students.map((student) =>
    limit(async (): Promise<StudentRecord> => {
      try {
        const { submission, ...graded } = await gradeOne(student, grader);
        const { result } = graded;
        const record = {
          ...graded,
          handInDigest: submission && digestOf(submission),
          uploadNames: student.uploadNames,
        };
        const last = earlier.get(student.id);
        if (!last || !submission || !canStandIn(last, result, submission)) return record;
        keptDespite.set(student.id, result.message ?? "");
        const { assignment, fingerprint } = result;
        const { alternatives, mended } = last;
        return { ...record, alternatives, mended, result: { ...last.result, assignment, fingerprint } };
      } catch (error) {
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
  const kept = students.map(({ id }) => id).filter((id) => keptDespite.has(id));
  const notices = [...new Set(kept.map((id) => keptDespite.get(id)))].map((cause) => {
    const ids = firstFew(kept.filter((id) => keptDespite.get(id) === cause));
    return `Kept the last run's result for ${ids}, whose work is unchanged and could not be graded now: ${cause}`;
  });
  return { specDigest, records: await Promise.all(turns), kept, notices };
}

async function gradeOne(student: Student, grader: ClassThreads): Promise<StudentRecord & { submission?: Submission }> {
  try {
    const submission = await student.read();
    const result = { ...(await grader.grade(submission)), fingerprint: fingerprintOf(submission) };
    const alternatives = await alternativesOf(submission, result, grader);
    return { result, alternatives, mended: await mendedOf(submission, result, grader), submission };
  } catch (error) {
    if (!(error instanceof GraderError)) throw error;
    const unread = { id: student.id, name: student.name, sources: [], notices: [], review: [] };
    return { result: resultOf(unread, nothingRan("grader-error", error.message), grader.spec) };
  }
}

function canStandIn({ result: last, handInDigest }: StudentRecord, now: Result, submission: Submission): boolean {
  if (now.status !== "grader-error" || last.status === "grader-error") return false;
  if (handInDigest !== undefined) return handInDigest === digestOf(submission);
  // The first release kept no digests, so the graded files and the rubric's points are all that can be compared.
  const rubricOf = ({ assignment, checks }: Result): string =>
    digest([assignment.name, checks.filter(({ maxScore }) => maxScore > 0).map(({ id, maxScore }) => [id, maxScore])]);
  const texts = new Set(submission.sources.map(({ text }) => text));
  return (
    rubricOf(last) === rubricOf(now) && last.sources.length > 0 && last.sources.every(({ text }) => texts.has(text))
  );
}

function digestOf({ sources, uploads, submittedAt, late }: Submission): string {
  return digest([sources, uploads, submittedAt, late]);
}

/** `digestOfSpec` leaves out points, which change a mark too. The spec's name and its place on disk do not. */
function digestWithPoints(spec: Spec): string {
  const placeless = (key: string, value: unknown): unknown =>
    key === "place" || key === "fixtures" ? undefined : value;
  return digest([digestOfSpec(spec), JSON.stringify({ ...spec, name: "", title: "" }, placeless)]);
}
