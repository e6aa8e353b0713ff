import { isDeepStrictEqual } from "node:util";
import { decisionKey, type ReusableComment } from "../../model/decision.ts";
import { UsageError } from "../../model/errors.ts";
import { didYouMean, nearest } from "../../support/nearest.ts";
import { mistakeAt, readYaml, type YamlFile } from "../../support/yaml.ts";
import { type AdjustmentsFile, checkAdjustmentsFile, type Decision, mistakeOf } from "./adjustments-file.ts";
import type { LatePolicy } from "./schema.ts";

const MAX_UNKNOWN_LISTED = 10;

/** What the instructor's files say together. */
export interface Adjustments {
  late?: LatePolicy & { file: YamlFile };
  comments: Map<string, ReusableComment>;
  /** By id, exactly as typed, in the order of the files. */
  students: Map<string, Decision[]>;
}

export async function readAdjustments(...paths: string[]): Promise<Adjustments> {
  const files = await Promise.all(paths.map((path) => readYaml(path)));
  return combine(files.map(checkAdjustmentsFile));
}

/** Markers often start from copies of one file, so what an earlier file already says counts once. */
export function combine(files: AdjustmentsFile[]): Adjustments {
  const all: Adjustments = { comments: new Map(), students: new Map() };
  for (const { file, late, comments, students } of files) {
    if (late && all.late && !isDeepStrictEqual(Object(file.value).late, Object(all.late.file.value).late)) {
      throw mistakeAt(file, ["late"], `${all.late.file.path} has another late policy. Keep one.`);
    }
    all.late ??= late && { ...late, file };
    for (const [key, comment] of comments) {
      if (!isDeepStrictEqual(all.comments.get(key) ?? comment, comment)) {
        const other = files.find((it) => it.comments.has(key))?.file.path;
        throw mistakeAt(
          file,
          ["comments", key],
          `${other} has another comment "${key}". Make them agree, or keep one.`,
        );
      }
      all.comments.set(key, comment);
    }
    for (const [id, decisions] of students) {
      const earlier = all.students.get(id) ?? [];
      const isNew = ({ written }: Decision): boolean =>
        !earlier.some((it) => decisionKey(it.written) === decisionKey(written));
      all.students.set(id, [...earlier, ...decisions.filter(isNew)]);
    }
  }
  for (const decisions of all.students.values()) for (const decision of decisions) checkReferences(decision, all);
  return all;
}

/**
 * Throws unless every student in the files is known, so that a slip in an id cannot lose a change.
 * A student who is not in the download is known by a row of the gradebook, or by a `name` beside the change.
 */
export function checkStudents(
  { students }: Adjustments,
  ids: readonly string[],
  isEnrolled: (id: string) => boolean = () => false,
): void {
  const known = new Set(ids);
  const mistakes = [...students].flatMap(([id, decisions]) => {
    const [first] = decisions;
    if (!first || known.has(id) || decisions.some(({ change }) => change.name) || isEnrolled(id)) return [];
    return [{ id, file: first.file }];
  });
  const messages = mistakes.slice(0, MAX_UNKNOWN_LISTED).map(({ id, file }) => {
    const meant = nearest(id, ids);
    const fix = meant
      ? `Did you mean ${JSON.stringify(meant)}?`
      : "Use the id that grades.csv gives, or remove the entry.";
    const absent = "For a student who is not in the download, put their name beside the change.";
    return mistakeAt(file, ["students", id], `No submission has the id ${JSON.stringify(id)}. ${fix} ${absent}`)
      .message;
  });
  if (messages.length > 0) throw new UsageError(messages.join("\n"));
}

function checkReferences(decision: Decision, { late, comments }: Adjustments): void {
  const { extend, daysLate, waive, comment } = decision.change;
  const aboutTime =
    (extend !== undefined && "extend") || (daysLate !== undefined && "daysLate") || (waive === "late" && "waive");
  if (aboutTime && !late) throw mistakeOf(decision, `${aboutTime} needs a late policy. Add late, with due and perDay.`);
  if (comment !== undefined && !comments.has(comment)) {
    throw mistakeOf(decision, `"${comment}" is not under comments. ${didYouMean(comment, [...comments.keys()])}`);
  }
}
