import { open } from "node:fs/promises";
import { GraderError, messageOf, UsageError } from "../../model/errors.ts";
import { isZip, LITTER_NOTICE, withoutLitter } from "../../support/file-names.ts";
import { openPath } from "./disk.ts";
import type { Entry, FolderEntry } from "./entry.ts";
import { LIMITS, LimitError } from "./limits.ts";
import { blackboardPieces } from "./lms/blackboard.ts";
import { brightspacePieces } from "./lms/brightspace.ts";
import { type CanvasUsers, canvasPieces } from "./lms/canvas.ts";
import { gradescopePieces, isGradescopeMetadata } from "./lms/gradescope.ts";
import { moodlePieces } from "./lms/moodle.ts";
import type { Piece } from "./lms/piece.ts";
import { lmsStudents } from "./lms/students.ts";
import { couldBeStudent, plainStudents } from "./plain-class.ts";
import { type ClassFormat, inOrderOfId, type Student } from "./student.ts";

export type { ClassFormat, Student };

export interface ClassDownload {
  format: ClassFormat;
  /** In order of id. Ids are unique. */
  students: Student[];
  /** Entries that belong to nobody. */
  notices: string[];
  /** Call it when the last student has been read. */
  close(): Promise<void>;
}

type ClassList = Omit<ClassDownload, "close">;

/** The most telling names come first: Canvas's are only numbers between underscores. */
const LMS_READERS: [ClassFormat, (entries: Entry[], users?: CanvasUsers) => Piece[] | Promise<Piece[]>][] = [
  ["gradescope", gradescopePieces],
  ["moodle", moodlePieces],
  ["blackboard", blackboardPieces],
  ["brightspace", brightspacePieces],
  ["canvas", canvasPieces],
];

/** Finds who is in an LMS download or a class folder, zipped or not. Their work is read only when asked for. */
export async function readClass(path: string, users?: CanvasUsers): Promise<ClassDownload> {
  const entry = await openPath(path);
  if (entry.kind === "folder") return { ...(await listClass(path, entry, false, users)), close: async () => {} };
  if (!isZip(path)) {
    throw new UsageError(
      `A class is a folder or a .zip, and ${path} is neither. To grade one file, use rollgrade check.`,
    );
  }
  const file = await open(path).catch((error: unknown) => {
    throw new UsageError(`Cannot read ${path}: ${messageOf(error)}`, { cause: error });
  });
  try {
    const { openZip } = await import("./zip.ts");
    const damaged = (inner: string, cause: unknown) =>
      new GraderError(`${path} is damaged at ${inner}. Download it again.`, { cause });
    const zip = await openZip(file, { maxEntries: LIMITS.classEntries, damaged }).catch((cause: unknown) => {
      const why =
        cause instanceof LimitError
          ? `it holds more than ${LIMITS.classEntries} entries. Unpack it and grade the folder.`
          : "it is cut short, or is not really a zip. Download it again.";
      throw new UsageError(`Cannot read ${path}: ${why}`, { cause });
    });
    if (zip.encrypted) throw new UsageError(`${path} is locked with a password. Unpack it and grade the folder.`);
    return { ...(await listClass(path, zip.root, true, users)), close: () => file.close() };
  } catch (error) {
    await file.close();
    throw error;
  }
}

async function listClass(path: string, root: FolderEntry, zipped: boolean, users?: CanvasUsers): Promise<ClassList> {
  const entries = await root.list();
  const list = (await findLms(entries, 0, users)) ?? (await plainClassList(entries, zipped));
  if (list.students.length === 0) {
    throw new UsageError(
      `${path} holds no submissions. Give an LMS download, or a folder with an entry for each student.`,
    );
  }
  return { ...list, students: inOrderOfId(list.students) };
}

/** An LMS is recognised when its names account for at least half of the work, here or inside enclosing folders. */
async function findLms(entries: Entry[], depth: number, users?: CanvasUsers): Promise<ClassList | undefined> {
  const own = withoutLitter(entries);
  for (const [format, piecesOf] of LMS_READERS) {
    const pieces = await piecesOf(own, users);
    const claimed = new Set(pieces.map(({ entry }) => entry));
    const others = entries.filter((entry) => !claimed.has(entry) && !isGradescopeMetadata(entry));
    if (claimed.size > 0 && claimed.size >= withoutLitter(others).filter(couldBeStudent).length) {
      return { format, students: lmsStudents(pieces), notices: strayNotices(others) };
    }
  }
  const enclosing = depth < LIMITS.folderDepth ? enclosingFolder(entries) : undefined;
  const inner = enclosing && (await findLms(await enclosing.list(), depth + 1, users));
  return inner && withStrays(inner, entries, enclosing);
}

/** A lone folder in a zip is the class folder that was zipped. On disk it is a class of one. */
async function plainClassList(entries: Entry[], zipped: boolean): Promise<ClassList> {
  const enclosing = zipped ? enclosingFolder(entries) : undefined;
  if (enclosing) return withStrays(await plainClassList(await enclosing.list(), false), entries, enclosing);
  const work = new Set(withoutLitter(entries).filter(couldBeStudent));
  const notices = strayNotices(entries.filter((entry) => !work.has(entry)));
  return { format: "folder", students: plainStudents([...work]), notices };
}

function enclosingFolder(entries: Entry[]): FolderEntry | undefined {
  const [only, ...others] = withoutLitter(entries).filter(couldBeStudent);
  return only?.kind === "folder" && others.length === 0 ? only : undefined;
}

function withStrays(list: ClassList, beside: Entry[], enclosing: Entry): ClassList {
  const outer = strayNotices(beside.filter((entry) => entry !== enclosing));
  return { ...list, notices: [...new Set([...outer, ...list.notices])] };
}

function strayNotices(entries: Entry[]): string[] {
  const strays = withoutLitter(entries);
  const notices = strays.map((entry) =>
    entry.kind === "refused"
      ? `${entry.name} was not read: ${entry.why}`
      : `Left out ${entry.name}: it belongs to no student.`,
  );
  return strays.length < entries.length ? [...notices, LITTER_NOTICE] : notices;
}
