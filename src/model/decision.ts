/** One change to a student's mark, as the adjustments file spells it. docs/lms.md describes the keys. */
export interface WrittenChange {
  add?: string;
  take?: string;
  set?: string;
  waive?: string;
  extend?: string;
  daysLate?: string;
  award?: Record<string, string>;
  comment?: string;
  remark?: string;
  accept?: string;
  salvage?: boolean;
  grade?: string;
  sameAs?: string;
  includesComments?: boolean;
  aboveMax?: boolean;
  file?: string;
  line?: number;
  name?: string;
  reason?: string;
  handIn?: string;
}

export const ACTIONS = [
  "add",
  "take",
  "set",
  "waive",
  "extend",
  "daysLate",
  "award",
  "comment",
  "remark",
  "accept",
  "salvage",
  "grade",
  "sameAs",
] as const;

/** A comment that is written once and given to any number of students. */
export interface ReusableComment {
  /** The manual item, and the points that the comment takes from it. */
  item: string;
  take: number;
  text: string;
}

/** One step of editing the adjustments. Each has an opposite, which is how a decision is undone. */
export type Edit =
  | { kind: "add" | "remove"; student: string; change: WrittenChange }
  /** Without a `comment`, it removes the one with this key. */
  | { kind: "define"; key: string; comment?: ReusableComment };

/** The fingerprint of a student who is not in the download. */
export const NO_HAND_IN = "none";

/**
 * What a change decides. A student has one change at most for each subject, and a new one replaces the old.
 * Changes that add up, such as `add`, have none.
 */
export function subjectOf(change: WrittenChange): string | undefined {
  const action = ACTIONS.find((name) => change[name] !== undefined);
  if (action === "add" || action === "take" || action === "remark") return undefined;
  if (action === "award") return `award ${Object.keys(change.award ?? {}).sort()}`.toLowerCase();
  if (action === "comment") return `comment ${change.comment} ${change.file}:${change.line}`;
  return action === "waive" || action === "accept" ? `${action} ${change[action]?.trim().toLowerCase()}` : action;
}

/** The same for two changes that say the same, in whatever order. */
export function decisionKey(change: WrittenChange): string {
  const given = Object.entries(change).filter(([, value]) => value !== undefined);
  return JSON.stringify(given.sort(([a], [b]) => (a < b ? -1 : 1)));
}
