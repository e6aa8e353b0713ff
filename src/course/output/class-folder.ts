import { createHash } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import type { ClassResults, Result } from "../../model/result.ts";
import { groupBy } from "../../report/findings.ts";
import { gradesCsv } from "../../report/grades-csv.ts";
import { classPagePieces, studentPage } from "../../report/html/index.ts";
import { pageNames } from "../../report/page-names.ts";
import { replaceFile } from "../../support/files.ts";

const WRITES_AT_ONCE = 8;
/** The path and the hash of each feedback file of the last run: the proof that one is ours to remove. */
const LEDGER = ".feedback-files.json";
const FEEDBACK_FILE = /^feedback(\.zip|\/[^/\\]+\.html)$/;

export interface ClassFolder {
  reportPath: string;
  /** Students whom Moodle could not match, for want of a participant number of their own. */
  notInMoodleZip: string[];
}

/** Writes all that `grade` leaves behind, and removes the feedback that an earlier run wrote for students now gone. */
export async function writeClassFolder(
  outDir: string,
  results: readonly Result[],
  { moodle }: { moodle: boolean },
): Promise<ClassFolder> {
  const paths = pageNames(results.map(({ id }) => id)).map((name) => `feedback/${name}`);
  // First, because where letter case is ignored, a page that is to go may be the same file as one that is to come.
  await removeStaleFeedback(outDir, new Set(moodle ? [...paths, "feedback.zip"] : paths));

  const ledger = new Map<string, string>();
  const writeFeedback = (path: string, content: string | Uint8Array): Promise<void> => {
    ledger.set(path, hashOf(content));
    return replaceFile(join(outDir, path), content);
  };
  await pLimit(WRITES_AT_ONCE).map(results, (result, i) => writeFeedback(paths[i] ?? "", studentPage(result)));
  const sharing = groupBy(results, ({ id }) => id);
  const isParticipant = ({ id }: Result): boolean => /^\d+$/.test(id) && sharing.get(id)?.length === 1;
  if (moodle) {
    const { moodleZip } = await import("./moodle-zip.ts");
    await writeFeedback("feedback.zip", await moodleZip(results.filter(isParticipant)));
  }
  await replaceFile(join(outDir, LEDGER), JSON.stringify(Object.fromEntries(ledger)));

  const reportPath = join(outDir, "report.html");
  await replaceFile(reportPath, bytesOf(classPagePieces(results)));
  await replaceFile(join(outDir, "grades.csv"), gradesCsv(results));
  // Last, so that after an interrupted run the next one still compares with the marks that were last reported.
  await replaceFile(join(outDir, "results.json"), bytesOf(resultsJsonPieces(results)));
  return { reportPath, notInMoodleZip: moodle ? results.filter((it) => !isParticipant(it)).map(({ id }) => id) : [] };
}

/** The Results of the last run into this folder; absent if there was none, or its file is not one of ours. */
export async function readEarlierResults(outDir: string): Promise<Result[] | undefined> {
  const record: Partial<ClassResults> = await readRecord(join(outDir, "results.json"));
  if (record.formatVersion !== 1 || !Array.isArray(record.submissions)) return undefined;
  return record.submissions.every((result) => typeof result?.id === "string") ? record.submissions : undefined;
}

/** A `ClassResults` with a line for each student. */
function* resultsJsonPieces(results: readonly Result[]): Generator<string> {
  yield '{"formatVersion":1,"submissions":[';
  for (const [i, result] of results.entries()) yield `${i > 0 ? "," : ""}\n${JSON.stringify(result)}`;
  yield "\n]}\n";
}

function bytesOf(pieces: Iterable<string>): Uint8Array {
  return Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));
}

/** A page that someone has edited since is theirs, and stays. */
async function removeStaleFeedback(outDir: string, wanted: Set<string>): Promise<void> {
  for (const [path, hash] of Object.entries(await readRecord(join(outDir, LEDGER)))) {
    if (wanted.has(path) || !FEEDBACK_FILE.test(path)) continue;
    const content = await readFile(join(outDir, path)).catch(() => undefined);
    if (content && hashOf(content) === hash) await rm(join(outDir, path));
  }
}

/** Empty for a file that is absent or damaged: an earlier run's leavings must not stop this one. */
async function readRecord(path: string): Promise<object> {
  try {
    return Object(JSON.parse(await readFile(path, "utf8")));
  } catch {
    return {};
  }
}

function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
