import { join } from "node:path";
import { messageOf } from "../../model/errors.ts";
import type { Result } from "../../model/result.ts";
import type { OtherWork, Similarity } from "../../model/similarity.ts";
import { onePerGroup } from "../../report/copies.ts";
import { type Leads, NO_LEADS } from "../../report/page/class-data.ts";
import { digest } from "../../support/digest.ts";
import { FILES } from "../output/index.ts";
import { readJsonObject } from "../output/read-results.ts";

/** The pages show this many leads of each list, or one for every five students if that is more. */
const MIN_SHOWN = 30;
const STUDENTS_FOR_A_LEAD = 5;

/** Leads that an earlier way of comparing found are not reused. */
const METHOD_VERSION = 2;

export interface ClassLeads {
  similarity: Similarity;
  /** Absent if the search failed. */
  similarityDigest?: string;
  notices: string[];
  /** The part that the pages show. */
  leads: Leads;
}

/** The leads on copying. The search would be most of a regrade's time, so stored leads are reused if nothing changed. */
export async function leadsOf(
  results: readonly Result[],
  other: OtherWork,
  folder: string,
  lastDigest: string | undefined,
): Promise<ClassLeads> {
  const work = results.map(({ id, sources, checks }) => {
    return digest([id, sources, checks.map(({ id, status, message }) => [id, status, message])]);
  });
  const similarityDigest = digest([METHOD_VERSION, work, other]);
  const stored = lastDigest === similarityDigest && readJsonObject(join(folder, FILES.similarity));
  try {
    const similarity = (stored as Similarity) || (await (await import("./index.ts")).findSimilarity(results, other));
    return { similarity, similarityDigest, leads: strongest(similarity, other, results.length), notices: [] };
  } catch (error) {
    // Text that is far from any program can bring the parser down, and that must not cost the class its marks.
    const notices = [`The search for similar work failed, so there are no leads. ${messageOf(error)}`];
    return { similarity: { formatVersion: 1, pairs: [], known: [] }, leads: NO_LEADS, notices };
  }
}

function strongest(similarity: Similarity, other: OtherWork, classSize: number): Leads {
  const shown = Math.max(MIN_SHOWN, Math.ceil(classSize / STUDENTS_FOR_A_LEAD));
  const [pairs, known] = [onePerGroup(similarity).slice(0, shown), similarity.known.slice(0, shown)];
  return {
    pairs,
    known,
    groups: similarity.groups,
    knownWork: other.known.filter(({ name }) => known.some(({ b }) => b === name)),
  };
}
