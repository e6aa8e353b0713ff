import Papa from "papaparse";
import type { CanvasUsers } from "../intake/lms/canvas.ts";
import { CANVAS_IDENTITY, headingsOf, isPointsRow, plainHeading } from "./layouts.ts";
import type { Gradebook } from "./open-gradebook.ts";
import type { Enrolled } from "./roster.ts";
import { textAt } from "./sheet.ts";

/** Canvas refuses a header without these, so they are written even if a spreadsheet's user deleted them. */
const REQUIRED = ["ID", "SIS User ID", "SIS Login ID", "Section"];

/**
 * Canvas takes every cell that differs from its own for a change, even an empty one. So that an older export cannot
 * undo marks entered since, this holds one grade column, and only the rows that were given a mark.
 */
export function canvasImport(
  { sheet, header, column, columnHeading }: Gradebook,
  marks: Map<Enrolled, number>,
): string {
  const headings = headingsOf(header);
  const identity = CANVAS_IDENTITY.map((title) => ({ title, index: headings.indexOf(plainHeading(title)) })).filter(
    ({ title, index }) => index >= 0 || REQUIRED.includes(title),
  );
  const maximum = textAt(sheet.rows.find(isPointsRow), column.index);
  const rows = [
    [...identity.map(({ title }) => title), columnHeading],
    ...(maximum ? [[...identity.map((_, at) => (at === 0 ? "Points Possible" : "")), maximum]] : []),
    ...[...marks]
      .sort(([a], [b]) => a.row.number - b.row.number)
      .map(([{ row, ids }, mark]) => [
        ...identity.map(({ title, index }) => ids.get(plainHeading(title)) ?? textAt(row, index)),
        String(mark),
      ]),
  ];
  return `${Papa.unparse(rows, { escapeFormulae: true, newline: "\n" })}\n`;
}

/** Absent for the gradebook of another LMS. */
export function canvasUsersOf({ layout, students }: Gradebook): CanvasUsers | undefined {
  return layout.lms === "canvas" ? new Map(students.map(({ ids, name }) => [ids.get("id") ?? "", name])) : undefined;
}
