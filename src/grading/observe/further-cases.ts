import { languageOfAll } from "../../languages/choose.ts";
import type { CaseSet } from "../../model/spec.ts";
import { type Effort, FurtherCases } from "../../spec/further-cases/further-cases.ts";
import { vocabularyOf } from "../../spec/further-cases/vocabulary.ts";
import { casesAt, type Reference, type Testbed } from "../cases/testbed.ts";
import { ReferenceFault, referenceOf } from "../plan/reference.ts";
import { canFollowOthers } from "./history/repeatable.ts";

/** A made-up input may be far too large for the reference, and is then left out after this long. */
const REFERENCE_MS = 300;
/** In a language without a runner, each case starts a process, which takes as long as a thousand calls. */
const EFFORT_WITHOUT_RUNNER: Effort = { calls: 150, scripts: 150, draws: 40, sequences: 24 };

/** Cases beyond the spec's own, which this reference answers. */
export async function furtherCasesOf(
  { spec, plan }: Pick<Testbed, "spec" | "plan">,
  reference: Reference,
  effort: Effort,
): Promise<FurtherCases> {
  const files = referenceOf(spec);
  const language = languageOfAll(files, spec);
  const sets = spec.caseSets.map((_, index) => casesAt({ spec, plan }, index));
  const answers = {
    vocabulary: vocabularyOf(files, await language.grammar?.()),
    keepsStaticState: sets.some((cases) => canFollowOthers(cases) && !cases.planned.isRepeatable),
    plan: (set: CaseSet) =>
      reference.plan(set, REFERENCE_MS).then(
        ({ planned }) => planned,
        (error: unknown) => (error instanceof ReferenceFault ? undefined : Promise.reject(error)),
      ),
  };
  return new FurtherCases({ spec, plan }, answers, language.tiers.includes("calls") ? effort : EFFORT_WITHOUT_RUNNER);
}
