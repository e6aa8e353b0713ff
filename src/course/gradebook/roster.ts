import { headingsOf, isPointsRow, type Layout } from "./layouts.ts";
import { type Row, textAt } from "./sheet.ts";

/** A student's row in the gradebook. */
export interface Enrolled {
  row: Row;
  /** Empty where the export has no names. */
  name: string;
  /** By lower-case heading: ids, usernames and addresses, without the LMS's prefixes. */
  ids: Map<string, string>;
  group: string;
  /** The LMS will not take a grade for this row. */
  locked: boolean;
}

const ID_HEADINGS =
  /^(id|sis user id|sis login id|integration id|identifier|id number|username|student id|orgdefinedid|email( address)?)$/;

export function readRoster(layout: Layout, header: Row, rows: Row[]): Enrolled[] {
  const headings = headingsOf(header);
  const idColumns = [...headings.entries()].filter(([, heading]) => ID_HEADINGS.test(heading));
  const columnOf = (pattern: RegExp) => headings.findIndex((heading) => pattern.test(heading));
  const fullName = columnOf(/^(student|full name)$/);
  const nameColumns = fullName >= 0 ? [fullName] : [columnOf(/^first ?name$/), columnOf(/^last ?name$/)];
  const [group, changeable] = [columnOf(/^group$/), columnOf(/^grade can be changed$/)];
  return rows.flatMap((row) => {
    const ids = idColumns.map(([index, heading]) => [heading, bareId(heading, textAt(row, index))] as const);
    const given = new Map(ids.filter(([, id]) => id));
    if (given.size === 0 || (layout.lms === "canvas" && isPointsRow(row))) return [];
    const name = nameColumns
      .map((index) => textAt(row, index))
      .join(" ")
      .trim();
    return [{ row, name, ids: given, group: textAt(row, group), locked: /^no$/i.test(textAt(row, changeable)) }];
  });
}

/** For a message: `Student One (row 3)`. */
export function describeRow({ name, ids, row }: Enrolled): string {
  return `${name || [...ids.values()][0]} (row ${row.number})`;
}

/** Moodle writes `Participant 70412` and Brightspace `#student-01`; a data tool may add `.0` to a number. */
function bareId(heading: string, text: string): string {
  return text.replace(heading === "identifier" ? /^\D+/ : /^#/, "").replace(/^(\d+)\.0$/, "$1");
}
