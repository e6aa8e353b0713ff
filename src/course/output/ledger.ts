import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ClassResults, Result } from "../../model/result.ts";
import { pageNames } from "../../report/page-names.ts";
import { type Content, isPathInside } from "../../support/files.ts";

/** The hash of each file that rollgrade wrote, by path. A file is ours only while it still has that hash. */
export type Ledger = Map<string, string>;

export const LEDGER_FILE = ".rollgrade-files.json";
/** The first release listed only its feedback files. */
export const FIRST_LEDGER_FILE = ".feedback-files.json";
const UNLISTED_BY_FIRST_RELEASE = ["results.json", "grades.csv", "report.html", "gradebook.csv"];

export function readLedger(folder: string): Ledger {
  const firstLedger = hashesIn(join(folder, FIRST_LEDGER_FILE));
  const ledger = hashesIn(join(folder, LEDGER_FILE));
  if (ledger && !firstLedger) return ledger;
  // A copy made without the hidden files has no ledger at all, and then its results say which pages it has.
  const results = readResults(folder);
  const pages = firstLedger ? [] : pageNames(results?.map(({ id }) => id) ?? []).map((name) => `feedback/${name}`);
  const unlisted = [...UNLISTED_BY_FIRST_RELEASE, ...(firstLedger ? [] : ["feedback.zip"]), ...pages];
  const adopted: Ledger = new Map([...(ledger ?? []), ...(firstLedger ?? [])]);
  for (const path of results ? unlisted : []) {
    const hash = hashOfFile(join(folder, path));
    if (hash) adopted.set(path, hash);
  }
  return adopted;
}

/** The Results in a folder; absent if it has no `results.json` that rollgrade could have written. */
export function readResults(folder: string): Result[] | undefined {
  const { formatVersion, submissions }: Partial<ClassResults> = readRecord(join(folder, "results.json")) ?? {};
  if (formatVersion !== 1 || !Array.isArray(submissions)) return undefined;
  return submissions.every((result) => typeof result?.id === "string") ? submissions : undefined;
}

/** Undefined for a file that is absent or is not JSON. */
export function readRecord(path: string): object | undefined {
  try {
    return Object(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    return undefined;
  }
}

export function hashOf(content: Content): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Undefined where there is nothing, and empty for a folder or a link, which are never ours. */
export function hashOfFile(path: string): string | undefined {
  const found = lstatSync(path, { throwIfNoEntry: false });
  return found && (found.isFile() ? hashOf(readFileSync(path)) : "");
}

function hashesIn(ledgerPath: string): Ledger | undefined {
  const record = readRecord(ledgerPath);
  return record && new Map(Object.entries(record).filter(([path, hash]) => isPathInside(path) && hash));
}
