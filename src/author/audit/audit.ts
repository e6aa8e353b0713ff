import type { Testbed } from "../../grading/cases/testbed.ts";
import { resultOf } from "../../grading/explain/result.ts";
import { Grader, type GraderOptions } from "../../grading/grader.ts";
import { eachAtOnce } from "../../grading/mutants/each-at-once.ts";
import { MutantRunner } from "../../grading/mutants/mutant-runner.ts";
import { linesOf, type Mutant, mutantsOf, sourcesOf } from "../../grading/mutants/mutants.ts";
import { Screen } from "../../grading/mutants/screen.ts";
import { AUDIT_EFFORT, differenceIn, likeliestWitness } from "../../grading/mutants/search.ts";
import { furtherCasesOf } from "../../grading/observe/further-cases.ts";
import type { LiveReference } from "../../grading/plan/live-reference.ts";
import { ReferenceFault, referenceOf } from "../../grading/plan/reference.ts";
import { evidenceOf, holdExam } from "../../grading/propose/exam.ts";
import { grammarOf, languageOfAll } from "../../languages/choose.ts";
import { spread } from "../../model/domains.ts";
import { showMethod } from "../../model/notation.ts";
import type { Result } from "../../model/result.ts";
import { isTested } from "../../spec/further-cases/tested.ts";
import { loadSpec } from "../../spec/load.ts";
import { locateSpec } from "../../spec/locate.ts";
import { addCases, refuseBuiltIn, yamlOf } from "./add-cases.ts";
import { type Audit, lossIn, type Survivor } from "./findings.ts";
import { stubGains } from "./stubs.ts";
import { missingCaseOf } from "./written-case.ts";

export interface AuditOptions extends GraderOptions {
  /** Add the missing cases to the spec's file. */
  write?: boolean;
  /** Of more edits than this, an evenly spread sample is graded. The default is 2,000. */
  maxMutants?: number;
  /** The audit stops after about this many seconds, and counts only the edits that it has finished. */
  maxSeconds?: number;
  onProgress?: (done: number, total: number) => void;
}

const MAX_MUTANTS = 2000;
/** The edits are taken in so many sweeps of the source, so that an audit which is cut short has seen all parts of it. */
const SWEEPS = 8;

/** Grades small edits of a spec's reference, and looks for a case that would catch each one that keeps full marks. */
export async function audit(nameOrPath: string, options: AuditOptions = {}): Promise<Audit> {
  const path = locateSpec(nameOrPath);
  if (options.write) refuseBuiltIn(path);
  const loaded = await loadSpec(nameOrPath);
  // A mutant comes without tests of its own.
  const written = { ...loaded, checks: loaded.checks.filter(({ test }) => test.kind !== "student-tests") };
  referenceOf(written);
  const hasNoPoints = written.checks.every(({ points, test }) => points === 0 || test.kind === "manual");
  const spec = hasNoPoints ? { ...written, checks: written.checks.map((check) => ({ ...check, points: 1 })) } : written;
  const grader = new Grader(spec, options);
  try {
    const found = await gradeMutants(grader, options);
    const missing = found.survivors.flatMap((survivor) => survivor.missing ?? []);
    const uncalled = spec.methods.filter((method) => !isTested(method, spec)).map(({ key }) => showMethod(key));
    return { ...found, uncalled, hasNoPoints, added: options.write ? await addCases(path, missing) : undefined };
  } finally {
    await grader.close();
  }
}

async function gradeMutants(
  grader: Grader,
  { maxMutants = MAX_MUTANTS, maxSeconds = Number.POSITIVE_INFINITY, onProgress }: AuditOptions,
): Promise<Omit<Audit, "hasNoPoints" | "uncalled">> {
  const { spec, toolchains } = grader;
  const files = referenceOf(spec);
  const entry = languageOfAll(files, spec);
  const [plan, grammar, toolchain] = await Promise.all([
    grader.plan(),
    grammarOf(entry),
    toolchains.toolchain(entry.name, spec),
  ]);
  const reference = grader.reference as LiveReference;
  const [mutants, screen] = [new MutantRunner(spec, plan, toolchain, toolchains), new Screen(spec, plan)];
  const further = await furtherCasesOf({ spec, plan }, reference, AUDIT_EFFORT);

  const end = performance.now() + 1000 * maxSeconds;
  const isLate = (): boolean => performance.now() > end;
  const grade = (mutant: Mutant): Promise<Survivor | "caught" | undefined> =>
    mutants.with(sourcesOf(mutant, files), async (runner) => {
      if ((await screen.catches(runner, mutant.edit.method)) || lossIn(await gradeOn(runner.bed))) return "caught";
      const witness = await likeliestWitness(runner, further, isLate);
      if (!witness && isLate()) return undefined;
      if (!witness) return { ...linesOf(mutant), differs: false };
      const missing = missingCaseOf(witness);
      return { ...linesOf(mutant), differs: true, difference: differenceIn(witness), missing, yaml: yamlOf([missing]) };
    });

  try {
    const stubEarns = await mutants.with(files, async ({ bed }) => {
      const loss = lossIn(await gradeOn(bed));
      if (loss) throw new ReferenceFault(`The reference must get full marks before it can be audited. ${loss}`);
      return stubGains(bed);
    });
    const all = mutantsOf(files, grammar);
    const chosen = spread(all, maxMutants);
    let done = 0;
    const graded: Awaited<ReturnType<typeof grade>>[] = [];
    const inSweeps = [...chosen.entries()].sort(([a], [b]) => (a % SWEEPS) - (b % SWEEPS));
    await eachAtOnce(inSweeps, toolchains, async ([at, mutant]) => {
      if (!isLate()) graded[at] = await grade(mutant);
      onProgress?.(++done, chosen.length);
    });
    const outcomes = graded.filter((outcome) => outcome !== undefined);
    const survivors = outcomes.filter((outcome) => outcome !== "caught");
    return {
      mutants: outcomes.length,
      caught: outcomes.length - survivors.length,
      survivors,
      stubEarns: stubEarns ?? [],
      sampledFrom: chosen.length < all.length ? all.length : undefined,
    };
  } finally {
    await mutants.close();
  }
}

async function gradeOn(bed: Testbed): Promise<Result> {
  return resultOf(
    { id: "", sources: [], notices: [], review: [] },
    evidenceOf(await holdExam({ ...bed, trustsRunner: true })),
    {
      ...bed.spec,
      handIn: undefined,
    },
  );
}
