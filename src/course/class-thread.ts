import { Grader, type GraderOptions } from "../grading/grader.ts";
import type { LanguageName, Result } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import type { Submission } from "../model/submission.ts";
import { serve } from "../support/threads.ts";
import { withMethodShapes } from "./method-shapes.ts";
import { leadsOf } from "./similarity/leads.ts";

/** The module that each of a class's worker threads runs. */

export interface ClassThreadData {
  spec: Spec;
  options: Omit<GraderOptions, "onSlowStart">;
}

export type ClassTasks = {
  grade(submission: Submission): Promise<Result>;
  /** Fails if the language cannot be set up, or not with the isolation that was asked for. */
  setUp(language: LanguageName): Promise<void>;
  /** Ends the compilers and the reference. */
  stopGrading(): Promise<void>;
  withMethodShapes: typeof withMethodShapes;
  leadsOf: typeof leadsOf;
};

serve(({ spec, options }: ClassThreadData, onSlowStart): ClassTasks => {
  const grader = new Grader(spec, { ...options, onSlowStart, isOthersWork: true });
  return {
    grade: (submission) => grader.grade(submission),
    setUp: async (language) => void (await grader.toolchains.toolchain(language, spec)),
    stopGrading: () => grader.close(),
    withMethodShapes,
    leadsOf,
  };
});
