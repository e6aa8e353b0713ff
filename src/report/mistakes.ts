import { type LineEdit, type Result, roundPoints } from "../model/result.ts";
import { shortHash } from "../support/short-hash.ts";
import { type Finding, findingsOf } from "./findings.ts";
import { firstLine } from "./wording.ts";

/** Students are grouped by how they fail, by the edit that mends it, or by having the same faulty method. */
export type Grouping = "failure" | "fix" | "method";

/** One way of going wrong, and who went wrong in that way. */
export interface Mistake {
  /** It stays the same through a regrade, and is a hash so that an address holds none of a student's words. */
  key: string;
  grouping: Grouping;
  item: string;
  /** True of all of the students. Absent where their messages differ, as they do for a deduction. */
  how?: string;
  /** What each was charged for. A program that does not compile has no findings. */
  students: Map<Result, Finding[]>;
  lost: number;
}

/** One student's case of a mistake. */
interface Occurrence extends Pick<Mistake, "grouping" | "item" | "how" | "lost"> {
  /** What the students of one mistake share, besides the item. */
  shared: string;
  finding?: Finding;
}

/** The marking page counts the class again after each decision, and nearly all of its Results are as they were. */
const occurrencesByResult = new WeakMap<Result, Occurrence[]>();

/** The class's mistakes, those of the most students first. Consequences and notes are not mistakes of their own. */
export function commonMistakes(results: readonly Result[]): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  for (const result of results) {
    const occurrences = occurrencesByResult.get(result) ?? occurrencesIn(result);
    occurrencesByResult.set(result, occurrences);
    for (const { grouping, item, how, shared, lost, finding } of occurrences) {
      const key = shortHash(`${grouping} ${item} ${shared}`);
      const known: Mistake = mistakes.get(key) ?? { key, grouping, item, how, students: new Map(), lost: 0 };
      if (known.how !== how) known.how = undefined;
      known.students.set(result, [...(known.students.get(result) ?? []), ...(finding ? [finding] : [])]);
      known.lost = roundPoints(known.lost + lost);
      mistakes.set(key, known);
    }
  }
  return [...mistakes.values()]
    .filter(({ grouping, students }) => grouping === "failure" || students.size > 1)
    .sort((a, b) => b.students.size - a.students.size || b.lost - a.lost);
}

function occurrencesIn(result: Result): Occurrence[] {
  const faults = findingsOf(result).faults.filter(({ isEcho, manual }) => !isEcho && !manual);
  const occurrences = faults.flatMap((finding): Occurrence[] => {
    const { kind, item, title, mistake, message, lost, fix, methodShape } = finding;
    if (kind === "deduction") return [{ grouping: "failure", item: title, how: message, shared: "", lost, finding }];
    const occurrence = (grouping: Grouping, how: string, shared = how): Occurrence => ({
      grouping,
      item,
      how,
      shared,
      lost,
      finding,
    });
    return [
      occurrence("failure", mistake ?? firstLine(message)),
      ...(fix ? [occurrence("fix", `Mended by ${fix.edits.map(gistOf).join(" and ")}`)] : []),
      ...(methodShape ? [occurrence("method", "The same method but for names and layout", methodShape)] : []),
    ];
  });
  // A salvaged program stays in its group, on whose page the decision can be taken back.
  const isSalvaged = result.adjustments.some(({ kind }) => kind === "salvage");
  if (result.status !== "compile-error" && !isSalvaged) return occurrences;
  const lost = result.checks.reduce((total, check) => total + (check.status === "skipped" ? check.maxScore : 0), 0);
  return [{ grouping: "failure", item: "Does not compile", shared: "", lost }, ...occurrences];
}

/** The tokens that an edit changes, without the rest of the line, in which students' names differ. */
function gistOf({ before, after }: LineEdit): string {
  const tokensOf = (line: string): string[] => line.match(/[\p{L}\p{N}_]+|[<>=!&|+-]+|\S/gu) ?? [];
  const [from, to] = [tokensOf(before), tokensOf(after)];
  for (const [end, drop] of [
    [0, "shift"],
    [-1, "pop"],
  ] as const) {
    while (from.length > 0 && from.at(end) === to.at(end)) for (const tokens of [from, to]) tokens[drop]();
  }
  if (from.length === 0) return `adding ${to.join(" ")}`;
  return to.length === 0 ? `removing ${from.join(" ")}` : `changing ${from.join(" ")} to ${to.join(" ")}`;
}
