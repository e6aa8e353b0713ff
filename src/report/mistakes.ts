import { type Result, roundPoints } from "../model/result.ts";
import { findingsOf } from "./findings.ts";
import { firstLine } from "./wording.ts";

/** One way of going wrong, and who went wrong in that way. */
export interface Mistake {
  item: string;
  /** Absent for a deduction, whose message differs from student to student. */
  how?: string;
  /** What the first of the students was told. */
  example: string;
  students: Set<Result>;
  lost: number;
}

/** The class's mistakes, those of the most students first. Consequences and notes are not mistakes of their own. */
export function commonMistakes(results: readonly Result[]): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  for (const result of results) {
    for (const one of mistakesOf(result)) {
      const key = JSON.stringify([one.item, one.how]);
      const known = mistakes.get(key) ?? { ...one, students: new Set(), lost: 0 };
      known.students.add(result);
      known.lost = roundPoints(known.lost + one.lost);
      mistakes.set(key, known);
    }
  }
  return [...mistakes.values()].sort((a, b) => b.students.size - a.students.size || b.lost - a.lost);
}

function mistakesOf(result: Result): Omit<Mistake, "students">[] {
  if (result.status === "compile-error") {
    const example = result.message ?? "";
    return [{ item: "Does not compile", how: firstError(example), example, lost: result.maxScore }];
  }
  return findingsOf(result)
    .faults.filter(({ isEcho }) => !isEcho)
    .map(({ kind, item, title, mistake, message, lost }) => {
      if (kind === "deduction") return { item: title, example: message, lost };
      return { item, how: mistake ?? firstLine(message), example: message, lost };
    });
}

/** The compiler's first complaint, less the file and line, which differ between students. */
function firstError(errors: string): string {
  return /\berror: *(.+)/i.exec(errors)?.[1] ?? firstLine(errors).replace(/^.*?:\d+(:\d+)?:? */, "");
}
