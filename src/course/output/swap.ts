import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Content, isPathInside, writeFailure, writeLike } from "../../support/files.ts";

/** Holds the staged files, the files that they replace, and the journal, while a change is under way. */
const WORKING_FOLDER = ".rollgrade-change";

/** A path, and whether it gets a new file. Its place in the journal names its staged file and its backup. */
type Step = [path: string, isWritten: boolean];

/**
 * Writes and removes (for null) files of a folder, in order: all of them, or none. It is synchronous so that Ctrl-C
 * cannot come between two files, and it keeps a journal so that the next run can undo the half that a kill leaves.
 */
export function swapFiles(folder: string, files: ReadonlyMap<string, Content | null>): void {
  const steps = [...files].map(([path, content]): Step => [path, content !== null]);
  let current = folder;
  try {
    mkdirSync(join(folder, WORKING_FOLDER));
    for (const [index, [path, content]] of [...files].entries()) {
      const { target, staged } = placesOf(folder, path, index);
      current = target;
      if (content !== null) writeLike(target, staged, content);
    }
    current = folder;
    writeFileSync(`${journalOf(folder)}.part`, JSON.stringify(steps));
    renameSync(`${journalOf(folder)}.part`, journalOf(folder));
    for (const [index, [path, isWritten]] of steps.entries()) {
      const { target, staged, backup } = placesOf(folder, path, index);
      current = target;
      if (existsSync(target)) renameSync(target, backup);
      else mkdirSync(dirname(target), { recursive: true });
      if (isWritten) renameSync(staged, target);
    }
    rmSync(journalOf(folder));
  } catch (error) {
    throw writeFailure(current, error);
  } finally {
    undoUnfinishedSwap(folder);
  }
}

/** Puts back whatever an unfinished change moved, and clears its working files. It can itself be cut short safely. */
export function undoUnfinishedSwap(folder: string): void {
  const steps: Step[] = existsSync(journalOf(folder)) ? JSON.parse(readFileSync(journalOf(folder), "utf8")) : [];
  for (const [index, [path, isWritten]] of [...steps.entries()].reverse()) {
    if (!isPathInside(path)) continue;
    const { target, staged, backup } = placesOf(folder, path, index);
    if (isWritten && !existsSync(staged) && existsSync(target)) renameSync(target, staged);
    if (existsSync(backup)) renameSync(backup, target);
  }
  // The journal goes first: without their staged files, its steps would look as if they had been taken.
  rmSync(journalOf(folder), { force: true });
  rmSync(join(folder, WORKING_FOLDER), { recursive: true, force: true, maxRetries: 3 });
}

/** While this is so, the folder may hold some files of one run and some of another. */
export function isBeingChanged(folder: string): boolean {
  return existsSync(journalOf(folder));
}

function journalOf(folder: string): string {
  return join(folder, WORKING_FOLDER, "journal.json");
}

function placesOf(folder: string, path: string, index: number): Record<"target" | "staged" | "backup", string> {
  const working = join(folder, WORKING_FOLDER);
  return { target: join(folder, path), staged: join(working, `${index}.new`), backup: join(working, `${index}.old`) };
}
