import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { chmodSync, statSync, writeFileSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { GraderError, messageOf, UsageError } from "../model/errors.ts";
import { untilExit } from "./leftovers.ts";

export type Content = string | Uint8Array;

const HELD_OPEN =
  "another program has it open, or it is protected. If it is open in a spreadsheet, close it and try again.";
const NOT_A_FOLDER = "a file stands where a folder is needed. Choose another path.";
/** What the user can mend by choosing otherwise. Windows reports a file that is open elsewhere as EBUSY or EPERM. */
const MENDABLE: Record<string, string> = {
  EBUSY: HELD_OPEN,
  EPERM: HELD_OPEN,
  EACCES: "you have no permission to write there.",
  EROFS: "the disk is read-only.",
  EISDIR: "it is a folder.",
  EEXIST: NOT_A_FOLDER,
  ENOTDIR: NOT_A_FOLDER,
};

/** UTF-8, or what a byte-order mark says. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** What decoding puts in the place of bytes that are not UTF-8. */
export const UNREADABLE = "\uFFFD";

/** Names the first line of a decoded file that could not be read, the cause and the fix. */
export function notUtf8(path: string, text: string): string {
  const line = text.slice(0, text.indexOf(UNREADABLE)).split("\n").length;
  return `${path}:${line}: This line cannot be read, because the file is not saved as UTF-8. It may be in Windows-1252, which Notepad calls ANSI. Save it as UTF-8.`;
}

/** For the instructor's files, where a garbled character would silently become a wrong expected answer. */
export function decodeOrRefuse(path: string, bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (text.includes(UNREADABLE) && !isUtf8(bytes)) throw new UsageError(notUtf8(path, text));
  return text;
}

/** The text of a source file. A CR alone ends a line for a compiler, so it becomes LF for all that counts lines. */
export function decodeSource(bytes: Uint8Array): string {
  return decodeText(bytes).replace(/\r(?!\n)/g, "\n");
}

/** Replaces a file whole or not at all. */
export async function replaceFile(path: string, content: Content): Promise<void> {
  const staged = `${path}.${randomUUID()}.part`;
  let tidy = (): void => {};
  try {
    await mkdir(dirname(path), { recursive: true });
    tidy = untilExit({ path: staged }).tidy;
    writeLike(path, staged, content);
    await rename(staged, path);
  } catch (error) {
    throw writeFailure(path, error);
  } finally {
    tidy();
  }
}

/** Writes the staged file that is to replace `target`, with the permissions that `target` has. */
export function writeLike(target: string, staged: string, content: Content): void {
  const found = statSync(target, { throwIfNoEntry: false });
  const mode = found?.isFile() ? found.mode & 0o777 : undefined;
  writeFileSync(staged, content, { mode });
  // A new file gets only those of the permissions that the umask allows.
  if (mode !== undefined) chmodSync(staged, mode);
}

/** Names the file and the cause. The system's own message names a staged file, or no path at all. */
export function writeFailure(path: string, cause: unknown): Error {
  const { code = "" } = cause as NodeJS.ErrnoException;
  if (MENDABLE[code]) return new UsageError(`Cannot write ${path}: ${MENDABLE[code]}`, { cause });
  const why = code === "ENOSPC" || code === "EDQUOT" ? "the disk is full." : messageOf(cause);
  return new GraderError(`Cannot write ${path}: ${why}`, { cause });
}

/** Whether two paths lead to one existing file or folder, whatever their letter case and the links on the way. */
export function isSameFile(a: string, b: string): boolean {
  try {
    const [first, second] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
    // Some network drives number no file.
    if (first.ino === 0n) return resolve(a).toLowerCase() === resolve(b).toLowerCase();
    return first.dev === second.dev && first.ino === second.ino;
  } catch {
    return false;
  }
}

/** Whether a relative path with `/` stays inside its folder on every system. */
export function isPathInside(path: string): boolean {
  return path.split("/").every((name) => name !== "" && name !== ".." && !/[\\:]/.test(name));
}
