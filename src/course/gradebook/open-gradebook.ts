import { readFile, stat } from "node:fs/promises";
import { messageOf, UsageError } from "../../model/errors.ts";
import { inMegabytes, LIMITS } from "../intake/limits.ts";
import { type GradeColumn, headingsOf, LAYOUTS, type Layout, plainHeading } from "./layouts.ts";
import { type Enrolled, readRoster } from "./roster.ts";
import { type Row, readSheet, type Sheet, textAt, textsOf } from "./sheet.ts";

/** An LMS's export, checked and ready for one column to be filled. */
export interface Gradebook {
  layout: Layout;
  sheet: Sheet;
  header: Row;
  column: GradeColumn;
  /** In full, so that it names the column even where two share a title. */
  columnHeading: string;
  students: Enrolled[];
  /** What each student's cell is out of. Absent where the export does not say. */
  maximums: Map<Enrolled, number>;
  decimalMark: "." | ",";
}

const SEPARATORS = [",", ";", "\t"];
/** Leaves room for a title above the header. */
const HEADER_WITHIN_ROWS = 20;
/** One program wrote the whole file, so its first rows tell how it writes numbers. */
const ROWS_FOR_DECIMAL_MARK = 500;

/** Throws a UsageError for anything that would stop the column from being filled, so call it before grading. */
export async function openGradebook(path: string, wanted: string | undefined): Promise<Gradebook> {
  const { layout, sheet, header } = recognise(path, await readBytes(path));
  if (sheet.rows.length > LIMITS.gradebookRows) {
    throw new UsageError(`${path} has more than ${LIMITS.gradebookRows} rows. Export the gradebook of one course.`);
  }
  const rows = sheet.rows.filter(({ number }) => number > header.number);
  for (const row of rows) checkRow(path, row, header);
  const columns = layout.gradeColumns(header, sheet.rows);
  // Moodle's worksheet belongs to one assignment, whose name it does not give.
  const column = chooseColumn(path, columns, header, layout.lms === "moodle" ? undefined : wanted);
  if (column.unfit) throw new UsageError(`${path}: "${column.title}" ${column.unfit} Then export it again.`);
  const students = readRoster(layout, header, rows);
  if (students.length === 0) throw new UsageError(`${path} lists no students. Export the gradebook again.`);
  const maximums = new Map<Enrolled, number>();
  for (const student of students) {
    const maximum = readMaximum(path, column, student.row);
    if (maximum > 0) maximums.set(student, maximum);
  }
  const columnHeading = textAt(header, column.index);
  return {
    layout,
    sheet,
    header,
    column,
    columnHeading,
    students,
    maximums,
    decimalMark: decimalMarkOf(sheet, columns, students),
  };
}

async function readBytes(path: string): Promise<Uint8Array> {
  try {
    const found = await stat(path);
    if (!found.isFile()) throw new Error("it is not a file.");
    if (found.size === 0) throw new Error("it is empty. Export it again.");
    if (found.size > LIMITS.gradebookBytes) throw new Error(`it is larger than ${inMegabytes(LIMITS.gradebookBytes)}.`);
    return await readFile(path);
  } catch (error) {
    throw new UsageError(`Cannot read the gradebook ${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** The separator is the one that reveals an LMS's header: counting is misled by names and decimal commas. */
function recognise(path: string, bytes: Uint8Array): { layout: Layout; sheet: Sheet; header: Row } {
  for (const separator of SEPARATORS) {
    for (const header of readSheet(bytes, separator, HEADER_WITHIN_ROWS).rows) {
      if (header.cells.length > LIMITS.gradebookColumns) {
        throw new UsageError(`${path} has more than ${LIMITS.gradebookColumns} columns. Export fewer assignments.`);
      }
      const layout = LAYOUTS.find(({ fits }) => fits(headingsOf(header)));
      if (layout) return { layout, sheet: readSheet(bytes, separator, LIMITS.gradebookRows + 1), header };
    }
  }
  if (/\.(xlsx|ods|numbers)$/i.test(path)) throw new UsageError(`${path} is a workbook. Save it as CSV UTF-8.`);
  throw new UsageError(
    [
      `${path} has no header that rollgrade knows. Give a CSV export, in English, with these columns:`,
      "  Canvas: Student and ID",
      "  Moodle (the assignment's grading worksheet, not the course's gradebook): Identifier and Grade",
      "  Blackboard: Username, and a grade column that ends in its id, such as |551203",
      "  Brightspace: Username or OrgDefinedId, and a column with Points Grade",
    ].join("\n"),
  );
}

/** In a row whose cells have shifted, the mark would land in another column. */
function checkRow(path: string, row: Row, header: Row): void {
  const fix = "Mend the row, or export the gradebook again.";
  if (row.brokenQuote) throw new UsageError(`${path}: row ${row.number} has a quote that is not closed. ${fix}`);
  if (row.cells.length > header.cells.length && textsOf(row).slice(header.cells.length).some(Boolean)) {
    const counts = `${row.cells.length} cells, and the header has ${header.cells.length}`;
    throw new UsageError(`${path}: row ${row.number} has ${counts}. ${fix}`);
  }
}

function chooseColumn(path: string, columns: GradeColumn[], header: Row, wanted: string | undefined): GradeColumn {
  const headingOf = ({ index }: GradeColumn) => textAt(header, index);
  const isWanted = (text: string) => wanted === undefined || plainHeading(text) === plainHeading(wanted);
  const byHeading = columns.filter((column) => isWanted(headingOf(column)));
  const fitting = byHeading.length > 0 ? byHeading : columns.filter(({ title }) => isWanted(title));
  const [only] = fitting;
  if (only && fitting.length === 1) return only;
  if (columns.length === 0) {
    throw new UsageError(`${path} has no grade column. Create the assignment in the LMS, then export it again.`);
  }
  const lines = (names: string[]) => names.map((name) => `\n  ${name}`).join("");
  if (wanted !== undefined && only) {
    const headings = lines(fitting.map(headingOf));
    throw new UsageError(
      `${path} has ${fitting.length} columns "${wanted}". Give --column a whole heading:${headings}`,
    );
  }
  const problem = wanted === undefined ? `has ${columns.length} grade columns` : `has no grade column "${wanted}"`;
  throw new UsageError(`${path} ${problem}. Give --column one of:${lines(columns.map(({ title }) => title))}`);
}

/** 0 where none is given. */
function readMaximum(path: string, column: GradeColumn, row: Row): number {
  const written = column.maximumFor(row);
  const refuse = (why: string) => new UsageError(`${path}: the maximum of "${column.title}" is "${written}", ${why}`);
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(written)) {
    throw refuse("where the mark could set off thousands or decimals. Write it without the mark.");
  }
  if (!/^(\d[\d.,\s]*(e\+?\d\d?)?)?$/i.test(written))
    throw refuse("which is not a number. Write the points, such as 60.");
  // The last mark is the decimal one; any before it set off thousands.
  return Number(written.replace(/\s|[.,](?=.*[.,])/g, "").replace(",", "."));
}

/** As the numbers in the file have it. Failing those, semicolons come from a spreadsheet that writes commas. */
function decimalMarkOf(sheet: Sheet, columns: GradeColumn[], students: Enrolled[]): "." | "," {
  let lead = 0;
  for (const { row } of students.slice(0, ROWS_FOR_DECIMAL_MARK)) {
    for (const column of columns.slice(0, row.cells.length)) {
      // A spreadsheet rewrites the numbers in cells, and leaves those in headings alone.
      for (const number of [textAt(row, column.index), column.maximumInHeading ? "" : column.maximumFor(row)]) {
        if (/^\d+,\d+$/.test(number)) lead++;
        if (/^\d+\.\d+$/.test(number)) lead--;
      }
    }
  }
  return lead > 0 || (lead === 0 && sheet.separator === ";") ? "," : ".";
}
