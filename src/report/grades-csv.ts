import Papa from "papaparse";
import { itemOf, type Result, roundPoints } from "../model/result.ts";
import { reviewReasons } from "./concerns.ts";
import { byItem, totalOf } from "./findings.ts";
import { printable } from "./printable.ts";
import { isPending, waitingPoints } from "./waiting.ts";

/** Without it, Excel reads names with accents in the machine's legacy encoding. */
const BYTE_ORDER_MARK = "\ufeff";
const BEFORE_ITEMS = ["id", "name", "status", "score", "maxScore"];
const AFTER_ITEMS = ["deductions", "adjustments", "review"];

/**
 * A row for each student. The items, less the deductions and plus the adjustments, give the score, down to 0.
 * Work with points that wait has an empty score, since a spreadsheet would take its points so far for its mark.
 */
export function gradesCsv(results: readonly Result[]): string {
  const items = new Set<string>();
  for (const { checks } of results) for (const { id, maxScore } of checks) if (maxScore > 0) items.add(itemOf(id));
  const taken = [...BEFORE_ITEMS, ...AFTER_ITEMS];
  const itemHeadings = [...items].map((item) => (taken.includes(item) ? `${item} (item)` : item));
  const header = [...BEFORE_ITEMS, ...itemHeadings, ...AFTER_ITEMS];
  const rows = results.map((result) => rowOf(result, [...items]));
  return `${BYTE_ORDER_MARK}${Papa.unparse([header, ...rows], { escapeFormulae: /^\s*[=+\-@]/ })}\r\n`;
}

function rowOf(result: Result, items: string[]): (string | number | null)[] {
  const checksOf = byItem(result.status === "grader-error" ? [] : result.checks);
  const sum = (changes: { points: number }[]): number | null => {
    return result.score === null ? null : roundPoints(changes.reduce((total, { points }) => total + points, 0));
  };
  return [
    printable(result.id),
    printable(result.name ?? ""),
    result.status,
    waitingPoints(result) > 0 ? null : result.score,
    result.maxScore,
    ...items
      .map((item) => checksOf.get(item))
      .map((checks) =>
        checks?.every((it) => it.status !== "unmarked" && !isPending(it)) ? totalOf(checks, "score") : null,
      ),
    sum(result.deductions),
    sum(result.adjustments),
    printable(reviewReasons(result).join(" ")),
  ];
}
