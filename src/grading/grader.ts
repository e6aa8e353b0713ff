import { chooseLanguage, languageOf } from "../languages/language.ts";
import { GraderError, messageOf, UsageError } from "../model/errors.ts";
import type { Plan } from "../model/plan.ts";
import type { LanguageName, Result, SourceText } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import type { Submission } from "../model/submission.ts";
import { Cache } from "../support/cache.ts";
import { digest } from "../support/places.ts";
import { Exam } from "./checks/exam.ts";
import { makePlan } from "./plan/make-plan.ts";
import { withReference } from "./plan/reference.ts";
import { type Findings, nothingRan } from "./score/findings.ts";
import { score } from "./score/score.ts";
import { type ToolchainOptions, Toolchains } from "./toolchains.ts";

export interface GraderOptions extends ToolchainOptions {
  /** False grades everything afresh. */
  cache?: boolean;
}

/** Grades any number of submissions against one spec. Close it afterwards: it keeps compilers running. */
export class Grader {
  readonly spec: Spec;
  readonly toolchains: Toolchains;
  private readonly cache: Cache;
  /** Changes with anything in the spec that can change what is found. Points alone cannot. */
  readonly specDigest: string;
  private planned: Promise<Plan> | undefined;

  constructor(spec: Spec, options: GraderOptions = {}, toolchains: Toolchains = new Toolchains(options)) {
    this.spec = spec;
    this.toolchains = toolchains;
    this.cache = new Cache(options.cache ?? true);
    this.specDigest = digest(withoutPoints(spec));
  }

  /** The name that `toolchains` had in the first release. */
  get workshop(): Toolchains {
    return this.toolchains;
  }

  /** A mistake in the spec is thrown. Anything else that goes wrong is a `grader-error`, never a zero. */
  async grade(submission: Submission, { isReference = false } = {}): Promise<Result> {
    const findings = await this.findingsFor(submission, isReference).catch((error: unknown) => {
      if (error instanceof UsageError) throw error;
      return nothingRan(
        "grader-error",
        error instanceof GraderError ? error.message : `The grader failed: ${messageOf(error)}`,
      );
    });
    return score(submission, findings, this.spec);
  }

  /** The expected answers, from the reference or from a pack. */
  plan(): Promise<Plan> {
    this.planned ??= this.makePlan();
    return this.planned;
  }

  /** Waits for the cache, and for the reference, which may still be running if no submission needed its answers. */
  async settle(): Promise<void> {
    await this.planned?.catch(() => {});
    await this.cache.flush();
  }

  async close(): Promise<void> {
    await this.settle();
    await this.toolchains.close();
  }

  private async makePlan(): Promise<Plan> {
    const { spec, toolchains } = this;
    if ("recorded" in spec.answeredBy) return spec.answeredBy.recorded;
    const { version } = await toolchains.language(languageOf(spec.answeredBy.reference[0]?.path ?? ""));
    return this.cache.remember(["plan", this.specDigest, version], () =>
      withReference(spec, toolchains, (program, session) => makePlan(spec, program, session)),
    );
  }

  private async findingsFor({ problem, sources: all }: Submission, isReference: boolean): Promise<Findings> {
    if (problem) return nothingRan(problem.status, problem.reason);
    const { name, sources, notices, review } = chooseLanguage(all, this.spec);
    // With nothing stored to reuse, the reference is certain to be needed.
    if (!this.cache.reuse) this.plan().catch(() => {});
    const { language, isolation } = await this.toolchains.toolchain(name, this.spec);
    const key = ["findings", this.specDigest, language.version, isolation.name, sources, isReference];
    const found = await this.cache.remember(key, () => this.examine(name, sources, isReference));
    const ran = found.status === "graded" ? isolation.name : undefined;
    return {
      ...found,
      language: name,
      isolation: ran,
      notices: [...notices, ...found.notices],
      review: [...review, ...found.review],
    };
  }

  private async examine(language: LanguageName, sources: SourceText[], isReference: boolean): Promise<Findings> {
    const { spec } = this;
    // The reference runs while the first submission compiles.
    const planned = this.plan();
    planned.catch(() => {});
    const { build, used } = await this.toolchains.withProgram(language, sources, spec, async (program, session) => {
      const found = await new Exam({ spec, plan: await planned, program, session, isReference }).hold();
      return { ...found, signatures: program.match.faults };
    });
    const { outcome, notices, review } = build;
    const about = {
      files: build.sources.map(({ path }) => path),
      notices,
      review: [...review, ...(used?.review ?? [])],
    };
    return "compileErrors" in outcome
      ? { ...nothingRan("compile-error", outcome.compileErrors), ...about }
      : { ...nothingRan("graded", ""), message: undefined, ...used, ...about };
  }
}

/** All of a spec that can change what is found. Of points, only whether there are any can. */
function withoutPoints({
  checks,
  habits,
  deductions,
  caseSets,
  title,
  name,
  handIn,
  signatureCosts,
  fixtures,
  ...rest
}: Spec): unknown {
  return {
    ...rest,
    caseSets: caseSets.map(({ place, ...set }) => set),
    checks: checks.map((check) => ({ ...check, points: check.points > 0 })),
    habits: habits.map(({ method, first }) => [method, first]),
    format: deductions.format !== undefined,
  };
}
