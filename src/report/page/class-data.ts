import type { Result } from "../../model/result.ts";
import type { KnownMatch, KnownWork, SimilarPair } from "../../model/similarity.ts";

/** All that the staff's pages show. */
export interface ClassData {
  results: Result[];
  leads: Leads;
}

/** The strongest leads on copying, with the text of the known work that they point to. */
export interface Leads {
  pairs: SimilarPair[];
  known: KnownMatch[];
  knownWork: KnownWork[];
}

export const NO_LEADS: Leads = { pairs: [], known: [], knownWork: [] };
