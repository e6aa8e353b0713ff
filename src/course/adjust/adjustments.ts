import { isDeepStrictEqual } from "node:util";
import type { ReusableComment, Ruling } from "../../model/decision.ts";
import { UsageError } from "../../model/errors.ts";
import { didYouMean, nearest } from "../../support/nearest.ts";
import { mistakeAt, readYaml, type YamlFile } from "../../support/yaml.ts";
import { type AdjustmentsFile, checkAdjustmentsFile, type Decision, mistakeOf } from "./adjustments-file.ts";
import { inOneList } from "./order.ts";
import type { LatePolicy } from "./schema.ts";

const MAX_UNKNOWN_LISTED = 10;

/** What the instructor's files say together. */
export interface Adjustments {
  late?: LatePolicy & { file: YamlFile };
  comments: Map<string, ReusableComment>;
  rulings: Map<string, Ruling>;
  /** By id, exactly as typed. Each student's decisions are in the order in which they were made. */
  students: Map<string, Decision[]>;
}

export async function readAdjustments(...paths: string[]): Promise<Adjustments> {
  const files = await Promise.all(paths.map((path) => readYaml(path)));
  return combine(files.map(checkAdjustmentsFile));
}

/** Markers often start from copies of one file, so what an earlier file already says counts once. */
export function combine(files: AdjustmentsFile[]): Adjustments {
  const ids = new Set(files.flatMap(({ students }) => [...students.keys()]));
  const all: Adjustments = {
    comments: agreedEntries(files, "comments", ({ comments }) => comments),
    rulings: agreedEntries(files, "rulings", ({ rulings }) => rulings),
    students: new Map([...ids].map((id) => [id, inOneList(files.map(({ students }) => students.get(id) ?? []))])),
  };
  for (const { file, late } of files) {
    if (late && all.late && !isDeepStrictEqual(Object(file.value).late, Object(all.late.file.value).late)) {
      throw mistakeAt(file, ["late"], `${all.late.file.path} has another late policy. Keep one.`);
    }
    all.late ??= late && { ...late, file };
  }
  for (const decisions of all.students.values()) for (const decision of decisions) checkReferences(decision, all);
  return all;
}

function agreedEntries<T extends object>(
  files: AdjustmentsFile[],
  section: "comments" | "rulings",
  entriesOf: (file: AdjustmentsFile) => Map<string, T>,
): Map<string, T> {
  const all = new Map<string, T>();
  const meaningOf = (entry: T): object => ({ ...entry, order: undefined, about: undefined });
  for (const held of files) {
    for (const [key, entry] of entriesOf(held)) {
      if (!isDeepStrictEqual(meaningOf(all.get(key) ?? entry), meaningOf(entry))) {
        const other = files.find((it) => entriesOf(it).has(key))?.file.path;
        const problem = `${other} has another ${section.slice(0, -1)} "${key}".`;
        throw mistakeAt(held.file, [section, key], `${problem} Make them agree, or keep one.`);
      }
      all.set(key, entry);
    }
  }
  return all;
}

/**
 * Throws unless every id that was typed is known, so that a typing error cannot lose a change. A student who is not in
 * the download is known by `isKnownElsewhere`, or by a `name` beside the change.
 */
export function checkStudents(
  { students }: Adjustments,
  ids: readonly string[],
  isKnownElsewhere: (id: string) => boolean = () => false,
): void {
  const present = new Set(ids);
  const isKnown = (id: string): boolean =>
    present.has(id) ||
    isKnownElsewhere(id) ||
    (students.get(id) ?? []).some(({ change }) => change.name || change.handIn);
  const unknown = (id: string): string => {
    const meant = nearest(id, ids);
    const fix = meant ? `Did you mean ${JSON.stringify(meant)}?` : "Use the id that grades.csv gives.";
    return `No submission has the id ${JSON.stringify(id)}. ${fix}`;
  };
  const absent = "For a student who is not in the download, put their name beside the change.";
  const mistakes = [...students].flatMap(([id, decisions]) => {
    if (decisions[0] && !isKnown(id))
      return [mistakeAt(decisions[0].file, ["students", id], `${unknown(id)} ${absent}`)];
    return decisions.flatMap((decision) => {
      const { sameAs, handIn } = decision.change;
      return sameAs && !handIn && !isKnown(sameAs) ? mistakeOf(decision, unknown(sameAs)) : [];
    });
  });
  const messages = mistakes.slice(0, MAX_UNKNOWN_LISTED).map(({ message }) => message);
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
