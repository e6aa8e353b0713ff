import { basename, resolve } from "node:path";
import { isSource } from "../../languages/registry.ts";
import { UsageError } from "../../model/errors.ts";
import type { SourceText } from "../../model/result.ts";
import type { KnownWork } from "../../model/similarity.ts";
import { readClass } from "../intake/read-class.ts";
import { readSubmission } from "../intake/read-submission.ts";
import { readResults } from "../output/index.ts";

/** Reads `--known`. Each path is a source file, a class as `grade` takes it, or a folder that `grade` wrote. */
export async function readKnownWork(paths: readonly string[]): Promise<KnownWork[]> {
  const known: KnownWork[] = [];
  const names = paths.map((path) => basename(resolve(path)));
  for (const [i, path] of paths.entries()) {
    const label = names.indexOf(names[i] ?? "") === names.lastIndexOf(names[i] ?? "") ? names[i] : path;
    const works = (await worksAt(path)).filter(({ sources }) => sources.length > 0);
    if (works.length === 0) throw noSource("--known", path);
    known.push(...works.map(({ id, sources }) => ({ name: [label, id].filter(Boolean).join("/"), sources })));
  }
  return known;
}

/** Reads `--starter`. Each path is a file, a folder or a zip. */
export async function readStarterCode(paths: readonly string[]): Promise<SourceText[]> {
  const starter: SourceText[] = [];
  for (const path of paths) {
    const { sources } = await readSubmission(path);
    if (sources.length === 0) throw noSource("--starter", path);
    starter.push(...sources);
  }
  return starter;
}

async function worksAt(path: string): Promise<{ id?: string; sources: SourceText[] }[]> {
  if (isSource(path)) return [{ sources: (await readSubmission(path)).sources }];
  const graded = readResults(path);
  if (graded) return graded;
  const download = await readClass(path);
  try {
    const works = [];
    for (const student of download.students) works.push(await student.read());
    return works;
  } finally {
    await download.close();
  }
}

function noSource(flag: string, path: string): UsageError {
  return new UsageError(`${flag} names ${path}, which holds no source code. Check the path.`);
}
