import { parseObservation } from "../../../model/protocol.ts";
import { isProgram } from "../../../model/signature.ts";
import { calledIn } from "../../../model/steps.ts";
import { AS_WRITTEN } from "../../cases/modes.ts";
import { type Cases, casesAt, type Testbed } from "../../cases/testbed.ts";
import { withExceptions } from "../../plan/agreement.ts";
import { CaseRunner } from "../case-runner.ts";
import { ReadingStyle } from "../reading-style.ts";
import { mixedOrder, playInTurn } from "./sequence.ts";

/** Marks the sets that the reference answers in the same way after other calls. State that it keeps too is no fault. */
export async function markRepeatable(bed: Testbed): Promise<void> {
  const sets = bed.spec.caseSets.map((_, index) => casesAt(bed, index)).filter(canFollowOthers);
  for (const { planned } of sets) planned.isRepeatable = true;
  if (!bed.program.keepsState) return;
  const turns = [...sets, ...sets].flatMap(mixedOrder);
  const { lines } = await playInTurn(new CaseRunner(bed, new ReadingStyle()), turns, AS_WRITTEN);
  turns.forEach(({ cases: { set, planned }, at }, n) => {
    if (lines[n] === planned.expected[at]) return;
    const [expected, seen] = [parseObservation(planned.expected[at]), withExceptions(parseObservation(lines[n]), set)];
    const [wanted, got] = [expected, seen].map(({ values, after, out, files, problems }) =>
      JSON.stringify([values, after, out, files, problems]),
    );
    if (wanted !== got) planned.isRepeatable = undefined;
  });
}

/** A program runs once in its life, and what reads or draws has surroundings that do not carry over. */
export function canFollowOthers({ set, planned }: Cases): boolean {
  const isSelfContained =
    !planned.cases || planned.cases.every(({ input, rolls }) => input.length === 0 && rolls.length === 0);
  return (
    isSelfContained &&
    set.seed === undefined &&
    !set.distribution &&
    !set.steps.some((step) => isProgram(calledIn(step)))
  );
}
