import type { Result } from "../model/result.ts";
import { type Finding, findingsOf } from "./findings.ts";
import { printable } from "./printable.ts";
import { indent, joinBlocks, type Paint, paintFor, verbatim, wrap } from "./terminal.ts";
import { differenceLines } from "./text-difference.ts";
import { count, fileAndLine, markOf, STATUS_HEADLINES, signed, smallPrint, studentOf } from "./wording.ts";

export const DEFAULT_WIDTH = 100;
const MIN_WIDTH = 40;

export interface TextOptions {
  colour: boolean;
  width?: number;
}

/** What `check` prints: the mark, then what to fix, the dearest first. */
export function textReport(result: Result, options: TextOptions): string {
  const paint = paintFor(options.colour);
  const width = Math.max(options.width || DEFAULT_WIDTH, MIN_WIDTH);
  const { faults, notes, undecided, passed } = findingsOf(result);
  const labelled = (label: string, text: string): string[] => indent(wrap(`${label}: ${text}`, width - 2), "", "  ");
  return joinBlocks([
    [headline(result, faults, paint)],
    statusLines(result, paint, width),
    ...faults.map((fault, i) => findingLines(fault, `${i + 1}. `, paint, width)),
    ...notes.map((note) => findingLines(note, "Note: ", paint, width)),
    ...undecided.map((doubt) => findingLines(doubt, "Undecided, points kept: ", paint, width)),
    [
      ...(passed.length > 0 ? labelled("Passed", passed.join(", ")).map(paint.green) : []),
      ...result.adjustments.flatMap(({ points, reason }) => labelled(`Adjustment ${signed(points)}`, reason)),
      ...result.review.flatMap((reason) => labelled("For the instructor to review", reason)).map(paint.yellow),
      ...result.notices.flatMap((notice) => labelled("Notice", notice)),
      ...smallPrint(result).flatMap((line) => wrap(line, width).map(paint.dim)),
    ],
  ]);
}

/** One finding without its heading, for formats that carry plain text. */
export function explanationLines(
  finding: Pick<Finding, "message" | "difference" | "knockOn">,
  paint: Paint,
  width: number,
): string[] {
  return [
    ...wrap(finding.message, width),
    ...(finding.difference ? indent(differenceLines(finding.difference, paint, width - 2), "  ") : []),
    ...(finding.knockOn ? wrap(finding.knockOn, width).map(paint.dim) : []),
  ];
}

function headline(result: Result, faults: Finding[], paint: Paint): string {
  const full = result.score !== null && result.score >= result.maxScore;
  const mark = paint.bold((full ? paint.green : paint.yellow)(markOf(result)));
  const verdict = faults.length > 0 ? `${count(faults.length, "thing")} to fix` : full ? "full marks" : "";
  const about = printable(`${result.assignment.title}, ${studentOf(result)}`);
  return `${mark}  ${about}${verdict && `: ${verdict}`}`;
}

function statusLines({ status, message }: Result, paint: Paint, width: number): string[] {
  if (status === "graded") return message ? wrap(message, width) : [];
  const detail = status === "compile-error" ? verbatim(message ?? "") : wrap(message ?? "", width - 3);
  return [...wrap(STATUS_HEADLINES[status], width).map(paint.bold), ...(message ? indent(detail, "   ") : [])];
}

function findingLines(finding: Finding, label: string, paint: Paint, width: number): string[] {
  const heading = [
    label + paint.bold(printable(finding.title)),
    ...(finding.lost > 0 ? [paint.red(`-${count(finding.lost, "point")}`)] : []),
    ...(finding.location ? [paint.cyan(printable(fileAndLine(finding.location)))] : []),
  ];
  return [heading.join("  "), ...indent(explanationLines(finding, paint, width - 3), "   ")];
}
