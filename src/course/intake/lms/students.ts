import { type DoubtKind, doubtsOf } from "../../../model/doubt.ts";
import type { Submission } from "../../../model/submission.ts";
import { firstFew } from "../../../support/file-names.ts";
import { groupBy } from "../../../support/group-by.ts";
import { compareText, type Entry } from "../entry.ts";
import { gatherStudentFolder, gatherWork, reviewOf, type Work } from "../gather.ts";
import { type Student, timeOf } from "../student.ts";
import type { Piece } from "./piece.ts";

/** Sorts the pieces of a download by student. The latest attempt counts. */
export function lmsStudents(pieces: Piece[]): Student[] {
  return [...groupBy(pieces, ({ id }) => id)].map(([id, own]) => {
    const name = own.find((piece) => piece.name)?.name;
    const who = { id, ...(name && { name }) };
    const uploadNames = own.filter(({ content }) => content.kind === "upload").map(({ entry }) => entry.name);
    return { ...who, uploadNames, read: async () => ({ ...who, ...(await readLatest(own)) }) };
  });
}

async function readLatest(pieces: Piece[]): Promise<Omit<Submission, "id" | "name">> {
  const last = pieces.toSorted((a, b) => timeOf(a) - timeOf(b) || compareText(a.attempt ?? "", b.attempt ?? "")).at(-1);
  const latest = pieces.filter(({ attempt }) => attempt === last?.attempt);
  const earlier = pieces.filter(({ attempt }) => attempt !== last?.attempt);
  const work = await gatherAttempt(latest);
  const notices = [...work.notices];
  const doubts = doubtsOf(work);
  const doubt = (kind: DoubtKind, message: string): void => void doubts.push({ kind, message });
  for (const piece of latest) if (piece.doubt) doubt("identity", piece.doubt);

  if (latest.some(({ content }) => content.kind === "typed")) {
    notices.push("Left out the text or link that was typed in: only uploaded files are graded.");
    if (work.problem) doubt("hand-in", "Text or a link was typed in, and no source file was uploaded.");
  }
  if (earlier.length > 0) {
    const attempts = firstFew([...new Set(earlier.map(({ attempt }) => attempt ?? ""))]);
    notices.push(`The latest attempt counts (${last?.attempt}). Passed over: ${attempts}.`);
    if (work.problem) doubt("attempts", "The latest attempt holds nothing to grade, but there is an earlier one.");
    if (pieces.some(({ submittedAt }) => !submittedAt)) {
      doubt(
        "attempts",
        `The attempts' dates could not be read. Check that ${last?.attempt} is later than ${attempts}.`,
      );
    }
  }
  const { submittedAt, late } = last ?? {};
  return {
    ...work,
    notices,
    ...reviewOf(doubts),
    ...(submittedAt && { submittedAt }),
    ...(late !== undefined && { late }),
  };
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
