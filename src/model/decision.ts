/** One change to a student's mark, as the adjustments file spells it. docs/adjustments.md describes the keys. */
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
  decided?: string;
  replaces?: string;
  group?: string;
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
  /** Its place in the list on the marking page. Without one, it is listed as the file has it. */
  order?: number;
}

export const RULES = ["keep", "accept", "drop"] as const;
export type Rule = (typeof RULES)[number];

/** The instructor's answer to a question that the class raises about the spec. */
export interface Ruling {
  rule: Rule;
  /** A reminder, for whoever reads the file, of what was asked. */
  about?: string;
}

/** Where a change stands: in which file, and at which place in the student's list there. */
export interface Position {
  file: string;
  index: number;
}

/** One step of editing the adjustments. Each has an opposite, which is how a decision is undone. */
export type Edit = ChangeEdit | DefinitionEdit;

export interface ChangeEdit {
  kind: "add" | "remove";
  student: string;
  change: WrittenChange;
  /** Without one, a change is added after all others. */
  position?: Position;
}

/** Without a `value`, it removes the entry with this key. */
export type DefinitionEdit =
  | { kind: "define"; section: "comments"; key: string; value?: ReusableComment }
  | { kind: "define"; section: "rulings"; key: string; value?: Ruling };

/** The fingerprint of a student who is not in the download. */
export const NO_HAND_IN = "none";

type Action = (typeof ACTIONS)[number];

/** Each of these gives the whole mark, which ends the earlier changes that gave it or moved it in another way. */
const ENDED_BY: Partial<Record<Action, Action[]>> = {
  set: ["add", "take", "sameAs"],
  sameAs: ["set", "salvage", "grade"],
  salvage: ["set", "sameAs"],
  grade: ["set", "sameAs", "salvage"],
};

export function actionOf(change: WrittenChange): Action | undefined {
  return ACTIONS.find((name) => change[name] !== undefined);
}

/** A student's changes are a list in which the later word wins. This says which earlier ones a change replaces. */
export function replaces(later: WrittenChange, earlier: WrittenChange): boolean {
  const [action, earlierAction, subject] = [actionOf(later), actionOf(earlier), subjectOf(later)];
  if (subject !== undefined && subject === subjectOf(earlier)) return true;
  return Boolean(action && earlierAction && ENDED_BY[action]?.includes(earlierAction));
}

/** What a change decides. Changes that add up, such as `add`, have no subject. */
function subjectOf(change: WrittenChange): string | undefined {
  const action = actionOf(change);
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
