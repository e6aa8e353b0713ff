import type { SignatureFault } from "../../languages/match/match.ts";
import { parseKey } from "../../model/signature.ts";
import type { CasesTest, View } from "../../model/spec.ts";
import { calledIn, type MethodKey } from "../../model/steps.ts";
import { findAll } from "../../syntax/outline.ts";
import type { Testbed } from "../cases/testbed.ts";

/** The fault in a declaration that keeps a check from being run at all. */
export function obstacleTo({ views, asWritten }: CasesTest, bed: Testbed): SignatureFault | undefined {
  const { faults, classes } = bed.program.match;
  return faults.find(({ className, key, uncallable, neededBy }) => {
    const concerns = (called: MethodKey | undefined): boolean =>
      key ? called === key : parseKey(called ?? "").className === className;
    const isTester = (called: MethodKey | undefined): boolean => parseKey(called ?? "").className === neededBy;
    if (asWritten)
      return (
        uncallable &&
        ((!key && className === bed.spec.className) ||
          views.some((view) => callsAt(view.steps, view, bed).some((called) => concerns(called) || isTester(called))))
      );
    return (key ? isLacking(key, bed) : !classes.has(className)) && views.every(({ subject }) => concerns(subject));
  });
}

/** A case that looks at one method through another, missing one says nothing about the first. */
export function isBlind(view: View, bed: Testbed): boolean {
  return !view.anyOf && callsAt(view.compared, view, bed).some((key) => key !== view.subject && isLacking(key, bed));
}

/** A method that uses no variable and calls nothing cannot have gone wrong through another. */
export function isStub(key: MethodKey, { program }: Testbed): boolean {
  const body = program.match.found.get(key)?.method.body;
  return findAll(body, "call").length === 0 && findAll(body, "name").length === 0;
}

function isLacking(key: MethodKey | undefined, { spec, program }: Testbed): boolean {
  return spec.methods.some((method) => method.key === key && !program.match.found.has(key));
}

function callsAt(steps: number[], { set }: View, { spec }: Testbed): (MethodKey | undefined)[] {
  return steps.map((at) => calledIn(spec.caseSets[set]?.steps[at]));
}
