import type { Dirent } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { GraderError, messageOf, UsageError } from "../../model/errors.ts";
import { type Entry, type FileEntry, type FolderEntry, IS_A_LINK, sortedByName } from "./entry.ts";

/** A path that the user gave. It may be a link; links below it are not followed. */
export async function openPath(path: string): Promise<FileEntry | FolderEntry> {
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "ENOENT" ? "it does not exist. Check the path." : error.message;
    throw new UsageError(`Cannot read ${path}: ${why}`, { cause: error });
  });
  if (found.isDirectory()) return folderAt(resolve(path));
  if (found.isFile()) return fileAt(resolve(path));
  throw new UsageError(`Cannot read ${path}: it is neither a file nor a folder.`);
}

export function folderAt(path: string): FolderEntry {
  const list = async (): Promise<Entry[]> => {
    const children = await readdir(path, { withFileTypes: true }).catch(blameMachine);
    return sortedByName(children.map((child) => entryOf(child, join(path, child.name))));
  };
  return { kind: "folder", name: nameOf(path), list };
}

function entryOf(child: Dirent, path: string): Entry {
  if (child.isDirectory()) return folderAt(path);
  if (child.isFile()) return fileAt(path);
  const why = child.isSymbolicLink() ? IS_A_LINK : "it is neither a file nor a folder.";
  return { kind: "refused", name: nameOf(path), why };
}

function fileAt(path: string): FileEntry {
  return {
    kind: "file",
    name: nameOf(path),
    size: async () => (await stat(path).catch(blameMachine)).size,
    read: () => readFile(path).catch(blameMachine),
  };
}

/** macOS stores an accent apart from its letter. */
function nameOf(path: string): string {
  return basename(path).normalize();
}

/** A file that this machine will not give up is no fault of the student's. */
function blameMachine(error: unknown): never {
  throw new GraderError(`A handed-in file could not be read: ${messageOf(error)}`, { cause: error });
}
