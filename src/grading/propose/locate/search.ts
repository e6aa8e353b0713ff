import { spread } from "../../../model/domains.ts";
import type { Exam } from "../exam.ts";
import { Budget } from "./budget.ts";
import type { Runnable } from "./builds.ts";
import type { Candidate } from "./candidates.ts";
import type { Covered } from "./coverage.ts";
import { PROOFS, type Proof, proofOf } from "./proof.ts";
import { examineWith, type Revision, revisionOf } from "./revision.ts";
import { withoutStrayText } from "./stray-text.ts";
import type { Target } from "./target.ts";

/** Edits that make a check pass and break no other, and the exam that shows it. */
export interface Fix {
  candidates: Candidate[];
  exam: Exam;
}

export interface Found {
  /** The first that was found. Marks rest on it alone, so they are the same whether or not anything is proven. */
  fix?: Fix;
  /** What may be told of it: that fix, or one that mends the same checks and fares better on generated inputs. */
  shown?: Fix & { proof: Proof };
  /** Without a fix, an edit that does some good, and was not seen to do harm. */
  nearest?: Candidate;
}

/** An edit that mends some of a check's failing cases, and was not seen to break any. */
interface PartialFix {
  candidate: Candidate;
  runnable: Runnable;
  /** The share of the failing cases that it mends. */
  mends: number;
}

/** An edit that passes the sampled cases of a check, and of these checks in all. */
interface Hopeful {
  candidate: Candidate;
  runnable: Runnable;
  mended: Target[];
}

/** Most fixes are among the first few candidates, and a build costs more the more it holds. */
const WAVES = [40, 160, 400];
const CASES = { first: 3, second: 16, third: 260 };
/** Candidates that are this much less likely than the first are not tried. */
const LEAST_LIKELIHOOD = { shared: 0.03, alone: 0.3 };
/** A line that prints words which the reference never does is so much likelier to hold the fault. */
const STRAY_LINE_WEIGHT = 4;
const MAX_EXAMS = 4;
const MAX_PROOFS = 5;
const MAX_FIRST_EDITS = 2;
/** Some of these turn out to break a case, once they are tried on all. */
const MAX_PARTIALS_CONFIRMED = 8;
const UNITS = { singles: 1200, second: 500, forTruerFix: 250 };

/** Looks for one edit that mends a check, and then for two. */
export async function searchFor(covered: Covered, revision: Revision, budget: Budget): Promise<Found> {
  const search = new Search(covered, revision, budget.part(UNITS.singles));
  const single = await search.run();
  if (single.fix) return single;
  const { target } = covered;
  const partials = await bestOf(search.partials, target, budget);
  const { stray } = search;
  const isHarmless = async (first: Candidate): Promise<boolean> => {
    const partial = partials.find(({ candidate }) => candidate === first);
    return !partial || (await proofOf(partial.runnable, revision.unedited, [target], target.bed)) !== "harmful";
  };
  for (const first of new Set([...partials.map(({ candidate }) => candidate), ...(stray ? [stray] : [])])) {
    const { fix, shown } = await secondEdit(first, covered, revision, budget.part(UNITS.second));
    if (!fix) continue;
    const withFirst = ({ candidates, exam }: Fix): Fix => ({ candidates: [first, ...candidates], exam });
    const proof = shown && (shown.proof === "right" || (await isHarmless(first)) ? shown.proof : "harmful");
    return { fix: withFirst(fix), shown: shown && proof && { ...withFirst(shown), proof } };
  }
  if (stray || !revision.tools.proves) return { nearest: stray };
  for (const { candidate } of partials) if (await isHarmless(candidate)) return { nearest: candidate };
  return {};
}

/** The edits that mend most. Each has only been tried on a few of the passing cases so far. */
async function bestOf(partials: PartialFix[], target: Target, budget: Budget): Promise<PartialFix[]> {
  const best: PartialFix[] = [];
  const passing = spread(target.passing, CASES.third);
  for (const partial of partials.toSorted((a, b) => b.mends - a.mends).slice(0, MAX_PARTIALS_CONFIRMED)) {
    if (best.length === MAX_FIRST_EDITS) break;
    if (passing.length <= CASES.second || (await target.run(partial.runnable, passing, budget)).failing === 0)
      best.push(partial);
  }
  return best;
}

async function secondEdit(first: Candidate, { target }: Covered, revision: Revision, budget: Budget): Promise<Found> {
  const exam = budget.isSpent ? undefined : await examineWith(first, revision, budget);
  if (exam?.log.holds(target.check)) {
    const fix = { candidates: [], exam };
    return { fix, shown: { ...fix, proof: "untried" } };
  }
  const next = exam && (await revisionOf(exam, revision.tools, budget));
  const covered = next?.coverage.failed.find((other) => other.target.check === target.check);
  return next && covered ? new Search(covered, next, budget).run() : {};
}

/** Tries the single edits for one check, the likeliest first. */
class Search {
  readonly partials: PartialFix[] = [];
  readonly stray: Candidate | undefined;
  private readonly covered: Covered;
  private readonly revision: Revision;
  private budget: Budget;
  private best: (Fix & { hopeful: Hopeful; mended: number }) | undefined;
  /** The candidates that were seen to leave the check failing. */
  private readonly rejected = new Set<Candidate>();
  private exams = 0;

  constructor(covered: Covered, revision: Revision, budget: Budget) {
    this.covered = covered;
    this.revision = revision;
    this.budget = budget;
    this.stray = withoutStrayText(covered, revision);
  }

  async run(): Promise<Found> {
    const isWanted = (candidate: Candidate): boolean => this.exams < MAX_EXAMS && this.mayDoBetter(candidate);
    const waiting: Hopeful[] = [];
    for await (const hopeful of this.hopefuls(isWanted)) {
      // An exam is dear, so an edit that leaves some of the checks that run it failing waits for a better one.
      const failing = hopeful ? this.revision.coverage.failedThrough(hopeful.candidate.sites).length : 0;
      if (hopeful && hopeful.mended.length < failing) waiting.push(hopeful);
      else if (hopeful) await this.confirm(hopeful);
      else
        for (const one of waiting.splice(0).sort((a, b) => b.mended.length - a.mended.length)) await this.confirm(one);
    }
    const { best } = this;
    return { fix: best, shown: best && this.revision.tools.proves ? await this.truest(best, best.hopeful) : undefined };
  }

  /** Proves a fix. If it is not right, the search goes on for a while, with a budget that no mark depends on. */
  private async truest(fix: Fix, { candidate: first, runnable, mended }: Hopeful): Promise<Found["shown"]> {
    const { revision } = this;
    const prove = (edited: Runnable): Promise<Proof> =>
      proofOf(edited, revision.unedited, mended, this.covered.target.bed);
    let shown = { ...fix, proof: await prove(runnable) };
    let proofs = 1;
    this.budget = new Budget(UNITS.forTruerFix);
    const isWanted = (candidate: Candidate): boolean =>
      proofs < MAX_PROOFS &&
      !["right", "untried"].includes(shown.proof) &&
      candidate !== first &&
      !this.rejected.has(candidate);
    for await (const other of this.hopefuls(isWanted)) {
      if (!other || !mended.every((target) => other.mended.includes(target))) continue;
      if (await this.breaksAnother(other.candidate, other.runnable)) continue;
      proofs++;
      const proof = await prove(other.runnable);
      if (PROOFS.indexOf(proof) <= PROOFS.indexOf(shown.proof)) continue;
      const exam = await examineWith(other.candidate, revision, this.budget);
      if (exam && mended.every(({ check }) => exam.log.holds(check) || !fix.exam.log.holds(check)))
        shown = { candidates: [other.candidate], exam, proof };
    }
    return shown;
  }

  /** The wanted edits that pass the check's sampled cases, the likeliest first. `undefined` marks the end of each build's. */
  private async *hopefuls(isWanted: (candidate: Candidate) => boolean): AsyncGenerator<Hopeful | undefined> {
    const { builds } = this.revision;
    let waiting = this.ranked();
    const likeliest = waiting[0]?.likelihood ?? 0;
    waiting = waiting.filter(({ likelihood }) => likelihood >= likeliest * LEAST_LIKELIHOOD.shared);
    for (let wave = 0; !this.budget.isSpent; wave++) {
      waiting = waiting.filter(({ candidate }) => isWanted(candidate));
      if (waiting.length === 0) return;
      const next = waiting.slice(0, WAVES[wave] ?? WAVES.at(-1)).map(({ candidate }) => candidate);
      const taken = waiting.splice(0, await builds.prepare(next, this.budget));
      // Those that need a build of their own come last, so that they seldom get one.
      const dear = taken.filter(({ candidate }) => builds.isDear(candidate));
      const worthIt = dear.filter(({ likelihood }) => likelihood >= likeliest * LEAST_LIKELIHOOD.alone);
      for (const { candidate } of [...taken.filter((one) => !dear.includes(one)), ...worthIt]) {
        const hopeful = !this.budget.isSpent && isWanted(candidate) && (await this.try(candidate));
        if (hopeful) yield hopeful;
      }
      yield undefined;
    }
  }

  private ranked(): { candidate: Candidate; likelihood: number }[] {
    const { candidates, coverage } = this.revision;
    const suspicions = new Map<string, number>();
    const weightOf = ({ file, edit }: Candidate): number =>
      edit.prior * (file === this.stray?.file && edit.line === this.stray.edit.line ? STRAY_LINE_WEIGHT : 1);
    return candidates
      .map((candidate) => {
        const key = candidate.sites.map(({ number }) => number).join();
        if (!suspicions.has(key)) suspicions.set(key, coverage.suspicion(candidate.sites, this.covered));
        return { candidate, likelihood: (suspicions.get(key) ?? 0) * weightOf(candidate) };
      })
      .filter(({ likelihood }) => likelihood > 0)
      .sort((a, b) => b.likelihood - a.likelihood);
  }

  /** An edit in one method can make up for a fault in its helper. The edit at the fault itself mends more. */
  private mayDoBetter({ sites }: Candidate): boolean {
    return this.revision.coverage.failedThrough(sites).length > (this.best?.mended ?? 0);
  }

  private async try(candidate: Candidate): Promise<Hopeful | undefined> {
    const runnable = await this.revision.builds.runnable(candidate, this.budget);
    const mends = runnable ? await this.shareMended(this.covered.target, runnable) : 0;
    if (runnable && mends === 1) return { candidate, runnable, mended: await this.checksMended(candidate, runnable) };
    if (runnable && mends > 0) this.partials.push({ candidate, runnable, mends });
    this.rejected.add(candidate);
    return undefined;
  }

  private async confirm(hopeful: Hopeful): Promise<void> {
    const { revision, budget } = this;
    const { candidate, runnable } = hopeful;
    const beatsBest = (mended: number): boolean => mended > (this.best?.mended ?? 0);
    if (this.exams >= MAX_EXAMS || !beatsBest(hopeful.mended.length)) return;
    if (await this.breaksAnother(candidate, runnable)) return;
    this.exams++;
    const exam = await examineWith(candidate, revision, budget);
    if (!exam?.log.holds(this.covered.target.check)) return;
    const mended = revision.coverage.failed.filter((other) => exam.log.holds(other.target.check)).length;
    if (beatsBest(mended)) this.best = { candidates: [candidate], exam, hopeful, mended };
  }

  /**
   * The share of the failing cases that an edit mends, or 0 if it breaks a passing one. Each stage runs more cases, and
   * few candidates get past the first.
   */
  private async shareMended(target: Target, runnable: Runnable): Promise<number> {
    const failing = async (picks?: Target["passing"]): Promise<number> =>
      picks?.length === 0 ? 0 : (await target.run(runnable, picks, this.budget)).failing;
    if (target.failing.length === 0) return (await failing()) === 0 ? 1 : 0;
    const first = spread(target.failingOfOneSet, CASES.first);
    if ((await failing(first)) === first.length) return 0;
    if ((await failing(spread(target.passing, CASES.second))) > 0) return 0;
    const second = spread(target.failing, CASES.second);
    const left = await failing(second);
    if (left > 0) return 1 - left / second.length;
    if (target.passing.length > CASES.second && (await failing(spread(target.passing, CASES.third))) > 0) return 0;
    const third = spread(target.failing, CASES.third);
    return third.length > second.length ? 1 - (await failing(third)) / third.length : 1;
  }

  private async checksMended({ sites }: Candidate, runnable: Runnable): Promise<Target[]> {
    const mended = [];
    for (const { target } of this.revision.coverage.failedThrough(sites)) {
      const picks = target.failing.length > 0 ? spread(target.failing, CASES.second) : undefined;
      if (target === this.covered.target || (await target.run(runnable, picks, this.budget)).failing === 0)
        mended.push(target);
    }
    return mended;
  }

  /** A sample of the other checks' cases costs far less than the exam that it may spare. */
  private async breaksAnother({ sites }: Candidate, runnable: Runnable): Promise<boolean> {
    for (const target of this.revision.coverage.passedThrough(sites))
      if ((await target.run(runnable, spread(target.passing, CASES.second), this.budget)).failing > 0) return true;
    return false;
  }
}
