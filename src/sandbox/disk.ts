import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "../model/protocol.ts";

/** What a running program may keep in its scratch folder. */
export const SCRATCH_BYTES = 16 * 1024 * 1024;

export const DISK_FULL: Pick<Problem, "kind" | "detail"> = {
  kind: "output",
  detail: `wrote more than the limit of ${SCRATCH_BYTES / 1024 / 1024} MB to files`,
};

/** Even an empty file takes room. */
const ENTRY_BYTES = 4096;

/** Whether a folder holds more than so many bytes. The count ends as soon as it does. */
export function holdsMoreThan(folder: string, maxBytes: number): boolean {
  let bytes = 0;
  for (const pending = [folder]; pending.length > 0 && bytes <= maxBytes; ) {
    const path = pending.pop() ?? "";
    try {
      const stats = lstatSync(path);
      const names = stats.isDirectory() ? readdirSync(path) : [];
      bytes += stats.size + names.length * ENTRY_BYTES;
      for (const name of names) pending.push(join(path, name));
    } catch {
      // The program has removed it in the meantime.
    }
  }
  return bytes > maxBytes;
}
