import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Content, isPathInside } from "../../support/files.ts";
import { feedbackPaths } from "./class-files.ts";
import { readJsonObject, readResults } from "./read-results.ts";

/** The hash of each file that rollgrade wrote, by path. A file is ours only while it still has that hash. */
export type WrittenFiles = Map<string, string>;

export const WRITTEN_FILES_LIST = ".rollgrade-files.json";
/** The first release listed only its feedback files. */
export const FIRST_RELEASE_LIST = ".feedback-files.json";
const UNLISTED_BY_FIRST_RELEASE = ["results.json", "grades.csv", "report.html", "gradebook.csv"];

export function readWrittenFiles(folder: string): WrittenFiles {
  const ofFirstRelease = hashesIn(join(folder, FIRST_RELEASE_LIST));
  const written = hashesIn(join(folder, WRITTEN_FILES_LIST));
  if (written && !ofFirstRelease) return written;
  // A copy made without the hidden files has no list at all, and then its results say which pages it has.
  const results = readResults(folder);
  const pages = ofFirstRelease ? [] : feedbackPaths(results ?? []);
  const unlisted = [...UNLISTED_BY_FIRST_RELEASE, ...(ofFirstRelease ? [] : ["feedback.zip"]), ...pages];
  const adopted: WrittenFiles = new Map([...(written ?? []), ...(ofFirstRelease ?? [])]);
  for (const path of results ? unlisted : []) {
    const hash = hashOfFile(join(folder, path));
    if (hash) adopted.set(path, hash);
  }
  return adopted;
}

export function hashOf(content: Content): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Undefined where there is nothing, and empty for a folder or a link, which are never ours. */
export function hashOfFile(path: string): string | undefined {
  const found = lstatSync(path, { throwIfNoEntry: false });
  return found && (found.isFile() ? hashOf(readFileSync(path)) : "");
}

function hashesIn(listPath: string): WrittenFiles | undefined {
  const record = readJsonObject(listPath);
  return record && new Map(Object.entries(record).filter(([path, hash]) => isPathInside(path) && hash));
}
