import { languageOf } from "../../languages/registry.ts";
import type { CasesTest } from "../../model/spec.ts";
import { calledIn } from "../../model/steps.ts";
import { unitTestOf } from "../../model/unit-tests.ts";
import type { Testbed } from "../cases/testbed.ts";

/** Why a check cannot be judged, if it is a test in one language and the program is in another. */
export function inOtherLanguage({ views: [view] }: CasesTest, { spec, program }: Testbed): string | undefined {
  const test = view && unitTestOf(spec, calledIn(spec.caseSets[view.set]?.steps[0]));
  const [ours, theirs] = [test?.file, program.match.home.file].map((path) => languageOf(path ?? ""));
  return test && ours !== theirs
    ? `The tests are written in ${ours?.title}, and cannot be run on a program in ${theirs?.title}.`
    : undefined;
}
