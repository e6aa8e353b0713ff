import { existsSync, readdirSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { isSameFile } from "../../support/files.ts";

const IN_FOLDER = /^adjustments.*\.ya?ml$/i;

/** The files of adjustments that lie in an output folder, and then the others that are named, each once. */
export function adjustmentPaths(folder: string, named: readonly string[]): string[] {
  const isFolder = existsSync(folder) && statSync(folder).isDirectory();
  const own = (isFolder ? readdirSync(folder) : []).filter((name) => IN_FOLDER.test(name)).sort();
  const paths = [...own.map((name) => join(folder, name)), ...named];
  return paths.filter((path, i) => !paths.slice(0, i).some((earlier) => isSamePath(path, earlier)));
}

/** For the folder's record, so that it still holds when the course's folder is moved. Its own files need no record. */
export function pathsFromFolder(folder: string, paths: readonly string[]): string[] {
  return paths
    .map((path) => relative(folder, path).replaceAll(sep, "/"))
    .filter((path) => path.includes("/") || !IN_FOLDER.test(path));
}

/** Leaving out a file of decisions changes marks, and is more often an oversight than meant. */
export function droppedFileNotices(folder: string, recorded: readonly string[], now: readonly string[]): string[] {
  return recorded
    .map((path) => resolve(folder, path))
    .filter((path) => !now.some((other) => isSamePath(path, other)))
    .map((path) => `The adjustments in ${path} were applied last time, and are not now. Add --adjust to keep them.`);
}

export function isSamePath(a: string, b: string): boolean {
  return resolve(a) === resolve(b) || isSameFile(a, b);
}
