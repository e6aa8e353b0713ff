import type { SignatureFault } from "../../languages/match.ts";
import { calledIn, type MethodKey } from "../../model/protocol.ts";
import type { CasesTest, View } from "../../model/spec.ts";
import type { Paper } from "./paper.ts";

/** The fault in a declaration that keeps a check from being run at all. */
export function obstacleTo({ views, asWritten }: CasesTest, paper: Paper): SignatureFault | undefined {
  return paper.program.match.faults.find(({ key, uncallable }) =>
    asWritten
      ? uncallable && (!key || views.some((view) => callsAt(view.steps, view, paper).includes(key)))
      : isLacking(key, paper) && views.every(({ subject }) => subject === key),
  );
}

/** A case that looks at one method through another, missing one says nothing about the first. */
export function isBlind(view: View, paper: Paper): boolean {
  return (
    !view.anyOf && callsAt(view.compared, view, paper).some((key) => key !== view.subject && isLacking(key, paper))
  );
}

function isLacking(key: MethodKey | undefined, { spec, program }: Paper): boolean {
  return spec.methods.some((method) => method.key === key && !program.match.found.has(key));
}

function callsAt(steps: number[], { set }: View, { spec }: Paper): (MethodKey | undefined)[] {
  return steps.map((at) => calledIn(spec.caseSets[set]?.steps[at]));
}
