import type { Result } from "../../model/result.ts";
import { lossesOf } from "../class-figures.ts";
import { needsDecision } from "../concerns.ts";
import { plainLetters } from "../plain-letters.ts";
import { printable } from "../printable.ts";
import { waitingPoints } from "../waiting.ts";
import { gradebookWords, hasNoMark, markOf, STATUS_WORDS } from "../wording.ts";
import type { Page } from "./context.ts";

export const COLUMNS = {
  who: "Student",
  id: "Id",
  score: "Mark",
  gradebook: "Gradebook",
  status: "Status",
  lost: "Lost",
};
export type Column = keyof typeof COLUMNS;

export interface TableRow {
  result: Result;
  cells: Record<Column, string>;
  isFlagged: boolean;
  searchText: string;
}

const rowsByShown = new WeakMap<Result, TableRow>();

/** The students that the route's search finds, in its order. */
export function tableRows({ results, route: { search = "", sort = "" }, shown }: Page): TableRow[] {
  const words = plainLetters(search).split(/\s+/);
  const rows = results
    .map((result) => rowOf(result, shown(result)))
    .filter(({ searchText }) => words.every((word) => searchText.includes(word)));
  const column = sort.replace(/^-/, "") as Column;
  if (!Object.hasOwn(COLUMNS, column)) return rows;
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const direction = sort.startsWith("-") ? -1 : 1;
  const byMark = (a: TableRow, b: TableRow): number => (a.result.score ?? -1) - (b.result.score ?? -1);
  return rows.sort(
    (a, b) => direction * (column === "score" ? byMark(a, b) : compare(a.cells[column], b.cells[column])),
  );
}

function rowOf(result: Result, shown: Result): TableRow {
  const known = rowsByShown.get(shown);
  if (known) return known;
  const cells = {
    who: shown.name || shown.id,
    id: printable(shown.id),
    score: hasNoMark(result) ? "none" : waitingPoints(result) > 0 ? markOf(result) : String(result.score),
    gradebook: result.gradebook ? gradebookWords(result.gradebook) : "",
    status: STATUS_WORDS[result.status],
    lost: printable(lossesOf(shown)),
  };
  const isFlagged = needsDecision(result);
  const row = {
    result,
    cells,
    isFlagged,
    searchText: plainLetters([...Object.values(cells), isFlagged ? "review" : ""].join(" ")),
  };
  rowsByShown.set(shown, row);
  return row;
}
