import type { Submission } from "../../../model/submission.ts";
import { listed } from "../../../support/file-names.ts";
import { compareText, type Entry } from "../entry.ts";
import { gatherStudentFolder, gatherWork, type Work } from "../gather.ts";
import type { Student } from "../student.ts";
import type { Piece } from "./piece.ts";

/** Sorts the pieces of a download by student. The latest attempt counts. */
export function lmsStudents(pieces: Piece[]): Student[] {
  const byId = new Map<string, Piece[]>();
  for (const piece of pieces) {
    const own = byId.get(piece.id) ?? [];
    own.push(piece);
    byId.set(piece.id, own);
  }
  return [...byId].map(([id, own]) => {
    const name = own.find((piece) => piece.name)?.name;
    const who = { id, ...(name && { name }) };
    return { ...who, read: async () => ({ ...who, ...(await readLatest(own)) }) };
  });
}

async function readLatest(pieces: Piece[]): Promise<Omit<Submission, "id" | "name">> {
  const last = pieces.toSorted((a, b) => timeOf(a) - timeOf(b) || compareText(a.attempt ?? "", b.attempt ?? "")).at(-1);
  const latest = pieces.filter(({ attempt }) => attempt === last?.attempt);
  const earlier = pieces.filter(({ attempt }) => attempt !== last?.attempt);
  const work = await gatherAttempt(latest);
  const notices = [...work.notices];
  const review = [...work.review, ...latest.flatMap(({ doubt }) => doubt ?? [])];

  if (latest.some(({ content }) => content.kind === "typed")) {
    notices.push("Left out the text or link that was typed in: only uploaded files are graded.");
    if (work.problem) review.push("Text or a link was typed in, and no source file was uploaded.");
  }
  if (earlier.length > 0) {
    const attempts = listed([...new Set(earlier.map(({ attempt }) => attempt ?? ""))]);
    notices.push(`The latest attempt counts (${last?.attempt}). Passed over: ${attempts}.`);
    if (work.problem) review.push("The latest attempt holds nothing to grade, but there is an earlier one.");
    if (pieces.some(({ submittedAt }) => !submittedAt)) {
      review.push(`The attempts' dates could not be read. Check that ${last?.attempt} is later than ${attempts}.`);
    }
  }
  const { submittedAt, late } = last ?? {};
  return { ...work, notices, review, ...(submittedAt && { submittedAt }), ...(late !== undefined && { late }) };
}

/** A time with no zone is read as UTC, so that the order does not depend on this machine's summer time. */
function timeOf({ submittedAt = "" }: Piece): number {
  return Date.parse(`${submittedAt}Z`) || Date.parse(submittedAt) || 0;
}

async function gatherAttempt(pieces: Piece[]): Promise<Work> {
  const entries: Entry[] = [];
  const taken = new Set<string>();
  for (const { entry, content } of pieces) {
    if (content.kind === "unpacked" && entry.kind === "folder") return gatherStudentFolder(await entry.list());
    const listing = content.kind === "uploads" && entry.kind === "folder" ? await entry.list() : [];
    for (const upload of content.kind === "upload" ? [{ ...entry, name: content.name }] : listing) {
      // Two uploads of one name are told apart by the longer name that the LMS gave them.
      const name = !taken.has(upload.name)
        ? upload.name
        : content.kind === "upload"
          ? entry.name
          : `${entry.name}/${upload.name}`;
      taken.add(name);
      entries.push({ ...upload, name });
    }
  }
  return gatherWork(entries, "uploaded");
}
