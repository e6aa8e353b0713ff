import { sameStem } from "../../../languages/given.ts";
import { parseKey } from "../../../model/signature.ts";
import { type Check, type Spec, subjectsOf, viewsOf } from "../../../model/spec.ts";
import { callsIn } from "../../../model/steps.ts";

/** The class that a check is about: the one that it is named after, or else the one whose method it judges. */
export function classOfCheck(check: Check, spec: Spec): string | undefined {
  const names = spec.classes.map(({ name }) => name);
  const namesake = check.id
    .split("/")
    .map((id) => names.find((name) => sameStem(name, id)))
    .findLast(Boolean);
  if (namesake) return namesake;
  const { test } = check;
  if (test.kind === "source") {
    const { rule } = test;
    if (rule.kind === "field") return rule.className ?? spec.className;
    return "method" in rule && rule.method ? parseKey(rule.method).className : undefined;
  }
  const [owner] = subjectsOf(check).map((key) => parseKey(key).className);
  if (owner === undefined || names.includes(owner)) return owner;
  // A lone tester is about every class, whichever it is named after.
  const testers = new Set(spec.checks.flatMap(subjectsOf).map((key) => parseKey(key).className));
  for (const name of names) testers.delete(name);
  return testers.size > 1
    ? names.toSorted((a, b) => b.length - a.length).find((name) => owner.includes(name))
    : undefined;
}

/** The classes, given ones too, whose methods a check's steps call. */
export function classesCalledBy(check: Check, { caseSets }: Spec): string[] {
  const steps = viewsOf(check).flatMap(({ set }) => caseSets[set]?.steps ?? []);
  return callsIn(steps).map((key) => parseKey(key).className);
}
