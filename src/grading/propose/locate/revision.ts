import type { Language } from "../../../languages/language.ts";
import type { Constants } from "../../../syntax/edits/index.ts";
import type { Grammar } from "../../../syntax/grammar.ts";
import { caseNumbers } from "../../cases/testbed.ts";
import { isBuilt, loadFor } from "../../toolchains.ts";
import { type Exam, holdExam } from "../exam.ts";
import { type Budget, buildCostIn } from "./budget.ts";
import { hasAllOf, MeteredBuilds, type Runnable } from "./builds.ts";
import { type Candidate, candidatesIn, sourcesWith } from "./candidates.ts";
import { correctionsFor } from "./corrections.ts";
import { Coverage } from "./coverage.ts";
import { unaffectedBy } from "./unaffected.ts";

export interface Tools {
  language: Language;
  grammar: Grammar;
  /** The reference's, which an edit may put in place of a literal. */
  constants: Constants;
  /** Whether fixes are held to the reference on generated inputs, which only matters if they are to be shown. */
  proves: boolean;
}

/** The student's program, perhaps with some edits made, and all that the search needs to know of it. */
export interface Revision {
  exam: Exam;
  tools: Tools;
  builds: MeteredBuilds;
  /** The metered program with no candidate switched on. */
  unedited: Runnable;
  coverage: Coverage;
  candidates: Candidate[];
}

/** Undefined if the program cannot be metered. */
export async function revisionOf(exam: Exam, tools: Tools, budget: Budget): Promise<Revision | undefined> {
  const builds = new MeteredBuilds(exam.runner.bed, tools.language, tools.grammar);
  const unedited = await builds.unedited(budget);
  if (!unedited) return undefined;
  const coverage = await Coverage.of(exam, unedited, budget);
  const corrections = coverage.failed.flatMap(({ target }) => {
    const seen = exam.log.seen(target.check);
    const difference = seen?.outcome === "fail" && seen.account.difference;
    return difference ? correctionsFor(difference) : [];
  });
  const crashWords = coverage.failed.flatMap(
    ({ target }) => target.crash?.thrown?.message?.match(/[\p{L}\d_$]+/gu) ?? [],
  );
  return {
    exam,
    tools,
    builds,
    unedited,
    coverage,
    candidates: candidatesIn(builds.files, builds.sites, { ...tools.constants, corrections, crashWords }),
  };
}

/**
 * Makes the edit in the source, builds that as a submission is built, and holds it to every check that has points and may run the edit.
 * Undefined if it does not compile, or fails a check that the revision did not.
 */
export async function examineWith(candidate: Candidate, revision: Revision, budget: Budget): Promise<Exam | undefined> {
  const { exam, tools } = revision;
  const { bed } = exam.runner;
  budget.spend(buildCostIn(bed));
  const { outcome: program } = await tools.language.build(sourcesWith(candidate, bed.program.sources), bed.spec);
  if (!isBuilt(program) || !hasAllOf(program, bed.program)) return undefined;
  const session = bed.session.fork(loadFor(program, bed.spec));
  // The program may still loop elsewhere, and is not given all of the time for that again.
  session.overruns.count = bed.session.overruns.count;
  const paid = bed.spec.checks.filter(({ points }) => points > 0);
  const edited = await holdExam(
    { ...bed, program, session, trustsRunner: exam.runnerAgrees },
    unaffectedBy(candidate, revision),
  );
  budget.spend("exam");
  if (!session.hasRunner) budget.spend("process", bed.plan.sets.flatMap(caseNumbers).length);
  budget.spend("stall", session.overruns.count - bed.session.overruns.count);
  return paid.some((check) => exam.log.holds(check) && !edited.log.holds(check)) ? undefined : edited;
}
