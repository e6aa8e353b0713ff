import type { Result } from "../../model/result.ts";
import type { KnownMatch, KnownWork, SimilarPair } from "../../model/similarity.ts";

/** All that the staff's pages show. */
export interface ClassData {
  results: Result[];
  leads: Leads;
  absent: Absent[];
}

/** A row of the gradebook for which there is neither a hand-in nor a decision. */
export interface Absent {
  id: string;
  name: string;
}

/** The strongest leads on copying, with the text of the known work that they point to. */
export interface Leads {
  /** One pair stands for all those of a group of copies. */
  pairs: SimilarPair[];
  groups?: string[][];
  known: KnownMatch[];
  knownWork: KnownWork[];
}

export const NO_LEADS: Leads = { pairs: [], known: [], knownWork: [] };
