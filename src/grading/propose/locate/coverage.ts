import { spread } from "../../../model/domains.ts";
import { itemOf } from "../../../model/result.ts";
import { type Check, subjectsOf } from "../../../model/spec.ts";
import { squashed } from "../../../syntax/spelling.ts";
import type { Site } from "../../../syntax/variants/sites.ts";
import { locationOf } from "../../cases/testbed.ts";
import type { Exam } from "../exam.ts";
import type { Budget } from "./budget.ts";
import type { Runnable } from "./builds.ts";
import { type Outcome, Target } from "./target.ts";
import { searchable } from "./worth.ts";

type Sites = ReadonlySet<number>;

/** The sites that some of a failed check's cases passed, case by case. */
export interface Covered {
  target: Target;
  failing: Sites[];
  passing: Sites[];
}

const CASES_EACH = 5;
/** What the unedited program may use, and what it may once it is known to loop. */
const FIRST_PASSES = { usual: 3_000_000, looping: 30_000 };
/** A candidate may need this much more than the unedited program, before it is taken to loop. */
const CANDIDATE_PASSES = { least: 3000, factor: 10 };

/** Which code the checks of one exam run, and so where a fault is likeliest. */
export class Coverage {
  /** The failed checks that the search can work on, in the order in which to take them. */
  readonly failed: Covered[] = [];
  private readonly passed = new Map<Target, Sites>();
  private readonly exam: Exam;

  private constructor(exam: Exam) {
    this.exam = exam;
  }

  static async of(exam: Exam, unedited: Runnable, budget: Budget): Promise<Coverage> {
    const coverage = new Coverage(exam);
    for (const check of searchable(exam)) await coverage.addFailed(check, unedited, budget);
    for (const check of coverage.failed.length > 0 ? exam.log.examined.keys() : []) {
      if (!exam.log.passedAsWritten(check) || check.points === 0 || check.test.kind !== "cases") continue;
      const target = new Target(check, exam, FIRST_PASSES.usual);
      const { sites, passes, failing } = await target.run(unedited, spread(target.passing, CASES_EACH), budget);
      target.maxPasses = allowanceFor(passes);
      if (failing === 0) coverage.passed.set(target, sites);
    }
    return coverage;
  }

  /** The failed checks that run one of these sites. */
  failedThrough(sites: Site[]): Covered[] {
    return this.failed.filter(({ failing }) => share(failing, sites) > 0);
  }

  itemsFailedThrough(sites: Site[]): number {
    return new Set(this.failedThrough(sites).map(({ target }) => itemOf(target.check.id))).size;
  }

  passedThrough(sites: Site[]): Target[] {
    return [...this.passed].filter(([, passed]) => share([passed], sites) > 0).map(([target]) => target);
  }

  /** How well a fault at one of these sites would explain what passes and what fails. */
  suspicion(sites: Site[], { target, failing, passing }: Covered): number {
    const [failed, passed] = [this.failedThrough(sites).length, this.passedThrough(sites).length];
    const amongChecks = failed / Math.sqrt(this.failed.length * Math.max(1, failed + passed));
    const amongCases = share(failing, sites) ** 2 / Math.sqrt(1 + 2 * share(passing, sites));
    const isCleared = sites.length > 0 && sites.every((site) => this.isJudgedElsewhere(site, target.check));
    const isNamesake = sites.some((site) => isNamedAfterPart(site, target.check));
    return amongChecks * amongCases * (isCleared ? 0.1 : isNamesake ? 3 : 1);
  }

  /** It lies in another method of the spec, which has passed its own checks or is stood in for. */
  private isJudgedElsewhere({ file, body }: Site, check: Check): boolean {
    const { log, runner } = this.exam;
    return [...runner.bed.program.match.found.keys()].some((key) => {
      const place = locationOf(key, runner.bed.program);
      const holds = place?.file === file.source.path && place.line <= body.line && body.line <= (place.endLine ?? 0);
      return holds && !subjectsOf(check).includes(key) && log.checksOf([key]).length > 0;
    });
  }

  private async addFailed(check: Check, unedited: Runnable, budget: Budget): Promise<void> {
    const loops = this.exam.log.failures.get(check)?.some(({ overran }) => overran);
    const target = new Target(check, this.exam, loops ? FIRST_PASSES.looping : FIRST_PASSES.usual);
    const failing: Outcome[] = [];
    const passing: Outcome[] = [];
    if (target.failing.length === 0) failing.push(await target.run(unedited, undefined, budget));
    for (const pick of spread(target.failing, CASES_EACH)) failing.push(await target.run(unedited, [pick], budget));
    for (const pick of spread(target.passing, CASES_EACH)) passing.push(await target.run(unedited, [pick], budget));
    // If the metered program does not fail as the real one does, any candidate would seem to mend it.
    if (failing.every((outcome) => outcome.failing === 0)) return;
    const most = Math.max(...[...failing, ...passing].map(({ passes }) => passes));
    target.maxPasses = allowanceFor(most);
    this.failed.push({
      target,
      failing: failing.filter((outcome) => outcome.failing > 0).map(({ sites }) => sites),
      passing: passing.filter((outcome) => outcome.failing === 0).map(({ sites }) => sites),
    });
  }
}

/** Where the parts of an item all run the same code, a helper with a part's name is the likeliest to decide that part. */
function isNamedAfterPart({ file, body }: Site, { id }: Check): boolean {
  const name = file.methodAround(body)?.name;
  return name !== undefined && squashed(id).endsWith(`/${squashed(name)}`);
}

function allowanceFor(passes: number): number {
  return CANDIDATE_PASSES.least + CANDIDATE_PASSES.factor * passes;
}

/** The share of the runs that passed one of the sites. No sites stand for code that always runs. */
export function share(runs: Sites[], sites: Site[]): number {
  const through = runs.filter((run) => sites.length === 0 || sites.some(({ number }) => run.has(number)));
  return through.length / Math.max(1, runs.length);
}
