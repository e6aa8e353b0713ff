import type { Location } from "../../model/result.ts";

/** A rule that is broken, or that could not be decided. */
export interface Breach {
  undecided?: boolean;
  text: string;
  mistake: string;
  location?: Location;
}

export function breach(mistake: string, location?: Location): Breach {
  return { text: `${mistake}.`, mistake, location };
}
