import type { Program } from "../../languages/language.ts";
import type { Doubt } from "../../model/doubt.ts";
import { listed, showMethod } from "../../model/notation.ts";
import { isProgram } from "../../model/signature.ts";
import { type Check, type Spec, subjectsOf } from "../../model/spec.ts";
import { reachableFrom } from "../../syntax/outline.ts";
import type { FaultLog } from "./fault-log.ts";

/** The reasons for review that show only once all of the checks are judged. */

/**
 * A student's own helper has no right answer to stand in with, so a fault in one is charged to each method that
 * uses it. Where that may have happened, a person should look.
 */
export function sharedHelper(
  { shownBy }: FaultLog,
  { classes, match, notation }: Program,
  isMended: (check: Check) => boolean,
): Doubt[] {
  const faulty = [...shownBy].filter(([key, check]) => subjectsOf(check).includes(key)).map(([key]) => key);
  if (faulty.length < 2) return [];
  const required = new Set([...match.found.values()].map(({ method }) => method));
  const helpers = classes.flatMap(({ methods }) => methods).filter((method) => !required.has(method));
  const uses = [...match.found].map(([key, { method }]) => ({ key, reached: reachableFrom(method.body, helpers) }));
  for (const helper of helpers) {
    const users = uses.filter(({ reached }) => reached.includes(helper)).map(({ key }) => key);
    const names = [...new Set(users.map((key) => showMethod(key, notation)))];
    if (names.length < 2 || users.some(isProgram) || !users.every((key) => faulty.includes(key))) continue;
    const checks = users.flatMap((key) => shownBy.get(key) ?? []);
    // Where edits mend them all, it is known which of them share a fault.
    if (checks.every(isMended)) continue;
    const message = `${listed(names)} each lost points and all call ${helper.runtimeName ?? helper.name}. If the fault is there, it was charged more than once.`;
    return [{ kind: "charged-twice", message, checks: checks.map(({ id }) => id) }];
  }
  return [];
}

/** A program that lost every one of its checks for its wording alone. */
export function lostForWording({ failures }: FaultLog, { checks }: Spec): Doubt[] {
  const paid = checks.filter(({ points }) => points > 0);
  const lost = [...new Set(paid.flatMap(subjectsOf))].filter(isProgram).flatMap((program) => {
    const own = paid.filter((check) => subjectsOf(check).includes(program));
    return own.every((check) => failures.get(check)?.every(({ isWording }) => isWording?.())) ? own : [];
  });
  const message =
    "The program's results look right, but it lost all the points of its output for the wording or the layout.";
  return lost.length > 0 ? [{ kind: "wording", message, checks: lost.map(({ id }) => id) }] : [];
}
