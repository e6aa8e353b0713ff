import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ClassResults, Result } from "../../model/result.ts";
import { FILES } from "./class-files.ts";

/** The Results in a folder; absent if it has no `results.json` that rollgrade could have written. */
export function readResults(folder: string): Result[] | undefined {
  const { formatVersion, submissions }: Partial<ClassResults> = readJsonObject(join(folder, FILES.results)) ?? {};
  if (formatVersion !== 1 || !Array.isArray(submissions)) return undefined;
  return submissions.every((result) => typeof result?.id === "string") ? submissions : undefined;
}

/** Undefined for a file that is absent or is not JSON. */
export function readJsonObject(path: string): object | undefined {
  try {
    return Object(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    return undefined;
  }
}
