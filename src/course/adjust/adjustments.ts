import { UsageError } from "../../model/errors.ts";
import { nearest } from "../../support/nearest.ts";
import { copyEntry, mistakeAt, readYaml, validate, type YamlFile } from "../../support/yaml.ts";
import { ACTIONS, adjustmentsSchema, type Change, type LatePolicy } from "./schema.ts";

const MAX_UNKNOWN_LISTED = 10;

/** The instructor's `--adjust` file. */
export interface Adjustments {
  /** Kept so that mistakes which show only against a class still get their line. */
  file: YamlFile;
  late?: LatePolicy;
  /** By id, exactly as typed. */
  students: Map<string, Change[]>;
}

export async function readAdjustments(path: string): Promise<Adjustments> {
  const file = await readYaml(path);
  file.value ??= {};
  listLoneChanges(file);
  const { late, students } = validate(file, adjustmentsSchema);
  const adjustments = { file, late: late ?? undefined, students: new Map(Object.entries(students ?? {})) };
  for (const [id, changes] of adjustments.students) {
    for (const [index, change] of changes.entries()) {
      const mistake = mistakeIn(change, changes.slice(0, index), adjustments.late);
      if (mistake) throw mistakeAt(file, ["students", id, index], mistake);
    }
  }
  return adjustments;
}

/** Throws unless every student in the file is one of the class, so that a slip in an id cannot lose a change. */
export function checkStudents({ file, students }: Adjustments, ids: readonly string[]): void {
  const known = new Set(ids);
  const unknown = [...students.keys()].filter((id) => !known.has(id)).slice(0, MAX_UNKNOWN_LISTED);
  const mistakes = unknown.map((id) => {
    const meant = nearest(id, ids);
    const fix = meant
      ? `Did you mean ${JSON.stringify(meant)}?`
      : "Use the id that grades.csv gives, or remove the entry.";
    return mistakeAt(file, ["students", id], `No submission has the id ${JSON.stringify(id)}. ${fix}`).message;
  });
  if (mistakes.length > 0) throw new UsageError(mistakes.join("\n"));
}

/** A student with one change needs no list. */
function listLoneChanges({ value }: YamlFile): void {
  const students: unknown = Object(value).students;
  if (!isMapping(students)) return;
  for (const [id, entry] of Object.entries(students)) {
    if (!isMapping(entry)) continue;
    const list: unknown[] = [];
    copyEntry(students, id, list, 0);
    Reflect.set(students, id, list);
  }
}

function isMapping(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function mistakeIn(change: Change, earlier: Change[], late: LatePolicy | undefined): string | undefined {
  const given = ACTIONS.filter((action) => change[action] !== undefined);
  const [action] = given;
  if (!action) return `This change does nothing. Give one of: ${ACTIONS.join(", ")}.`;
  if (given.length > 1) return `A change does one thing, not ${given.join(" and ")}. List them, each with its reason.`;
  if (!late && (action === "extend" || action === "daysLate" || change.waive === "late")) {
    return `${action} needs a late policy. Add late, with due and perDay.`;
  }
  if (action === "add" || action === "take") return undefined;
  const repeated = earlier.some((other) => other[action] !== undefined && other.waive === change.waive);
  return repeated ? `${action} is given twice for this student. Keep one.` : undefined;
}
