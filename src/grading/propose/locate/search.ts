import { spread } from "../../../model/domains.ts";
import type { Exam } from "../exam.ts";
import { Budget } from "./budget.ts";
import type { Runnable } from "./builds.ts";
import type { Candidate } from "./candidates.ts";
import type { Covered } from "./coverage.ts";
import { PROOFS, type Proof, proofOf } from "./proof.ts";
import { examineWith, type Revision, revisionOf } from "./revision.ts";
import type { Target } from "./target.ts";

/** Edits that make a check pass and break no other, and the exam that shows it. */
export interface Fix {
  candidates: Candidate[];
  exam: Exam;
  /** Marks never depend on it, so that they are the same where there is no reference to ask. */
  proof: Proof;
}

export interface Found {
  fix?: Fix;
  /** Without a fix, the edit that did most good, of those that were not seen to do harm. */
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

/** Most slips are among the first few candidates, and a build costs more the more it holds. */
const WAVES = [40, 160, 400];
const CASES = { first: 3, second: 16, third: 260 };
/** Candidates that are this much less likely than the first are not tried. */
const LEAST_LIKELIHOOD = { shared: 0.03, alone: 0.3 };
const MAX_EXAMS = 4;
const MAX_PROOFS = 8;
const MAX_FIRST_EDITS = 2;
/** Some of these turn out to break a case, once they are tried on all. */
const MAX_PARTIALS_CONFIRMED = 8;
const UNITS = { singles: 1200, second: 500, forTruerFix: 250 };

/** Looks for one edit that mends a check, and then for two. */
export async function searchFor(covered: Covered, revision: Revision, budget: Budget): Promise<Found> {
  const search = new Search(covered, revision, budget.part(UNITS.singles));
  const fix = await search.run();
  if (fix) return { fix };
  const partials = await bestOf(search.partials, covered.target, budget);
  const isHarmless = async ({ runnable }: PartialFix): Promise<boolean> =>
    (await proofOf(runnable, revision.unedited, [covered.target], covered.target.bed)) !== "harmful";
  for (const partial of partials) {
    const { candidate } = partial;
    const second = await secondEdit(candidate, covered, revision, budget.part(UNITS.second));
    if (!second) continue;
    const proof = second.proof === "right" || (await isHarmless(partial)) ? second.proof : "harmful";
    return { fix: { ...second, candidates: [candidate, ...second.candidates], proof } };
  }
  for (const partial of partials) if (await isHarmless(partial)) return { nearest: partial.candidate };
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

async function secondEdit(
  first: Candidate,
  { target }: Covered,
  revision: Revision,
  budget: Budget,
): Promise<Fix | undefined> {
  const exam = budget.isSpent ? undefined : await examineWith(first, revision, budget);
  if (exam?.log.holds(target.check)) return { candidates: [], exam, proof: "untried" };
  const next = exam && (await revisionOf(exam, revision.tools, budget));
  const covered = next?.coverage.failed.find((other) => other.target.check === target.check);
  return next && covered && new Search(covered, next, budget).run();
}

/** Tries the single edits for one check, the likeliest first. */
class Search {
  readonly partials: PartialFix[] = [];
  private readonly covered: Covered;
  private readonly revision: Revision;
  private budget: Budget;
  private best: (Fix & { mended: number }) | undefined;
  private readonly hopefuls: Hopeful[] = [];
  private exams = 0;
  private proofs = 0;

  constructor(covered: Covered, revision: Revision, budget: Budget) {
    this.covered = covered;
    this.revision = revision;
    this.budget = budget;
  }

  async run(): Promise<Fix | undefined> {
    const { builds } = this.revision;
    let waiting = this.ranked();
    const likeliest = waiting[0]?.likelihood ?? 0;
    waiting = waiting.filter(({ likelihood }) => likelihood >= likeliest * LEAST_LIKELIHOOD.shared);
    for (let wave = 0; waiting.length > 0 && !this.isOver(); wave++) {
      const next = waiting.slice(0, WAVES[wave] ?? WAVES.at(-1)).map(({ candidate }) => candidate);
      const taken = waiting.splice(0, await builds.prepare(next, this.budget));
      // Those that need a build of their own come last, so that they seldom get one.
      const dear = taken.filter(({ candidate }) => builds.isDear(candidate));
      const worthIt = dear.filter(({ likelihood }) => likelihood >= likeliest * LEAST_LIKELIHOOD.alone);
      for (const { candidate } of [...taken.filter((one) => !dear.includes(one)), ...worthIt])
        if (!this.isOver() && this.mayDoBetter(candidate)) await this.try(candidate);
      for (const hopeful of this.hopefuls.splice(0).sort((a, b) => b.mended.length - a.mended.length))
        await this.confirm(hopeful);
      waiting = waiting.filter(({ candidate }) => this.mayDoBetter(candidate));
    }
    return this.best;
  }

  private ranked(): { candidate: Candidate; likelihood: number }[] {
    const { candidates, coverage } = this.revision;
    const suspicions = new Map<string, number>();
    return candidates
      .map((candidate) => {
        const key = candidate.sites.map(({ number }) => number).join();
        if (!suspicions.has(key)) suspicions.set(key, coverage.suspicion(candidate.sites, this.covered));
        return { candidate, likelihood: (suspicions.get(key) ?? 0) * candidate.edit.prior };
      })
      .filter(({ likelihood }) => likelihood > 0)
      .sort((a, b) => b.likelihood - a.likelihood);
  }

  private isOver(): boolean {
    return this.budget.isSpent || this.exams >= MAX_EXAMS || (this.best !== undefined && this.proofs >= MAX_PROOFS);
  }

  /** An edit in one method can make up for a slip in its helper. The slip itself is the edit that mends more. */
  private mayDoBetter({ sites }: Candidate): boolean {
    return this.beatsBest(this.revision.coverage.failedThrough(sites).length, "right");
  }

  /** Of two edits that mend as many checks, the better is the one that fares better on generated inputs. */
  private beatsBest(mended: number, proof: Proof): boolean {
    const { best } = this;
    if (!best || mended !== best.mended) return mended > (best?.mended ?? 0);
    return best.proof !== "untried" && PROOFS.indexOf(proof) > PROOFS.indexOf(best.proof);
  }

  private async try(candidate: Candidate): Promise<void> {
    const { revision, budget } = this;
    const { target } = this.covered;
    const runnable = await revision.builds.runnable(candidate, budget);
    if (!runnable) return;
    const mends = await this.shareMended(target, runnable);
    if (mends > 0 && mends < 1) this.partials.push({ candidate, runnable, mends });
    if (mends < 1) return;
    const hopeful = { candidate, runnable, mended: await this.checksMended(candidate, runnable) };
    // An exam is dear, so an edit that leaves some of the checks that run it failing waits for a better one.
    if (hopeful.mended.length < revision.coverage.failedThrough(candidate.sites).length) this.hopefuls.push(hopeful);
    else await this.confirm(hopeful);
  }

  private async confirm({ candidate, runnable, mended: seemMended }: Hopeful): Promise<void> {
    const { revision, budget } = this;
    const { check, bed } = this.covered.target;
    if (this.exams >= MAX_EXAMS || !this.beatsBest(seemMended.length, "right")) return;
    if (await this.breaksAnother(candidate, runnable)) return;
    this.proofs++;
    const proof = await proofOf(runnable, revision.unedited, seemMended, bed);
    if (!this.beatsBest(seemMended.length, proof)) return;
    this.exams++;
    const exam = await examineWith(candidate, revision, budget);
    if (!exam?.log.holds(check)) return;
    const mended = revision.coverage.failed.filter((other) => exam.log.holds(other.target.check)).length;
    if (!this.beatsBest(mended, proof)) return;
    // The search for a truer fix has a budget of its own, so that it leaves as much for the other checks.
    if (!this.best && proof !== "right" && proof !== "untried") this.budget = new Budget(UNITS.forTruerFix);
    this.best = { candidates: [candidate], exam, proof, mended };
  }

  /** It is 0 for an edit that breaks a case. Each stage runs more cases, and few candidates get past the first. */
  private async shareMended(target: Target, runnable: Runnable): Promise<number> {
    const failing = async (picks?: Target["failing"]): Promise<number> =>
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
