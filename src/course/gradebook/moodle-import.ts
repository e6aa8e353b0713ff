import Papa from "papaparse";
import { headingsOf } from "./layouts.ts";
import type { Gradebook } from "./open-gradebook.ts";
import type { Enrolled } from "./roster.ts";
import { textAt } from "./sheet.ts";

/**
 * One version of Moodle takes a grade of 0 for no grade, however it is spelt. Moodle stores five decimals, so this is
 * a grade to every version, and is 0 once it is stored.
 */
const ZERO = "0.000001";

/**
 * Moodle writes back every cell of a worksheet, its feedback comments too. So that an older worksheet cannot undo what
 * was entered since, this holds only the three columns that Moodle demands, and only the rows whose mark has changed.
 * By the time of the last change, Moodle passes over a row that someone has graded since.
 */
export function moodleImport({ header, column }: Gradebook, marks: Map<Enrolled, number>): string {
  const modifiedAt = headingsOf(header).indexOf("last modified (grade)");
  const rows = [...marks]
    .filter(([{ row }, mark]) => Number.parseFloat(textAt(row, column.index).replace(",", ".")) !== mark)
    .sort(([a], [b]) => a.row.number - b.row.number)
    .map(([{ row, ids }, mark]) => [
      `Participant ${ids.get("identifier")}`,
      mark === 0 ? ZERO : String(mark),
      textAt(row, modifiedAt) || "-",
    ]);
  return `${Papa.unparse([["Identifier", "Grade", "Last modified (grade)"], ...rows], { newline: "\n" })}\n`;
}
