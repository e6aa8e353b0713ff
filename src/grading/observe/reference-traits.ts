import type { Testbed } from "../cases/testbed.ts";
import { CaseRunner } from "./case-runner.ts";
import { markRepeatable } from "./history/repeatable.ts";
import { isBare } from "./lacking.ts";
import { withConstantSeed } from "./randomness/constant-seed.ts";
import { ReadingStyle } from "./reading-style.ts";

/** Notes in the plan what the reference itself does, since a submission that does the same has no fault in that. */
export async function noteTraitsOfReference(bed: Testbed): Promise<void> {
  const { spec, plan, program } = bed;
  await markRepeatable(bed);
  plan.bareMethods = spec.methods.map(({ key }) => key).filter((key) => isBare(key, program));
  plan.drawsAfresh = !(await withConstantSeed(spec.checks, new CaseRunner(bed, new ReadingStyle())));
}
