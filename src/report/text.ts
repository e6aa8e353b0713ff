import { fileAndLine } from "../model/notebook.ts";
import { lostNothing, type Result, type SourceText, type Suspect, unmarkedPoints } from "../model/result.ts";
import { forStudent } from "./audience.ts";
import { type Finding, findingsOf, furtherReasons, placeOf, remarksOf, toldOnce } from "./findings.ts";
import { printable } from "./printable.ts";
import { clipped, indent, joinBlocks, type Paint, paintFor, verbatim, wrap } from "./terminal.ts";
import { differenceLines } from "./text-difference.ts";
import {
  count,
  editHeading,
  linesOf,
  markOf,
  STATUS_HEADLINES,
  salvageSentence,
  signed,
  smallPrint,
  studentOf,
  suspectSentence,
  waitingSentences,
} from "./wording.ts";

export const DEFAULT_WIDTH = 100;
const MIN_WIDTH = 40;
const MAX_SUSPECT_LINES = 5;
const MAX_ERROR_LINES = 8;

export interface TextOptions {
  colour: boolean;
  width?: number;
}

/** What `check` prints: the mark, then what to fix, the dearest first. */
export function textReport(whole: Result, options: TextOptions): string {
  const result = forStudent(whole);
  const paint = paintFor(options.colour);
  const width = Math.max(options.width || DEFAULT_WIDTH, MIN_WIDTH);
  const { faults: all, notes, undecided, passed } = findingsOf(result);
  const faults = toldOnce(all);
  const labelled = (label: string, text: string): string[] => indent(wrap(`${label}: ${text}`, width - 2), "", "  ");
  const told = (finding: Finding, label: string): string[] => [
    findingHeading(finding, label, paint),
    ...indent(explanationLines(finding, result.sources, paint, width - 3), "   "),
  ];
  return joinBlocks([
    [headline(result, faults, paint), ...waitingSentences(result).flatMap((it) => wrap(it, width))],
    statusLines(result, paint, width),
    ...faults.map((fault, i) => told(fault, `${i + 1}. `)),
    ...notes.map((note) => told(note, "Note: ")),
    ...undecided.map((doubt) => told(doubt, "Undecided: ")),
    [
      ...(passed.length > 0 ? labelled("Passed", passed.join(", ")).map(paint.green) : []),
      ...remarksOf(result).flatMap(({ text, location }) => {
        return labelled(`Your marker${location ? `, at ${fileAndLine(location)}` : ""}`, text);
      }),
      ...result.adjustments.flatMap(({ points, reason }) =>
        labelled(points === 0 ? "Adjustment" : `Adjustment ${signed(points)}`, reason),
      ),
      ...furtherReasons(result)
        .flatMap((reason) => labelled("For the instructor to review", reason))
        .map(paint.yellow),
      ...result.notices.flatMap((notice) => labelled("Notice", notice)),
      ...smallPrint(result).flatMap((line) => wrap(line, width).map(paint.dim)),
    ],
  ]);
}

/** One finding without its heading, for formats that carry plain text. */
export function explanationLines(
  finding: Pick<Finding, "message" | "difference" | "knockOn" | "suspect" | "fix" | "errorOutput">,
  sources: readonly SourceText[],
  paint: Paint,
  width: number,
): string[] {
  return [
    ...wrap(finding.message, width),
    ...(finding.difference ? indent(differenceLines(finding.difference, paint, width - 2), "  ") : []),
    ...(finding.errorOutput ? errorLines(finding.errorOutput, width) : []),
    ...(finding.suspect ? suspectLines(finding.suspect, sources, paint, width) : []),
    ...(finding.fix?.edits ?? []).flatMap((edit) => [
      ...wrap(`${editHeading(edit)}:`, width),
      ...verbatim(`  - ${edit.before.trim()}`).map(paint.red),
      ...verbatim(`  + ${edit.after.trim()}`).map(paint.green),
    ]),
    ...(finding.knockOn ? wrap(finding.knockOn, width).map(paint.dim) : []),
  ];
}

function errorLines(errorOutput: string, width: number): string[] {
  const lines = verbatim(errorOutput);
  const shown = lines.slice(0, MAX_ERROR_LINES).map((line) => clipped(line, width - 2));
  const rest = lines.length > shown.length ? [`(and ${count(lines.length - shown.length, "more line")})`] : [];
  return ["It wrote to standard error:", ...indent([...shown, ...rest], "  ")];
}

function suspectLines(suspect: Suspect, sources: readonly SourceText[], paint: Paint, width: number): string[] {
  const { file, line, endLine = line } = suspect;
  const lines = linesOf(sources, file)
    .slice(line - 1, endLine)
    .slice(0, MAX_SUSPECT_LINES);
  const margin = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const marked = lines.map((text, i) =>
    clipped(verbatim(`> ${(suspect.cell?.line ?? line) + i} | ${text.slice(margin)}`).join(), width),
  );
  return [...wrap(suspectSentence(suspect), width), ...marked.map(paint.yellow)];
}

function headline(result: Result, faults: Finding[], paint: Paint): string {
  const full = lostNothing(result);
  const praise = unmarkedPoints(result) > 0 || result.maxScore === 0 ? "nothing to fix" : "full marks";
  const mark = paint.bold((full ? paint.green : paint.yellow)(markOf(result)));
  const verdict = faults.length > 0 ? `${count(faults.length, "thing")} to fix` : full && !result.salvage ? praise : "";
  const about = printable(`${result.assignment.title}, ${studentOf(result)}`);
  return `${mark}  ${about}${verdict && `: ${verdict}`}`;
}

function statusLines(result: Result, paint: Paint, width: number): string[] {
  const { status, message } = result;
  const salvage = wrap(salvageSentence(result) ?? "", width).filter(Boolean);
  if (status === "graded") return [...(message ? wrap(message, width) : []), ...salvage];
  const detail = status === "compile-error" ? verbatim(message ?? "") : wrap(message ?? "", width - 3);
  return [
    ...wrap(STATUS_HEADLINES[status], width).map(paint.bold),
    ...(message ? indent(detail, "   ") : []),
    ...salvage,
  ];
}

function findingHeading(finding: Finding, label: string, paint: Paint): string {
  const place = placeOf(finding);
  return [
    label + paint.bold(printable(finding.title)),
    ...(finding.lost > 0 ? [paint.red(`-${count(finding.lost, "point")}`)] : []),
    ...(finding.pending ? [paint.yellow(`${count(finding.pending, "point")} waiting`)] : []),
    ...(place ? [paint.cyan(printable(fileAndLine(place)))] : []),
  ].join("  ");
}
