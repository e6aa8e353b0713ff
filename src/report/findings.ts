import { doubtsOf } from "../model/doubt.ts";
import {
  type CheckResult,
  type Comment,
  type Difference,
  itemOf,
  type Location,
  pendingPointsOf,
  type Result,
  roundPoints,
} from "../model/result.ts";
import { groupBy } from "../support/group-by.ts";

/** One thing to tell a student, however many checks met it. */
export interface Finding
  extends Pick<CheckResult, "suspect" | "fix" | "errorOutput" | "methodShape" | "manual" | "hidden"> {
  kind: "check" | "deduction" | "note";
  /** The rubric item, or the deduction's id. */
  item: string;
  /** Such as `roll`, `sort/bubble` or `flow (5 of 7 parts)`. */
  title: string;
  lost: number;
  /** For an undecided check: the points that wait for a person. They are not lost. */
  pending?: number;
  message: string;
  mistake?: string;
  location?: Location;
  difference?: Difference;
  /** It costs points, but will pass once another fault is fixed. */
  isEcho?: boolean;
  /** Names the checks that went wrong only through this item. */
  knockOn?: string;
}

export interface Findings {
  /** What cost points, the dearest first, but a fault before its echoes. */
  faults: Finding[];
  notes: Finding[];
  undecided: Finding[];
  passed: string[];
}

type Work = Pick<Result, "checks" | "deductions"> & Partial<Pick<Result, "adjustments" | "notes">>;

/** A Result in the order and the groups in which a person reads it. */
export function findingsOf({ checks, deductions, adjustments = [], notes = [] }: Work): Findings {
  const waits = pendingPointsOf({ checks, adjustments }) > 0;
  const withStatus = (status: CheckResult["status"]): CheckResult[] => checks.filter((it) => it.status === status);
  const found: Finding[] = [
    ...merged(withStatus("failed"), checks),
    ...merged(
      withStatus("passed").filter(({ manual, message }) => manual && message),
      checks,
    ),
    ...deductions.map(({ id, points, ...rest }): Finding => {
      return { ...rest, kind: "deduction", item: id, title: `${id} (deduction)`, lost: points };
    }),
  ].sort((a, b) => Number(Boolean(a.isEcho)) - Number(Boolean(b.isEcho)) || b.lost - a.lost);
  const unexplained = attachConsequences(
    found,
    withStatus("consequence").filter(({ maxScore }) => maxScore > 0),
    checks,
  );
  const passed = withStatus("passed").filter((check) => check.maxScore > 0);
  const scored = checks.filter((check) => check.maxScore > 0);
  return {
    faults: found.filter(({ lost }) => lost > 0),
    notes: [
      ...found.filter(({ lost }) => lost <= 0),
      ...merged(unexplained, checks),
      ...notes.map(({ kind, ...told }): Finding => ({ ...told, kind: "note", item: kind, title: kind, lost: 0 })),
    ],
    undecided: merged(withStatus("undecided"), checks).map((it) => (waits ? it : { ...it, pending: 0 })),
    passed: namesOf(passed, scored),
  };
}

/** One fault that several items meet, such as a compiler's error, is one thing to fix. */
export function toldOnce(faults: Finding[]): Finding[] {
  const keyOf = ({ message, location, difference, title }: Finding): string =>
    JSON.stringify([message, location ?? title, difference]);
  return [...groupBy(faults, keyOf).values()].map((alike) => ({
    ...(alike[0] as Finding),
    title: alike.map(({ title }) => title).join(", "),
    lost: roundPoints(alike.reduce((total, { lost }) => total + lost, 0)),
    knockOn: alike.flatMap(({ knockOn }) => knockOn ?? []).join(" ") || undefined,
  }));
}

/** The reasons for review, less those that a student's report gives anyway: under an undecided check, or as a salvage. */
export function furtherReasons(result: Result): string[] {
  const told = result.checks.filter(({ status }) => status === "undecided").map(({ message }) => message);
  return doubtsOf(result)
    .filter(({ kind, message }) => !(kind === "salvage" && result.salvage) && !told.some((it) => it.includes(message)))
    .map(({ message }) => message);
}

/** The best place to send a reader: the line that holds the fault, or else the method. */
export function placeOf({ suspect, location }: Pick<Finding, "suspect" | "location">): Location | undefined {
  return suspect ?? location;
}

/** A marker's comments, less those that the message of their manual item tells in full. */
export function remarksOf({ comments = [] }: Result): Comment[] {
  return comments.filter(({ item, location }) => location || !item);
}

/** The checks of each rubric item, in the rubric's order. */
export function byItem(checks: readonly CheckResult[]): Map<string, CheckResult[]> {
  return groupBy(checks, (check) => itemOf(check.id));
}

export function totalOf(checks: readonly CheckResult[], field: "score" | "maxScore"): number {
  return roundPoints(checks.reduce((total, check) => total + check[field], 0));
}

/** The parts of an item that fail in the same way become one finding, told by the first of them. */
function merged(checks: CheckResult[], all: CheckResult[]): Finding[] {
  const groups = groupBy(checks, (check) => `${itemOf(check.id)}/${check.mistake ?? check.message}`);
  return [...groups.values()].flatMap((parts): Finding[] => {
    const first = parts.find((part) => part.maxScore > 0) ?? parts[0];
    if (!first) return [];
    const { id, status, score, maxScore, causes, ...told } = first;
    const open = roundPoints(parts.reduce((total, part) => total + part.maxScore - part.score, 0));
    const title = namesOf(parts, all).join();
    // The method of an undecided check may well be sound, so no line is pointed at.
    const points = status === "undecided" ? { lost: 0, pending: open, location: undefined } : { lost: open };
    return [{ ...told, kind: "check", item: itemOf(id), title, ...points, isEcho: Boolean(causes) }];
  });
}

/** Lists each consequence under the first finding of each item that causes it, and returns those left over. */
function attachConsequences(found: Finding[], consequences: CheckResult[], all: CheckResult[]): CheckResult[] {
  const unexplained = new Set(consequences);
  for (const [item, [first]] of groupBy(found, (finding) => finding.item)) {
    const caused = consequences.filter((check) => check.causes?.some((cause) => itemOf(cause) === item));
    if (!first || caused.length === 0) continue;
    first.knockOn = `Also wrong because of ${item}, at no further cost: ${namesOf(caused, all).join(", ")}.`;
    for (const check of caused) unexplained.delete(check);
  }
  return [...unexplained];
}

function namesOf(some: CheckResult[], all: CheckResult[]): string[] {
  return [...byItem(some)].map(([item, parts]) => {
    const size = all.filter((check) => itemOf(check.id) === item).length;
    if (parts.length === size) return item;
    return parts.length === 1 ? (parts[0]?.id ?? item) : `${item} (${parts.length} of ${size} parts)`;
  });
}
