import { type Row, textAt, textsOf } from "./sheet.ts";

export type Lms = "canvas" | "moodle" | "blackboard" | "brightspace";

/** How one LMS lays out its export. Headings are in lower case. */
export interface Layout {
  lms: Lms;
  fits(headings: string[]): boolean;
  /** The column that holds the ids of this LMS's download. Brightspace's has none. */
  key?: string;
  gradeColumns(header: Row, rows: Row[]): GradeColumn[];
}

export interface GradeColumn {
  index: number;
  /** As the instructor named it, without the LMS's tail. */
  title: string;
  /** The cell or part of the heading that gives the maximum; empty if there is none. */
  maximumFor(row: Row): string;
  maximumInHeading?: boolean;
  /** Why points cannot go into it, and the fix. */
  unfit?: string | undefined;
}

export const LMS_NAMES: Record<Lms, string> = {
  canvas: "Canvas",
  moodle: "Moodle",
  blackboard: "Blackboard",
  brightspace: "Brightspace",
};

export const LAYOUTS: Layout[] = [
  {
    lms: "canvas",
    fits: (headings) => headings.includes("id") && (headings.includes("student") || headings.includes("lastname")),
    key: "id",
    gradeColumns: canvasColumns,
  },
  {
    lms: "moodle",
    fits: (headings) => headings.includes("identifier") && headings.includes("grade"),
    key: "identifier",
    gradeColumns: moodleColumns,
  },
  {
    lms: "brightspace",
    fits: (headings) =>
      headings.some((heading) => heading === "username" || heading === "orgdefinedid") &&
      headings.some((heading) => heading === "end-of-line indicator" || heading.includes(" points grade")),
    gradeColumns: brightspaceColumns,
  },
  {
    lms: "blackboard",
    fits: (headings) =>
      headings.includes("username") && headings.some((heading) => /\| ?\d+$|\[total pts/.test(heading)),
    key: "username",
    gradeColumns: blackboardColumns,
  },
];

const POINTS_LABEL = "points possible";

/** Canvas gives the maximums in a row of their own, whose label moves with the columns and the sorting. */
export function isPointsRow(row: Row): boolean {
  return row.cells.some(
    (cell, column) => cell.length >= POINTS_LABEL.length && plainHeading(textAt(row, column)) === POINTS_LABEL,
  );
}

export function headingsOf(header: Row): string[] {
  return textsOf(header).map(plainHeading);
}

export function plainHeading(text: string): string {
  return text.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
}

/** The columns that say who a student is, in the order that Canvas's import demands. */
export const CANVAS_IDENTITY = [
  "Student",
  "LastName",
  "FirstName",
  "ID",
  "SIS User ID",
  "SIS Login ID",
  "Integration ID",
  "Root Account",
  "Section",
];
const CANVAS_OWN = new Set(["", ...CANVAS_IDENTITY.map(plainHeading)]);
const CANVAS_TOTAL = /(current|final|override) (score|points|grade)$/;

function canvasColumns(header: Row, rows: Row[]): GradeColumn[] {
  const points = rows.find(isPointsRow);
  return textsOf(header).flatMap((text, index) => {
    const maximum = textAt(points, index);
    const heading = plainHeading(text);
    if (CANVAS_OWN.has(heading) || CANVAS_TOTAL.test(heading) || /read only/i.test(maximum)) return [];
    return [{ index, title: text.replace(/\(\d+\)$/, "").trim(), maximumFor: () => maximum }];
  });
}

function moodleColumns(header: Row, rows: Row[]): GradeColumn[] {
  const headings = headingsOf(header);
  const maximumAt = headings.indexOf("maximum grade");
  // A worksheet is of one assignment, so a row that has lost its maximum has that of the others.
  const usual = rows.map((row) => textAt(row, maximumAt)).find((text) => /^\d/.test(text)) ?? "";
  const maximumFor = (row: Row): string => textAt(row, maximumAt) || usual;
  const unfit = headings.includes("scale") ? "is graded on a scale. Set the grade type to Point." : undefined;
  return headings.flatMap((heading, index) =>
    heading === "grade" ? [{ index, title: "Grade", maximumFor, unfit }] : [],
  );
}

/** `Lab 4 [Total Pts: 20 Score] |551203` */
function blackboardColumns(header: Row): GradeColumn[] {
  return textsOf(header).flatMap((text, index) => {
    const tailAt = text.search(/\[total pts:|\| ?\d+$/i);
    const [, calculated, maximum = "", shown] =
      /^\[total pts: *(up to )?([\d.,]*) *([^\]]*)\]/i.exec(text.slice(tailAt)) ?? [];
    if (tailAt < 0 || calculated) return [];
    const unfit =
      shown && !/^score$/i.test(shown) ? `is shown as ${shown}. Set its primary display to Score.` : undefined;
    return [{ index, title: text.slice(0, tailAt).trim(), maximumFor: () => maximum, maximumInHeading: true, unfit }];
  });
}

/** `Lab 4 Points Grade <Numeric MaxPoints:20 Weight:5>` */
function brightspaceColumns(header: Row): GradeColumn[] {
  return textsOf(header).flatMap((text, index) => {
    const tailAt = text.search(/ points grade *(<|$)/i);
    const maximum = /max ?points: *([\d.,]+)/i.exec(text)?.[1] ?? "";
    return tailAt < 0
      ? []
      : [{ index, title: text.slice(0, tailAt).trim(), maximumFor: () => maximum, maximumInHeading: true }];
  });
}
