import { dirname, resolve } from "node:path";
import { isSource } from "../../languages/registry.ts";
import type { Submission } from "../../model/submission.ts";
import { stemOf } from "../../support/file-names.ts";
import { openPath } from "./disk.ts";
import type { FileEntry } from "./entry.ts";
import { gatherWork, type Work } from "./gather.ts";
import { withImports } from "./imports.ts";

/** One student's source file, folder or zip. */
export async function readSubmission(path: string): Promise<Submission> {
  const entry = await openPath(path);
  if (entry.kind === "folder") return { id: entry.name, ...(await gatherWork(await entry.list(), "unpacked")) };
  return { id: stemOf(entry.name), ...(await gatherFile(entry, dirname(resolve(path)))) };
}

async function gatherFile(file: FileEntry, folder: string): Promise<Work> {
  if (!isSource(file.name)) return gatherWork([file], "packed");
  return gatherWork(await withImports(file, folder), "unpacked");
}
