import { diffArrays } from "diff";
import { type Adjustments, type Decision, standingsOf } from "../course/adjust/index.ts";
import { withConcessions } from "../course/adjust/rulings.ts";
import { matchPeople } from "../course/gradebook/index.ts";
import type { StudentRecord } from "../course/output/index.ts";
import { conceding } from "../course/questions/disputes.ts";
import type { WrittenChange } from "../model/decision.ts";
import type { Result, SourceText } from "../model/result.ts";
import { linesOf } from "../report/wording.ts";
import type { DecisionFile } from "./decision-files.ts";
import type { GradedFolder } from "./graded-folder.ts";
import type { ListedDecision, QuestionState, StudentState, Update } from "./protocol.ts";

/** The class as some files of decisions leave it. */
export interface ClassState {
  files: DecisionFile[];
  adjustments: Adjustments;
  /** By id, in the order of the class. */
  students: Map<string, StudentState>;
}

const signatures = new WeakMap<StudentState, string>();

export function studentStates(
  results: Result[],
  adjustments: Adjustments,
  { run, gradebook }: GradedFolder,
): ClassState["students"] {
  const records = new Map(run.students.map((record) => [record.result.id, record]));
  const matches = gradebook && matchPeople(gradebook, results, run.format);
  const namesOf = new Map(
    results.map((result) => {
      const match = matches?.get(result);
      const rows = match?.state === "matched" ? match.rows : [];
      return [result.id, [result.id, result.name ?? "", ...rows.flatMap(({ name, ids }) => [name, ...ids.values()])]];
    }),
  );
  return new Map(
    results.map((result) => {
      const record = records.get(result.id);
      const decisions = listed(adjustments.students.get(result.id) ?? [], result, record);
      const ids = [result.id, ...decisions.flatMap(({ change }) => change.sameAs ?? [])];
      const names = [...new Set(ids.flatMap((id) => namesOf.get(id) ?? id))].filter(Boolean);
      return [result.id, { result, decisions, alternatives: record?.alternatives ?? [], names }];
    }),
  );
}

/** Differs whenever what a marker sees of the student does. The fingerprint and the paths stand for the code. */
export function signatureOf(state: StudentState): string {
  const signature = signatures.get(state) ?? newSignature(state);
  signatures.set(state, signature);
  return signature;
}

function newSignature({ result: { sources, checks, ...rest }, decisions }: StudentState): string {
  const judged = checks.map(({ status, score, message }) => [status, score, message]);
  return JSON.stringify([rest, sources.map(({ path }) => path), judged, decisions]);
}

export function commentsInOrder({ comments }: Adjustments): Update["comments"] {
  return [...comments].sort(([, a], [, b]) => (a.order ?? Number.MAX_VALUE) - (b.order ?? Number.MAX_VALUE));
}

/** The questions about the spec, without their rulings. They change only with a regrade. */
export function questionStates({ run: { questions = [], students } }: GradedFolder): QuestionState[] {
  return questions.map((question) => {
    const gainers = (rule: "accept" | "drop"): number =>
      students.filter(({ result }) => withConcessions(result, conceding(question, rule)) !== result).length;
    const { id, title, disputes } = question;
    const hasAnswers = disputes.some(({ kind }) => kind === "answers");
    return { id, title, hasAnswers, gainers: { accept: gainers("accept"), drop: gainers("drop") } };
  });
}

function listed(decisions: Decision[], result: Result, record: StudentRecord | undefined): ListedDecision[] {
  const standings = standingsOf(decisions, result);
  return decisions.map(({ written, file, path, handIn = "" }, i) => {
    const standing = standings[i] ?? "applied";
    const renewed =
      standing === "stale" ? onNewLine(written, record?.earlierWork?.[handIn] ?? [], result.sources) : undefined;
    return { change: written, position: { file: file.path, index: path[2] }, standing, renewed };
  });
}

/** A comment follows its line through the edits. If the line is gone, the comment is about the whole program. */
function onNewLine(change: WrittenChange, before: SourceText[], after: SourceText[]): WrittenChange {
  const { file, line, ...rest } = change;
  if (!file || !line) return change;
  const nameOf = (path: string): string | undefined => path.split("/").at(-1);
  const { path } =
    after.find((source) => source.path === file) ??
    after.find((source) => after.length === 1 || nameOf(source.path) === nameOf(file)) ??
    {};
  if (!path) return rest;
  const trimmed = (lines: string[]): string[] => lines.map((text) => text.replace(/\s+/g, ""));
  const moved = lineAfter(line, trimmed(linesOf(before, file)), trimmed(linesOf(after, path)));
  return moved ? { ...rest, file: path, line: moved } : rest;
}

function lineAfter(line: number, before: string[], after: string[]): number | undefined {
  let [passed, reached] = [0, 0];
  const stretches = diffArrays(before, after);
  for (const [i, { added, removed, count }] of stretches.entries()) {
    if (!added && line <= passed + count) {
      if (!removed) return reached + line - passed;
      // The line was moved elsewhere, or else edited where it stands.
      const text = before[line - 1] ?? "";
      if (after.includes(text) && after.indexOf(text) === after.lastIndexOf(text)) return after.indexOf(text) + 1;
      return stretches[i + 1]?.added && stretches[i + 1]?.count === count ? reached + line - passed : undefined;
    }
    if (!added) passed += count;
    if (!removed) reached += count;
  }
  return undefined;
}
