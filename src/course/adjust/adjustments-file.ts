import { ACTIONS, type ReusableComment, type Ruling, type WrittenChange } from "../../model/decision.ts";
import type { Doubt } from "../../model/doubt.ts";
import type { UsageError } from "../../model/errors.ts";
import { copyEntry, entriesAsWritten, mistakeAt, validate, type YamlFile } from "../../support/yaml.ts";
import { adjustmentsSchema, type Change, type LatePolicy, REASON } from "./schema.ts";

/** One file of adjustments, checked as far as it can be without the others and the class. */
export interface AdjustmentsFile {
  file: YamlFile;
  late?: LatePolicy;
  comments: Map<string, ReusableComment>;
  /** By the id of the question. */
  rulings: Map<string, Ruling>;
  /** By id, exactly as typed. */
  students: Map<string, Decision[]>;
}

/** A change, with where it stands, so that a mistake which shows only against the class still gets its line. */
export interface Decision {
  change: Change;
  written: WrittenChange;
  file: YamlFile;
  path: ["students", string, number];
  /** The fingerprint of the hand-in that it is about. Without one, it holds for any. */
  handIn?: string;
  /** The paths of all the files that hold it. Markers often start from copies of one file. */
  heldIn: string[];
}

/** These say all that there is to say, or are not shown to the student. */
const NEED_NO_REASON = ["award", "comment", "remark", "accept"];

export function checkAdjustmentsFile(file: YamlFile): AdjustmentsFile {
  file.value ??= {};
  listLoneChanges(file);
  const { late, comments, rulings, students } = validate(file, adjustmentsSchema);
  const typed: Record<string, WrittenChange[]> = Object(file.value).students;
  const entries = Object.entries(students ?? {}).map(([id, changes]): [string, Decision[]] => [
    id,
    changes.map((change, i) => {
      const written = typed[id]?.[i] ?? {};
      return { change, written, file, path: ["students", id, i], handIn: change.handIn, heldIn: [file.path] };
    }),
  ]);
  for (const decision of entries.flatMap(([, decisions]) => decisions)) {
    const mistake = mistakeIn(decision.written);
    if (mistake) throw mistakeOf(decision, mistake);
  }
  return {
    file,
    late: late ?? undefined,
    comments: new Map(entriesAsWritten(file, ["comments"], comments ?? {})),
    rulings: new Map(Object.entries(rulings ?? {})),
    students: new Map(entries),
  };
}

export function mistakeOf({ file, path }: Decision, message: string, key?: string): UsageError {
  return mistakeAt(file, key ? [...path, key] : path, message);
}

export function unusedDecision(message: string): Doubt {
  return { kind: "unused-decision", message };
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

function mistakeIn(change: WrittenChange): string | undefined {
  const given = ACTIONS.filter((action) => change[action] !== undefined);
  const [action] = given;
  if (!action) return `This change does nothing. Give one of: ${ACTIONS.join(", ")}.`;
  if (given.length > 1) return `A change does one thing, not ${given.join(" and ")}. List them, each with its reason.`;
  if (!change.reason && !NEED_NO_REASON.includes(action)) return `reason is missing. ${REASON}`;
  return (change.file === undefined) === (change.line === undefined)
    ? undefined
    : "Give both file and line, or neither.";
}
