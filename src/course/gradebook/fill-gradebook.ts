import { type GradebookEntry, type Result, roundPoints } from "../../model/result.ts";
import { whyMarkWaits } from "../../report/waiting.ts";
import { firstFew } from "../../support/file-names.ts";
import { groupBy } from "../../support/group-by.ts";
import type { ClassFormat } from "../intake/student.ts";
import { canvasImport } from "./canvas-import.ts";
import { matchPeople } from "./match.ts";
import { moodleImport } from "./moodle-import.ts";
import type { Gradebook } from "./open-gradebook.ts";
import { describeRow, type Enrolled } from "./roster.ts";
import { type Edit, textAt, writeSheet } from "./sheet.ts";

export interface FilledGradebook {
  /** The export, byte for byte, but for the cells that were filled. */
  content: Uint8Array;
  /** For Canvas and for Moodle, a file that holds these marks and nothing else. */
  canvasImport?: string;
  moodleImport?: string;
  filled: number;
  /** Each list says whose mark was not entered, and why. */
  unmatched: string[];
  ambiguous: string[];
  kept: string[];
  /** What else to know before importing the file. */
  notices: string[];
}

/** Enters each mark, scaled to the column's maximum. `format` says what kind of id the results have. */
export function fillGradebook(gradebook: Gradebook, results: Result[], format: ClassFormat): FilledGradebook {
  const lists = { unmatched: [] as string[], ambiguous: [] as string[], kept: [] as string[] };
  const marks = new Map<Enrolled, number>();
  const kept: { student: Enrolled; reason: string }[] = [];
  const unclaimed = new Set(gradebook.students);
  for (const [result, match] of matchPeople(gradebook, results, format)) {
    if (match.state !== "matched") {
      lists[match.state].push(`${result.name ? `${result.name} (${result.id})` : result.id}: ${match.why}`);
      continue;
    }
    for (const student of match.rows) {
      unclaimed.delete(student);
      const reason = reasonToKeep(result, student, textAt(student.row, gradebook.column.index));
      if (reason) kept.push({ student, reason });
      else marks.set(student, scaled(result, gradebook.maximums.get(student)));
    }
  }
  // One reason may hold for the whole class, which a line for each student would scroll away.
  for (const [reason, rows] of groupBy(kept, ({ reason }) => reason)) {
    lists.kept.push(`${firstFew(rows.map(({ student }) => describeRow(student)))}: ${reason}`);
  }
  const edits = [...marks].map(([{ row }, mark]): Edit => {
    return { row, column: gradebook.column.index, text: cellText(mark, gradebook) };
  });
  const notices = noticesOf(gradebook, marks, [...unclaimed]);
  const forCanvas = gradebook.layout.lms === "canvas" && { canvasImport: canvasImport(gradebook, marks) };
  const forMoodle = gradebook.layout.lms === "moodle" && { moodleImport: moodleImport(gradebook, marks) };
  return {
    content: writeSheet(gradebook.sheet, edits),
    ...forCanvas,
    ...forMoodle,
    filled: edits.length,
    ...lists,
    notices,
  };
}

/** What `fillGradebook` makes of each mark. Of a group's rows, the first that is filled stands for all. */
export function gradebookEntries(
  gradebook: Gradebook,
  results: Result[],
  format: ClassFormat,
): Map<Result, GradebookEntry> {
  const entries = new Map<Result, GradebookEntry>();
  for (const [result, match] of matchPeople(gradebook, results, format)) {
    const found = (match.state === "matched" ? match.rows : []).map((student): GradebookEntry => {
      const [cell, outOf] = [textAt(student.row, gradebook.column.index), gradebook.maximums.get(student)];
      const reason = reasonToKeep(result, student, cell);
      if (reason) return { state: "kept", cell, outOf, why: asSentence(reason) };
      return { state: "entered", cell: cellText(scaled(result, outOf), gradebook), outOf };
    });
    const why = match.state === "matched" ? undefined : asSentence(match.why);
    entries.set(
      result,
      found.find(({ state }) => state === "entered") ?? found[0] ?? { state: "unmatched", cell: "", why },
    );
  }
  return entries;
}

function asSentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1);
}

function cellText(mark: number, { decimalMark }: Gradebook): string {
  return String(mark).replace(".", decimalMark);
}

function reasonToKeep(result: Result, student: Enrolled, cell: string): string | undefined {
  if (/^(ex|excused|exempt(ed)?)$/i.test(cell)) return `excused (${cell}).`;
  if (/^n\/a$/i.test(cell)) return `the assignment does not apply (${cell}).`;
  if (student.locked) return "the grade is locked in the LMS.";
  return whyMarkWaits(result);
}

function scaled({ score, maxScore }: Result, maximum: number | undefined): number {
  return roundPoints(maximum && maxScore > 0 ? ((score ?? 0) * maximum) / maxScore : (score ?? 0));
}

function noticesOf({ column, maximums }: Gradebook, marks: Map<Enrolled, number>, unclaimed: Enrolled[]): string[] {
  const marked = (test: (student: Enrolled, mark: number) => boolean) =>
    [...marks].filter(([student, mark]) => test(student, mark)).map(([student]) => student);
  const replaces = ({ row }: Enrolled, mark: number) => {
    const before = textAt(row, column.index).replace(",", ".");
    return /^[\d.]+$/.test(before) && Number(before) !== mark;
  };
  const groups: [string, Enrolled[]][] = [
    ["Left as they were, with no submission matched", unclaimed],
    ["A different mark was replaced", marked(replaces)],
    ["Not scaled, since the gradebook gives no maximum", marked((student) => !maximums.has(student))],
    ["Above the maximum, which the LMS may refuse", marked((student, mark) => mark > (maximums.get(student) ?? mark))],
  ];
  return groups
    .filter(([, rows]) => rows.length > 0)
    .map(([what, rows]) => `${what}: ${firstFew(rows.map(describeRow))}.`);
}
