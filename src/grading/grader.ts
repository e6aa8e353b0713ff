import { chooseLanguage, languageOfAll } from "../languages/choose.ts";
import type { CompileError } from "../languages/compile-errors.ts";
import type { LanguageEntry } from "../languages/entry.ts";
import type { Build } from "../languages/language.ts";
import { languagesFor, sourceExtensions } from "../languages/registry.ts";
import { GraderError, messageOf, UsageError } from "../model/errors.ts";
import type { Plan } from "../model/plan.ts";
import type { Result, SourceText } from "../model/result.ts";
import type { Spec } from "../model/spec.ts";
import type { Submission } from "../model/submission.ts";
import { Cache } from "../support/cache.ts";
import type { Constants } from "../syntax/edits/index.ts";
import { resultOf } from "./explain/result.ts";
import { evidenceWithTests } from "./mutants/hand-in.ts";
import { type Evidence, isCleared, nothingRan } from "./observe/evidence.ts";
import { Linters } from "./observe/linters.ts";
import { missingPackages, notBuilt } from "./observe/not-built.ts";
import { noteTraitsOfReference } from "./observe/reference-traits.ts";
import { Checkers } from "./plan/checkers.ts";
import { LiveReference } from "./plan/live-reference.ts";
import { makePlan } from "./plan/make-plan.ts";
import { referenceFiles } from "./plan/reference.ts";
import { statedPlan } from "./plan/stated.ts";
import { gradeClassByClass } from "./propose/classes/class-by-class.ts";
import { type Exam, evidenceOf, holdExam } from "./propose/exam.ts";
import { mayChangeMark, searchable } from "./propose/locate/worth.ts";
import { digestOfSpec } from "./spec-digest.ts";
import { type Toolchain, type ToolchainOptions, Toolchains } from "./toolchains.ts";

export interface GraderOptions extends ToolchainOptions {
  /** False grades everything afresh. */
  cache?: boolean;
  /** False looks for the line of a fault only where finding it could change the mark. */
  locate?: boolean;
  /** The code is not the user's own, so a language without a firm guard needs a sandbox, unless `isolation` is `guard`. */
  isOthersWork?: boolean;
}

/** Grades any number of submissions against one spec. Close it afterwards: it keeps compilers running. */
export class Grader {
  readonly spec: Spec;
  readonly toolchains: Toolchains;
  private readonly cache: Cache;
  private readonly locate: boolean;
  private readonly needsSandbox: boolean;
  /** Changes with anything in the spec that can change what is found. Points alone cannot. */
  readonly specDigest: string;
  /** Absent with a student pack, and where every case states its answer. */
  readonly reference: LiveReference | undefined;
  private readonly checkers: Checkers;
  private readonly linters: Linters;
  private constants: Promise<Constants> | undefined;
  private planned: Promise<Plan> | undefined;

  constructor(spec: Spec, options: GraderOptions = {}, toolchains: Toolchains = new Toolchains(options)) {
    this.spec = spec;
    // The spec may have come from another thread, in which its toolchain's files were made known.
    languagesFor(spec);
    this.toolchains = toolchains;
    this.cache = new Cache(options.cache ?? true);
    this.locate = options.locate ?? true;
    this.needsSandbox = Boolean(options.isOthersWork) && options.isolation !== "guard";
    this.specDigest = digestOfSpec(spec);
    this.reference = referenceFiles(spec).length > 0 ? new LiveReference(spec, toolchains) : undefined;
    this.checkers = new Checkers(spec, toolchains);
    this.linters = new Linters(spec, toolchains, this.cache);
  }

  /** A mistake in the spec is thrown. Anything else that goes wrong is a `grader-error`, never a zero. */
  async grade(submission: Submission, { isReference = false } = {}): Promise<Result> {
    const evidence = await this.evidenceOfHandIn(submission, isReference).catch((error: unknown) => {
      if (error instanceof UsageError) throw error;
      return nothingRan(
        "grader-error",
        error instanceof GraderError ? error.message : `The grader failed: ${messageOf(error)}`,
      );
    });
    return resultOf(submission, evidence, this.spec);
  }

  /** The expected answers, from the reference or from a pack. */
  plan(): Promise<Plan> {
    this.planned ??= this.makePlan();
    return this.planned;
  }

  /** Waits for the cache, and ends the processes of the reference and the checkers. They start again when needed. */
  async settle(): Promise<void> {
    await this.planned?.catch(() => {});
    await Promise.all([this.cache.flush(), this.reference?.close(), this.checkers.close()]);
  }

  async close(): Promise<void> {
    await this.settle();
    await this.toolchains.close();
  }

  private async makePlan(): Promise<Plan> {
    const { spec, toolchains, reference } = this;
    if (spec.answeredBy.recorded) return spec.answeredBy.recorded;
    if (!reference) return statedPlan(spec);
    const { version } = await toolchains.language(languageOfAll(referenceFiles(spec), spec).name);
    return this.cache.remember(["plan", this.specDigest, version], async () => {
      const plan = await reference.use(async (running) => {
        const made = await makePlan(spec, running);
        await noteTraitsOfReference({ spec, plan: made, ...running });
        return made;
      });
      if (!spec.checks.some(({ test }) => test.kind === "student-tests")) return plan;
      const { faultyVersionsOf } = await import("./mutants/faulty-versions.ts");
      return { ...plan, faultyVersions: await faultyVersionsOf(spec, plan, reference, toolchains) };
    });
  }

  private async evidenceOfHandIn(submission: Submission, isReference: boolean): Promise<Evidence> {
    const { spec } = this;
    if (!spec.studentTests || submission.problem) return this.evidenceFor(submission, isReference);
    return evidenceWithTests(submission.sources, {
      spec,
      isReference,
      examine: (sources) => this.evidenceFor({ ...submission, sources }, isReference),
      observe: async (file, test) => {
        const { observeStudentTests } = await import("./mutants/student-tests.ts");
        const toolchain = await this.toolchainFor(languageOfAll(referenceFiles(spec)));
        const key = ["tests", this.specDigest, toolchain.language.version, toolchain.isolation.name, file, test.file];
        return this.cache.remember(key, async () =>
          observeStudentTests(file, test, spec, await this.plan(), toolchain),
        );
      },
    });
  }

  /** The toolchain on which a student's code may run. */
  private async toolchainFor({ name, title, hasFirmGuard }: LanguageEntry): Promise<Toolchain> {
    const toolchain = await this.toolchains.toolchain(name, this.spec);
    const { isSandboxed, lacks } = toolchain.isolation;
    if (!this.needsSandbox || hasFirmGuard || isSandboxed) return toolchain;
    throw new GraderError(
      `A program in ${title} could read and change your files unless it runs in a sandbox, so it was not run. ${lacks.join(" ")} To run it all the same, add --isolation guard.`,
    );
  }

  private async evidenceFor({ problem, sources: all }: Submission, isReference: boolean): Promise<Evidence> {
    if (problem) return nothingRan(problem.status, problem.reason);
    const chosen = chooseLanguage(all, this.spec);
    if (!chosen) return nothingRan("missing", `There is no ${sourceExtensions()} file.`);
    const { entry, sources, notices, doubts, refusal } = chosen;
    if (refusal) return { ...nothingRan("unreadable", refusal), language: entry.name };
    // With nothing stored to reuse, the reference is certain to be needed.
    if (!this.cache.reuse) this.plan().catch(() => {});
    const { language, isolation } = await this.toolchainFor(entry);
    const key = ["evidence", this.specDigest, language.version, isolation.name, sources, isReference, this.locate];
    const found = await this.cache.remember(key, () => this.examine(entry, sources, isReference));
    const completed = (one: Evidence): Evidence => ({
      ...one,
      language: entry.name,
      isolation: one.status === "graded" || one.salvage ? isolation.name : undefined,
      notices: [...notices, ...one.notices],
      doubts: [...doubts, ...one.doubts],
      salvage: one.salvage && { ...one.salvage, evidence: completed(one.salvage.evidence) },
    });
    return completed(await this.linters.addTo(found, entry, sources));
  }

  private async examine(entry: LanguageEntry, sources: SourceText[], isReference: boolean): Promise<Evidence> {
    const { found, build } = await this.examineAsIs(entry, sources, { isReference, locate: this.locate });
    const ownErrors = ({ outcome }: Build): CompileError[] =>
      outcome.errors.filter(({ file }) => sources.some(({ path }) => path === file));
    // With one class, a broken file that was left out is no part of the program.
    const hasLost = found.status !== "graded" || (this.spec.classes.length > 1 && !found.checks.every(isCleared));
    if (!hasLost || ownErrors(build).length === 0 || !entry.grammar) return found;

    const { mend } = await import("./propose/salvage/salvage.ts");
    const [language, grammar] = await Promise.all([this.toolchains.language(entry.name), entry.grammar()]);
    const compile = async (files: SourceText[]): Promise<CompileError[]> =>
      ownErrors(await language.build(files, this.spec));
    const mended = await mend({ sources, errors: ownErrors(build), edits: [] }, compile, grammar);
    if (!mended) return found;
    // Without the deduction, only the salvaged mark is shown.
    const locate = this.locate && this.spec.deductions.compile !== undefined;
    const again = await this.examineAsIs(entry, mended.sources, { isReference, locate });
    return { ...found, salvage: { edits: mended.edits, evidence: again.found } };
  }

  private async examineAsIs(
    entry: LanguageEntry,
    sources: SourceText[],
    { isReference, locate }: { isReference: boolean; locate: boolean },
  ): Promise<{ found: Evidence; build: Build }> {
    const { spec, reference, checkers } = this;
    // The reference runs while the first submission compiles.
    const planned = this.plan();
    planned.catch(() => {});
    const { build, used } = await this.toolchains.withProgram(entry.name, sources, spec, async (program, session) => {
      const exam = await holdExam({ spec, plan: await planned, program, session, reference, checkers, isReference });
      return this.withFaultsLocated(exam, entry, locate).catch((error: unknown) => {
        // The mark stands without the search, unless that might have changed it.
        if (mayChangeMark(exam)) throw error;
        return { ...evidenceOf(exam), notices: [`The search for the faulty line failed: ${messageOf(error)}`] };
      });
    });
    const whole = { ...(used ?? notBuilt(build, entry, spec)), files: build.sources.map(({ path }) => path) };
    const found = await gradeClassByClass(
      { ...whole, notices: [...build.notices, ...whole.notices] },
      { spec, entry, sources, build, toolchains: this.toolchains, planned, reference, checkers },
    );
    const hasLost = found.status !== "graded" || !found.checks.every(isCleared);
    const doubts = [...build.doubts, ...(hasLost ? missingPackages(build, spec) : []), ...found.doubts];
    return { build, found: { ...found, doubts } };
  }

  private async withFaultsLocated(exam: Exam, entry: LanguageEntry, locate: boolean): Promise<Evidence> {
    if (!entry.grammar || (locate ? searchable(exam).length === 0 : !mayChangeMark(exam))) return evidenceOf(exam);
    const { locateFaults, referenceConstants } = await import("./propose/locate/locate.ts");
    this.constants ??= referenceConstants(this.spec);
    const [language, grammar] = await Promise.all([this.toolchains.language(entry.name), entry.grammar()]);
    return evidenceOf(exam, await locateFaults(exam, { language, grammar, constants: await this.constants }, !locate));
  }
}
