import { join } from "node:path";
import type { Result } from "../../model/result.ts";
import type { OtherWork, Similarity } from "../../model/similarity.ts";
import type { Leads } from "../../report/page/class-data.ts";
import { digest } from "../../support/places.ts";
import { FILES, type LastRun } from "../output/index.ts";
import { readRecord } from "../output/ledger.ts";

/** The pages show this many leads of each list, or one for every five students if that is more. */
const MIN_SHOWN = 30;
const STUDENTS_FOR_A_LEAD = 5;

export interface ClassLeads {
  similarity: Similarity;
  similarityDigest: string;
  /** The part that the pages show. */
  leads: Leads;
}

/** The leads on copying. The search would be most of a regrade's time, so the folder's stand if all is as it was. */
export async function leadsOf(
  results: readonly Result[],
  other: OtherWork,
  folder: string,
  lastRun: LastRun | undefined,
): Promise<ClassLeads> {
  const work = results.map(({ id, sources, checks }) => {
    return digest([id, sources, checks.map(({ id, status, message }) => [id, status, message])]);
  });
  const similarityDigest = digest([work, other]);
  const stored = lastRun?.similarityDigest === similarityDigest && readRecord(join(folder, FILES.similarity));
  const similarity = (stored as Similarity) || (await (await import("./index.ts")).findSimilarity(results, other));
  const shown = Math.max(MIN_SHOWN, Math.ceil(results.length / STUDENTS_FOR_A_LEAD));
  const [pairs, known] = [similarity.pairs.slice(0, shown), similarity.known.slice(0, shown)];
  const knownWork = other.known.filter(({ name }) => known.some(({ b }) => b === name));
  return { similarity, similarityDigest, leads: { pairs, known, knownWork } };
}
