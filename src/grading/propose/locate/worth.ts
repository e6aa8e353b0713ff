import { itemOf } from "../../../model/result.ts";
import { type Check, isExamined } from "../../../model/spec.ts";
import { isStub } from "../../observe/lacking.ts";
import type { Exam } from "../exam.ts";
import { holdsFaults } from "../fault-log.ts";

/** Whether a search is worth starting. This is kept apart from it, so that a right program loads no parser. */

/** The checks that pay for a fault in code that was run. A faulty random method comes first, since it spoils the steering of the rest. */
export function searchable({ log, runner: { bed } }: Exam): Check[] {
  const isWritten = (key: string): boolean => bed.program.match.found.has(key) && !isStub(key, bed);
  return bed.spec.checks
    .filter((check) => {
      const seen = log.seen(check);
      const isRun = check.test.kind === "cases" || check.test.kind === "reach";
      const isOwn =
        seen?.outcome === "fail" && !log.checksWith(seen.behind).some((other) => !log.holds(other)) && check.points > 0;
      return isRun && isOwn && log.failures.get(check)?.some(({ subject }) => isWritten(subject));
    })
    .sort((a, b) => Number(b.test.kind === "reach") - Number(a.test.kind === "reach"));
}

export function mayChangeMark(exam: Exam): boolean {
  const items = new Set(
    searchable(exam)
      .filter(holdsFaults)
      .map(({ id }) => itemOf(id)),
  );
  return (items.size > 1 && exam.runner.bed.spec.slips.chargeOnce) || (items.size > 0 && hasUndecided(exam));
}

export function hasUndecided({ log }: Exam): boolean {
  return [...log.examined.keys()].some((check) => isExamined(check) && check.points > 0 && log.isUnseen(check));
}
