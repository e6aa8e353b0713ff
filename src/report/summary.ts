import stringWidth from "string-width";
import { pendingPointsOf, type Result, unmarkedPoints } from "../model/result.ts";
import type { Similarity } from "../model/similarity.ts";
import { figuresOf, lossesOf, statusCounts } from "./class-figures.ts";
import { needsDecision, openQuestions, ownConcerns } from "./concerns.ts";
import { groupOf, onePerGroup } from "./copies.ts";
import { printable } from "./printable.ts";
import { clipped, indent, joinBlocks, type Paint, paintFor, wrap } from "./terminal.ts";
import { DEFAULT_WIDTH, type TextOptions } from "./text.ts";
import { count, markOf, STATUS_WORDS, signed, studentOf } from "./wording.ts";

/** A longer list would scroll the rest of the summary away. */
const MAX_LISTED = 40;
const MAX_CELL = 32;
const MAX_LEADS = 3;
/** Every class has a closest pair. One that shares less than half of what is rare in it is left to the pages. */
const MIN_LEAD_SCORE = 0.5;

/** What `grade` prints: a row for each student, the class's figures, and who needs review. */
export function classSummary(results: readonly Result[], options: TextOptions): string {
  const paint = paintFor(options.colour);
  const width = options.width || DEFAULT_WIDTH;
  const small = results.length <= MAX_LISTED;
  const listed = small ? results : results.filter(({ status }) => status !== "graded");
  const doubtful = results.filter(needsDecision);
  const unmarked = results.filter((result) => unmarkedPoints(result) > 0).length;
  const reasons = doubtful.slice(0, MAX_LISTED).flatMap((result) => {
    const told = ownConcerns(result).map(({ message }) => message);
    return indent(wrap(`${printable(studentOf(result))}: ${told.join(" ")}`, width - 4), "  ", "    ");
  });
  return joinBlocks([
    listed.length > 0 ? [...table(listed.slice(0, MAX_LISTED), paint, width), ...theRest(listed)] : [],
    figureLines(results),
    doubtful.length > 0 ? [paint.yellow(`To review (${doubtful.length}):`), ...reasons, ...theRest(doubtful)] : [],
    unmarked > 0 ? [paint.yellow(`To mark: ${count(unmarked, "submission")} with points that a person awards.`)] : [],
  ]);
}

/** What the class suggests about the spec. It comes before the marks, since it may change most of them. */
export function specQuestions(results: readonly Result[], options: TextOptions): string {
  const questions = openQuestions(results);
  if (questions.length === 0) return "";
  const width = (options.width || DEFAULT_WIDTH) - 4;
  return joinBlocks([
    [
      paintFor(options.colour).yellow("Check the spec first. So much of the class fails alike that it may be wrong:"),
      ...questions.flatMap(({ message }) => indent(wrap(message, width), "  ", "    ")),
      "  The marks below follow the spec as it is. Mend it and grade again, or decide in rollgrade review.",
    ],
  ]);
}

/** Whose mark a regrade changed. Every change is listed, since no file keeps the earlier marks. */
export function markChanges(before: readonly Result[], after: readonly Result[]): string {
  const earlier = new Map(before.map((result) => [result.id, result]));
  const present = new Set(after.map(({ id }) => id));
  const lines = [
    ...after.flatMap((now) => changeOf(earlier.get(now.id), now) ?? []),
    ...before.filter(({ id }) => !present.has(id)).map((gone) => `${studentOf(gone)}: was ${markOf(gone)}, now gone`),
  ];
  if (lines.length === 0) return "No mark changed since the last run.\n";
  return joinBlocks([
    [`${count(lines.length, "mark")} changed since the last run:`, ...indent(lines.map(printable), "  ")],
  ]);
}

/** The few leads on copying that stand out, if any do. */
export function strongestLeads({ pairs, known, groups }: Similarity, results: readonly Result[]): string {
  const names = new Map(results.map((result) => [result.id, studentOf(result)]));
  const lines = [
    ...onePerGroup({ pairs, groups }).map((pair) => {
      const others = (groupOf(pair, groups)?.length ?? 2) - 2;
      const rest = others > 0 ? `, and ${others} more with the same program` : "";
      return { score: pair.score, who: `${names.get(pair.a)} and ${names.get(pair.b)}${rest}` };
    }),
    ...known.map(({ a, b, score }) => ({ score, who: `${names.get(a)} and known work ${b}` })),
  ]
    .filter(({ score }) => score >= MIN_LEAD_SCORE)
    .sort((one, other) => other.score - one.score)
    .slice(0, MAX_LEADS)
    .map(({ score, who }) => `  ${score.toFixed(2)}  ${printable(who)}\n`);
  return lines.length > 0 ? `Most alike, for you to judge in report.html:\n${lines.join("")}` : "";
}

function changeOf(then: Result | undefined, now: Result): string | undefined {
  if (!then) return `${studentOf(now)}: new, ${markOf(now)}`;
  if (markOf(then) === markOf(now)) return undefined;
  const gain = then.score === null || now.score === null ? 0 : now.score - then.score;
  return `${studentOf(now)}: ${markOf(then)} -> ${markOf(now)}${gain === 0 ? "" : ` (${signed(gain)})`}`;
}

function table(results: readonly Result[], paint: Paint, width: number): string[] {
  const columns = [
    column("Id", results, ({ id }) => id),
    ...(results.some(({ name }) => name) ? [column("Name", results, ({ name }) => name ?? "")] : []),
    column("Mark", results, markOf, "right"),
    column("Status", results, ({ status }) => STATUS_WORDS[status]),
  ];
  return ["Lost", ...results.map(lossesOf)].map((losses, row) => {
    const start = columns.map((cells) => `${cells[row]}  `).join("");
    const line = (start + clipped(printable(losses), Math.max(width - stringWidth(start), MAX_CELL))).trimEnd();
    if (row === 0) return paint.bold(line);
    return results[row - 1]?.status === "graded" ? line : paint.yellow(line);
  });
}

function column(
  heading: string,
  results: readonly Result[],
  cellOf: (result: Result) => string,
  side = "left",
): string[] {
  // Only the marks stand on the right, and those must be seen whole.
  const most = side === "left" ? MAX_CELL : Number.POSITIVE_INFINITY;
  const cells = [heading, ...results.map((result) => clipped(printable(cellOf(result)), most))];
  const widest = Math.max(...cells.map((cell) => stringWidth(cell)));
  return cells.map((cell) => {
    const gap = " ".repeat(widest - stringWidth(cell));
    return side === "left" ? cell + gap : gap + cell;
  });
}

function figureLines(results: readonly Result[]): string[] {
  if (results.length === 0) return ["No submissions."];
  const counts = `${count(results.length, "submission")}: ${statusCounts(results)}.`;
  const figures = figuresOf(results);
  if (!figures) return [counts];
  const { mean, median, maxScore, fullMarks, withoutManual } = figures;
  const scope = withoutManual ? ", without the points that a person marks" : "";
  const waiting = results.filter((result) => pendingPointsOf(result) > 0).length;
  const leftOut = waiting > 0 ? ` That leaves out ${count(waiting, "mark")} with undecided points.` : "";
  return [counts, `Mean ${mean} and median ${median} of ${maxScore}${scope}; ${fullMarks} with full marks.${leftOut}`];
}

function theRest(results: readonly Result[]): string[] {
  return results.length > MAX_LISTED ? [`  and ${results.length - MAX_LISTED} more, in report.html`] : [];
}
