import type { MethodKey } from "../../model/steps.ts";

/**
 * How a method is stood in for. `correct` runs the student's method and then corrects its answer, which keeps
 * whatever else it does. `replace` does not run it, for one that crashes, hangs or prints wrongly.
 */
export type Mode = "correct" | "replace";

/** The methods to stand in for. */
export type Modes = ReadonlyMap<MethodKey, Mode>;

export const AS_WRITTEN: Modes = new Map();

export function nameOfModes(modes: Modes): string {
  return [...modes].sort().join();
}
