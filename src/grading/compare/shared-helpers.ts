import type { Program } from "../../languages/language.ts";
import type { MethodKey } from "../../model/protocol.ts";
import { isProgram } from "../../model/signature.ts";
import { reachableFrom } from "../../syntax/outline.ts";
import { listed, showMethod } from "./show.ts";

/**
 * A student's own helper has no right answer to stand in with, so a fault in one is charged to each method that
 * uses it. Where that may have happened, a person should look.
 */
export function sharedHelpers(faulty: MethodKey[], { classes, match }: Program): string[] {
  if (faulty.length < 2) return [];
  const required = new Set([...match.found.values()].map(({ method }) => method));
  const helpers = classes.flatMap(({ methods }) => methods).filter((method) => !required.has(method));
  const uses = [...match.found].map(([key, { method }]) => ({ key, reached: reachableFrom(method.body, helpers) }));
  return helpers
    .flatMap((helper) => {
      const users = uses.filter(({ reached }) => reached.includes(helper)).map(({ key }) => key);
      const isSuspect = users.length > 1 && !users.some(isProgram) && users.every((key) => faulty.includes(key));
      return isSuspect
        ? [
            `${listed(users.map(showMethod))} each lost points and all call ${helper.name}. If the fault is there, it was charged more than once.`,
          ]
        : [];
    })
    .slice(0, 1);
}
