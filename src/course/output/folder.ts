import { existsSync, mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../model/errors.ts";
import { firstFew } from "../../support/file-names.ts";
import { type Content, isSameFile, writeFailure } from "../../support/files.ts";
import { lockFolder, type Purpose } from "./lock.ts";
import { swapFiles, undoUnfinishedSwap } from "./swap.ts";
import {
  FIRST_RELEASE_LIST,
  hashOf,
  hashOfFile,
  readWrittenFiles,
  WRITTEN_FILES_LIST,
  type WrittenFiles,
} from "./written-files.ts";

/** Paths are relative to the folder, with `/`. A file that a change does not name stays as it is. */
export interface FolderChange {
  /** Our files. One whose content is as before is not written again. */
  write?: Iterable<readonly [path: string, content: Content]>;
  /** Our files that are no longer wanted. One that someone has edited since is theirs, and stays. */
  remove?: Iterable<string>;
}

/** Runs `work` with the folder to itself, once it is its turn. Two gradings at once are refused with a UsageError. */
export async function withOutputFolder<T>(
  path: string,
  work: (folder: OutputFolder) => T | Promise<T>,
  purpose: Exclude<Purpose, "decisions"> = "grading",
): Promise<T> {
  const isNew = !existsSync(path);
  createFolder(path);
  const release = await lockFolder(path, purpose);
  try {
    undoUnfinishedSwap(path);
    return await work(new OutputFolder(path));
  } finally {
    release();
    if (isNew && readdirSync(path).length === 0) rmdirSync(path);
  }
}

/** The folder that `grade` writes to. It knows which files are ours, and changes whole or not at all. */
export class OutputFolder {
  readonly path: string;
  private written: WrittenFiles;

  /** Use `withOutputFolder`, which holds the lock. */
  constructor(path: string) {
    this.path = path;
    this.written = readWrittenFiles(path);
  }

  /** The files that earlier changes wrote. */
  ownPaths(): string[] {
    return [...this.written.keys()];
  }

  /** Throws a UsageError if writing these paths would replace what is not ours. Call it before any long work. */
  refuseToReplaceOthers(paths: Iterable<string>): void {
    const others = [...paths].filter((path) => !this.mayReplace(path)).map((path) => join(this.path, path));
    if (others.length === 0) return;
    const them = others.length === 1 ? "it" : "them";
    throw new UsageError(
      `${firstFew(others)} would be replaced, but rollgrade did not write ${them}, or someone has edited ${them} since. ` +
        `Move ${them} elsewhere, or choose another --out.`,
    );
  }

  /** Makes the whole change, or throws and makes none of it. It takes time only for the files that it names. */
  change({ write = [], remove = [] }: FolderChange): void {
    const [wanted, written] = [new Map(write), new Map(this.written)];
    // Removals come first, because where letter case is ignored, a file that goes may be the same as one that comes.
    const files = new Map<string, Content | null>();
    for (const path of [...remove].filter((path) => !wanted.has(path))) {
      if (this.isOurs(path)) files.set(path, null);
      written.delete(path);
    }
    for (const [path, content] of wanted) {
      written.set(path, hashOf(content));
      if (written.get(path) !== this.written.get(path) || !existsSync(join(this.path, path))) files.set(path, content);
    }
    this.refuseToReplaceOthers(files.keys());
    files.set(FIRST_RELEASE_LIST, null).set(WRITTEN_FILES_LIST, JSON.stringify(Object.fromEntries(written)));
    swapFiles(this.path, files);
    this.written = written;
  }

  private isOurs(path: string): boolean {
    return this.written.has(path) && this.written.get(path) === hashOfFile(join(this.path, path));
  }

  private mayReplace(path: string): boolean {
    const target = join(this.path, path);
    try {
      if (hashOfFile(target) === undefined || this.isOurs(path)) return true;
      const isOtherSpelling = (own: string): boolean =>
        own.toLowerCase() === path.toLowerCase() && isSameFile(join(this.path, own), target);
      return this.ownPaths().some((own) => isOtherSpelling(own) && this.isOurs(own));
    } catch (error) {
      throw writeFailure(target, error);
    }
  }
}

function createFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw writeFailure(path, error);
  }
}
