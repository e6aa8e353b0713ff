import { readClasses } from "../../course/intake/read-classes.ts";
import { Grader, type GraderOptions } from "../../grading/grader.ts";
import { eachAtOnce } from "../../grading/mutants/each-at-once.ts";
import { AUDIT_EFFORT, hasOverrun, witnessesIn } from "../../grading/mutants/search.ts";
import { CaseRunner } from "../../grading/observe/case-runner.ts";
import { furtherCasesOf } from "../../grading/observe/further-cases.ts";
import { ReadingStyle } from "../../grading/observe/reading-style.ts";
import { Checkers } from "../../grading/plan/checkers.ts";
import type { LiveReference } from "../../grading/plan/live-reference.ts";
import { referenceOf } from "../../grading/plan/reference.ts";
import { Toolchains } from "../../grading/toolchains.ts";
import { chooseLanguage } from "../../languages/choose.ts";
import { GraderError } from "../../model/errors.ts";
import { type Result, roundPoints } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import type { FurtherCases } from "../../spec/further-cases/further-cases.ts";
import { STRANGENESS } from "../../spec/further-cases/likeness.ts";
import { loadSpec } from "../../spec/load.ts";
import { locateSpec } from "../../spec/locate.ts";
import { addCases, refuseBuiltIn, specWithCases, yamlOf } from "./add-cases.ts";
import { type Catch, fewestCases } from "./fewest-cases.ts";
import { type ClassAudit, type ClassCase, type Loser, lossIn, type MissingCase } from "./findings.ts";
import { missingCaseOf } from "./written-case.ts";

export interface ClassAuditOptions extends GraderOptions {
  /** Add the cases to the spec's file. */
  write?: boolean;
  onProgress?: (done: number, total: number) => void;
}

interface Graded {
  submission: Submission;
  result: Result;
}

type Caught = Catch & { missing: MissingCase; students: Set<string> };

/** A strange input that this share of so many programs with full marks fail is probably no part of the assignment. */
const LEFT_OPEN = { share: 2 / 3, programs: 6 };

/** Looks for inputs on which a class's programs with full marks differ from the reference. */
export async function auditClass(
  nameOrPath: string,
  classPath: string | readonly string[],
  options: ClassAuditOptions = {},
): Promise<ClassAudit> {
  const path = locateSpec(nameOrPath);
  if (options.write) refuseBuiltIn(path);
  const spec = await loadSpec(nameOrPath);
  referenceOf(spec);
  const download = await readClasses([classPath].flat());
  const toolchains = new Toolchains(options);
  const grader = new Grader(spec, { ...options, locate: false, isOthersWork: true }, toolchains);
  const search = new ClassSearch(grader);
  try {
    const { students } = download;
    let done = 0;
    const graded = await eachAtOnce(students, toolchains, async (student): Promise<Graded | undefined> => {
      const submission = await student.read().catch(unlessGraderError);
      const result = submission && (await grader.grade(submission));
      if (submission && result && hasFullMarks(result)) await search.add(submission);
      options.onProgress?.(++done, students.length);
      return submission && result && { submission, result };
    });
    const read = graded.filter((one) => one !== undefined);
    const fullMarks = read.filter(({ result }) => hasFullMarks(result)).length;
    const isLeftOpen = ({ strangeness, students: failing }: Caught): boolean =>
      strangeness === STRANGENESS.ofAnotherKind &&
      fullMarks >= LEFT_OPEN.programs &&
      failing.size >= LEFT_OPEN.share * fullMarks;
    const all = search.caught();
    const cases = fewestCases(all.filter((one) => !isLeftOpen(one)));
    const missing = cases.map((one) => one.missing);
    return {
      students: students.length,
      fullMarks,
      ungraded: students
        .filter((_, at) => (graded[at]?.result.status ?? "grader-error") === "grader-error")
        .map(({ id }) => id),
      cases: cases.map(classCaseOf),
      losers: missing.length > 0 ? await losersWith(missing, path, read, toolchains, options) : [],
      leftOpen: fewestCases(all.filter(isLeftOpen)).map(classCaseOf),
      added: options.write ? await addCases(path, missing) : undefined,
    };
  } finally {
    await Promise.all([search.close(), grader.close(), download.close()]);
  }
}

/** Runs programs on the further cases, and keeps for each case the students who fail it. */
class ClassSearch {
  private readonly grader: Grader;
  private readonly checkers: Checkers;
  private readonly byCase = new Map<string, Caught>();
  private further: Promise<FurtherCases> | undefined;

  constructor(grader: Grader) {
    this.grader = grader;
    this.checkers = new Checkers(grader.spec, grader.toolchains);
  }

  async add({ id, sources }: Submission): Promise<void> {
    const { grader, checkers } = this;
    const { spec, toolchains } = grader;
    const plan = await grader.plan();
    this.further ??= furtherCasesOf({ spec, plan }, grader.reference as LiveReference, AUDIT_EFFORT);
    const further = await this.further;
    const chosen = chooseLanguage(sources, spec);
    if (!chosen) return;
    await toolchains.withProgram(chosen.entry.name, chosen.sources, spec, async (program, session) => {
      const bed = { spec, plan, checkers, program, session };
      const variants = await ReadingStyle.of(bed);
      for (const set of further.readBy()) {
        // A runner remembers its runs, which would add up over all the sets.
        const runner = new CaseRunner(bed, variants);
        for await (const witness of witnessesIn(set, runner)) {
          const missing = missingCaseOf(witness);
          const key = JSON.stringify(missing);
          const { strangeness } = witness;
          const caught = this.byCase.get(key) ?? { strangeness, size: key.length, missing, students: new Set() };
          this.byCase.set(key, caught);
          caught.strangeness = Math.min(caught.strangeness, strangeness);
          caught.students.add(id);
        }
        if (hasOverrun(runner)) break;
      }
    });
  }

  /** In an order that does not depend on which student was searched first. */
  caught(): Caught[] {
    return [...this.byCase].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, caught]) => caught);
  }

  close(): Promise<void> {
    return this.checkers.close();
  }
}

/** Grades the class again with the new cases, since only that shows what each student would lose. */
async function losersWith(
  missing: MissingCase[],
  path: string,
  graded: Graded[],
  toolchains: Toolchains,
  options: GraderOptions,
): Promise<Loser[]> {
  const grader = new Grader(await specWithCases(path, missing), { ...options, locate: false }, toolchains);
  const losers = await eachAtOnce(graded, toolchains, async ({ submission, result }): Promise<Loser[]> => {
    const after = result.status === "graded" ? await grader.grade(submission) : result;
    const points = roundPoints(pointsLostIn(after) - pointsLostIn(result));
    if (after.status !== "graded" || points <= 0) return [];
    const lostBefore = new Map(result.checks.map(({ id, score, maxScore }) => [id, maxScore - score]));
    const checks = after.checks.filter(({ id, score, maxScore }) => maxScore - score > (lostBefore.get(id) ?? 0));
    const difference = (checks[0] ?? after.deductions.at(-1))?.message ?? "";
    const { id, name } = submission;
    return [{ id, name, hadFullMarks: hasFullMarks(result), points, checks: checks.map((one) => one.id), difference }];
  }).finally(() => grader.settle());
  return losers.flat();
}

function classCaseOf({ missing, students }: Caught): ClassCase {
  return { missing, yaml: yamlOf([missing]), catches: [...students].sort() };
}

function pointsLostIn({ score, maxScore }: Result): number {
  return maxScore - (score ?? 0);
}

function hasFullMarks(result: Result): boolean {
  return result.status === "graded" && lossIn(result) === undefined;
}

function unlessGraderError(error: unknown): undefined {
  if (!(error instanceof GraderError)) throw error;
}
