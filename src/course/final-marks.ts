import { doubtsOf, reviewFields } from "../model/doubt.ts";
import type { GradebookEntry, Result } from "../model/result.ts";
import {
  type Adjustments,
  applyAdjustments,
  checkStudents,
  departedStudents,
  type FirstApplied,
  tieToHandIns,
} from "./adjust/index.ts";
import { absentStudents, type Gradebook, gradebookEntries } from "./gradebook/index.ts";
import type { LastRun } from "./output/index.ts";

export interface FinalMarks {
  results: Result[];
  /** For the next run's `LastRun`. */
  firstApplied: FirstApplied;
  /** The ids of those who have decisions, but have left the download. */
  departed: string[];
}

/**
 * The Results that the reports show: as graded, with the instructor's decisions and the gradebook's cells.
 * `grade` and `review` both go through here, so they cannot disagree.
 */
export function finalMarks(run: LastRun, adjustments: Adjustments, gradebook?: Gradebook): FinalMarks {
  const graded = run.students.map(({ result }) => result);
  const enrolled = refuseUnknownStudents(adjustments, graded, run, gradebook);
  const firstApplied = tieToHandIns(adjustments, graded, run.firstApplied ?? {});
  const departed = departedStudents(adjustments, new Set(graded.map(({ id }) => id)), run.formerIds ?? []);
  const used = {
    ...adjustments,
    students: new Map([...adjustments.students].filter(([id]) => !departed.includes(id))),
  };
  const alternatives = run.students.flatMap(({ result: { id, name }, alternatives = [], mended }) => {
    const others = alternatives.map(({ file, result }) => ({ id, file, result: { ...result, name } }));
    return mended ? [...others, { id, result: mended }] : others;
  });
  const results = applyAdjustments(graded, used, alternatives, run.questions).map((result) => {
    return enrolled.has(result.id) ? { ...result, name: result.name ?? enrolled.get(result.id) } : result;
  });
  if (!gradebook) return { results, firstApplied, departed };
  const entries = [...gradebookEntries(gradebook, results, run.format)];
  return { results: entries.map(([result, entry]) => withEntry(result, entry)), firstApplied, departed };
}

/** Throws if the adjustments name a student whom nothing knows. Gives the names of those whom only the gradebook does. */
export function refuseUnknownStudents(
  adjustments: Adjustments,
  students: { id: string; name?: string }[],
  { format, formerIds = [] }: Pick<LastRun, "format" | "formerIds">,
  gradebook: Gradebook | undefined,
): Map<string, string> {
  const ids = new Set(students.map(({ id }) => id));
  const hasOthers = gradebook && [...adjustments.students.keys()].some((id) => !ids.has(id));
  const enrolled = new Map(
    hasOthers ? absentStudents(gradebook, students, format).map(({ id, name }) => [id, name]) : [],
  );
  checkStudents(adjustments, [...ids], (id) => enrolled.has(id) || formerIds.includes(id));
  return enrolled;
}

function withEntry(result: Result, gradebook: GradebookEntry): Result {
  if (gradebook.state !== "unmatched" || result.settled?.includes("gradebook")) return { ...result, gradebook };
  const message = `The mark is not in the gradebook. ${gradebook.why}`;
  return { ...result, gradebook, ...reviewFields([...doubtsOf(result), { kind: "gradebook", message }]) };
}
